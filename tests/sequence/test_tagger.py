import numpy as np
import pytest

from scd_core.sequence.features import Features, shifted
from scd_core.sequence.network import LINKS, MEMORY, Batch, Network
from scd_core.sequence.tagger import UNLABELLED, Tagger, allowing
from scd_core.sequence.tallies import Tally
from scd_core.sequence.training import Recipe


def bracketed(seed, sequences=60, length=40):
    """Code 1 opens a stretch of label 1, and code 2 closes it."""
    codes = np.random.default_rng(seed).choice(6, sequences * length, p=[0.2, 0.1, 0.1, *[0.2] * 3])
    labels = np.zeros(len(codes), int)
    for at, code in enumerate(codes):
        labels[at] = {1: 1, 2: 0}.get(code, labels[at - 1] if at % length else 0)
    bounds = np.arange(sequences + 1) * length
    return Features(codes[:, None], np.zeros((len(codes), 1)), bounds), labels


def accuracy(tagger, features, labels):
    scores = np.split(tagger.scores(features), features.bounds[1:-1])
    return np.mean(np.concatenate([tagger.chain.viterbi(each) for each in scores]) == labels)


@pytest.mark.parametrize(
    ("kind", "recipe"), [("local", Recipe(reaches=(MEMORY,))), ("crf", Recipe(reaches=(1, MEMORY)))]
)
def test_a_tagger_learns_what_depends_on_distant_positions(kind, recipe):
    features, labels = bracketed(0)
    labels[::7] = UNLABELLED
    tagger = Tagger.fit(features, allowing(labels, 2), kind, recipe)
    assert accuracy(Tagger.from_parts(tagger.to_parts()), *bracketed(1)) > 0.95


def test_the_hybrid_beats_its_classifier_alone():
    features, labels = bracketed(0)
    local, hybrid = (
        Tagger.fit(features, allowing(labels, 2), kind) for kind in ("local", "hybrid")
    )
    assert accuracy(hybrid, *bracketed(1)) > accuracy(local, *bracketed(1)) + 0.08


def test_a_value_that_never_varied_in_training_changes_nothing():
    features, labels = bracketed(0)
    tagger = Tagger.fit(features, allowing(labels, 2))
    varied = Features(features.codes, features.values + 5, features.bounds)
    assert np.array_equal(tagger.scores(varied), tagger.scores(features))


def test_the_backward_pass_gives_the_true_slopes():
    generator = np.random.default_rng(0)
    links = generator.integers(-3, 4, (12, 2)).astype(np.int32)
    values = generator.normal(size=(12, 3)).astype(np.float32)
    batch = Batch(np.zeros((12, 1), np.int32), values, links, np.array([0, 5, 12]))
    network = Network.random(batch, 1, 4, [1, MEMORY, LINKS], 2, linear=True)
    keep = np.ones((4, 12, 4), np.float32)
    direction = generator.normal(size=(12, 2)).astype(np.float32)
    slopes, _ = network.backward(batch, keep, network.forward(batch, keep)[1], direction)
    for weights, slope in zip(network.weights, slopes, strict=True):
        for index in np.ndindex(weights.shape):
            losses = []
            for step in (0.003, -0.006):
                weights[index] += step
                losses.append(np.sum(network.forward(batch, keep)[0] * direction))
            weights[index] += 0.003
            assert slope[index] == pytest.approx((losses[0] - losses[1]) / 0.006, abs=0.01)


def test_a_tally_hides_a_positions_own_fold():
    codes, labels, folds = np.array([7, 7, 8]), np.array([1, 1, 0]), np.array([0, 1, 1])
    tally = Tally.count(codes, labels, folds, 2)
    assert np.expm1(tally.look_up(codes, folds)[:, 1]) == pytest.approx([1, 1, 0])
    assert np.sign(tally.look_up(np.array([7, 8, 9]))[:, 0]).tolist() == [1, -1, 0]


def test_shifting_stops_at_the_end_of_each_sequence():
    column, bounds = np.arange(5), np.array([0, 1, 1, 5])
    assert shifted(column, 2, bounds).tolist() == [-1, 3, 4, -1, -1]
    assert shifted(column, -1, bounds).tolist() == [-1, -1, 1, 2, 3]
