from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from scd_core.sequence.folds import assign_folds, spread_sample
from scd_core.sequence.scores import Scores


@given(st.lists(st.integers(0, 10**6), min_size=1), st.integers(1, 12))
def test_folds_are_runs_of_neighbours_and_none_is_empty(sizes, folds):
    runs = [fold for fold, _ in groupby(assign_folds(sizes, folds))]
    assert runs == list(range(min(folds, len(sizes))))


def test_folds_are_even_in_size_not_in_count():
    assert assign_folds([30, 10, 10, 10], 2).tolist() == [0, 1, 1, 1]


def test_a_sample_is_spread_over_the_whole():
    assert spread_sample([10] * 100, 40).tolist() == [12, 37, 62, 87]
    assert spread_sample([10] * 3, 40).tolist() == [0, 1, 2]


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_scores_agree_with_scikit_learn(pairs):
    truth, predicted = np.array(pairs).T
    scores = Scores.of(truth, predicted)
    expected = precision_recall_fscore_support(truth, predicted, average="binary", zero_division=0)
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx(expected[:3])
    assert scores.wrong_in_100 == pytest.approx(100 * np.mean(truth != predicted))


def test_a_run_needs_both_ends_right_and_stops_at_a_bound():
    truth, predicted = np.array([1, 1, 1, 1, 0, 1]), np.array([1, 1, 1, 0, 0, 1])
    assert Scores.of(truth, predicted).run_f1 == 1 / 2
    assert Scores.of(truth, predicted, np.array([0, 2, 6])).run_f1 == 2 / 3
