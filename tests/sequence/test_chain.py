from itertools import product

import numpy as np
import pytest

from scd_core.sequence.chain import Chain


@pytest.mark.parametrize("seed", range(10))
def test_decoding_agrees_with_trying_every_path(seed):
    generator = np.random.default_rng(seed)
    chain = Chain(generator.random(3), generator.random((3, 3)), generator.random(3))
    scores = generator.normal(size=(1 + seed % 5, 3))
    scores[0, seed % 3] = -np.inf
    paths = np.array(list(product(range(3), repeat=len(scores))))
    weights = (
        chain.start[paths[:, 0]]
        * chain.step[paths[:, :-1], paths[:, 1:]].prod(axis=1)
        * chain.end[paths[:, -1]]
        * np.exp(scores[np.arange(len(scores)), paths].sum(axis=1))
    )
    expected = np.array([np.bincount(column, weights) for column in paths.T]) / weights.sum()
    assert chain.viterbi(scores).tolist() == paths[weights.argmax()].tolist()
    assert chain.posteriors(scores) == pytest.approx(expected)


def test_held_labels_win_even_where_the_chain_forbids_them():
    chain = Chain(np.array([1.0, 0]), np.eye(2), np.ones(2))
    scores = np.array([[0, -np.inf], [-np.inf, 0]])
    assert chain.viterbi(scores).tolist() == [0, 1]
    assert chain.posteriors(scores) == pytest.approx(np.eye(2))


def test_an_empty_sequence_has_an_empty_path():
    assert len(Chain.flat(2).viterbi(np.zeros((0, 2)))) == 0
    assert Chain.flat(2).posteriors(np.zeros((0, 2))).shape == (0, 2)
