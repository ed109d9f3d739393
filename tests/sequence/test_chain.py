from itertools import product

import numpy as np
import pytest

from scd_core.sequence.chain import Chain
from scd_core.sequence.totals import Total


def every_path(generator, length):
    """A chain, scores that hold one label, and all paths with their weights."""
    chain = Chain(generator.random(3), generator.random((3, 3)), generator.random(3))
    scores = generator.normal(size=(length, 3))
    scores[0, generator.integers(3)] = -np.inf
    paths = np.array(list(product(range(3), repeat=length)))
    weights = (
        chain.start[paths[:, 0]]
        * chain.step[paths[:, :-1], paths[:, 1:]].prod(axis=1)
        * chain.end[paths[:, -1]]
        * np.exp(scores[np.arange(length), paths].sum(axis=1))
    )
    return chain, scores, paths, weights


def shares(paths, weights):
    return np.array([np.bincount(column, weights) for column in paths.T]) / weights.sum()


@pytest.mark.parametrize("seed", range(10))
def test_decoding_agrees_with_trying_every_path(seed):
    chain, scores, paths, weights = every_path(np.random.default_rng(seed), 1 + seed % 5)
    assert chain.viterbi(scores).tolist() == paths[weights.argmax()].tolist()
    assert chain.posteriors(scores) == pytest.approx(shares(paths, weights))


@pytest.mark.parametrize("seed", range(20))
def test_weighing_a_total_agrees_with_trying_every_path(seed):
    generator = np.random.default_rng(seed)
    chain, scores, paths, weights = every_path(generator, 1 + seed % 6)
    sizes, counted = generator.integers(0, 6, len(scores)), np.array([True, False, True])
    total = Total(sizes, counted, generator.random(1 + seed % 9))
    weights *= total.weights.take(counted[paths] @ sizes, mode="clip")
    assert total.posteriors(chain, scores) == pytest.approx(shares(paths, weights))


def test_held_labels_win_even_where_the_chain_forbids_them():
    chain = Chain(np.array([1.0, 0]), np.eye(2), np.ones(2))
    scores = np.array([[0, -np.inf], [-np.inf, 0]])
    assert chain.viterbi(scores).tolist() == [0, 1]
    assert chain.posteriors(scores) == pytest.approx(np.eye(2))
    total = Total(np.array([1, 1]), np.array([True, False]), np.ones(3))
    assert total.posteriors(chain, scores) == pytest.approx(np.eye(2))


def test_an_empty_sequence_has_an_empty_path():
    assert len(Chain.flat(2).viterbi(np.zeros((0, 2)))) == 0
    assert Chain.flat(2).posteriors(np.zeros((0, 2))).shape == (0, 2)
