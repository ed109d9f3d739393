"""Dividing items for cross-validation."""

from collections.abc import Sequence

import numpy as np

from scd_core.arrays import Ints


def assign_folds(sizes: Sequence[int] | Ints, folds: int) -> Ints:
    """The fold of each item: runs of neighbours, about equal in size, and none empty.

    Neighbours share their subject and their words, so dealing them out in turn would flatter a
    model. There are fewer folds than asked only if there are fewer items.
    """
    weights = np.maximum(sizes, 1)
    count = len(weights)
    folds = min(folds, count)
    middles = weights.cumsum() - weights / 2
    assigned = np.zeros(count, np.int64)
    first = 0
    for fold in range(1, folds):
        even = int(np.searchsorted(middles, weights.sum() * fold / folds))
        first = min(max(even, first + 1), count - (folds - fold))
        assigned[first:] = fold
    return assigned


def spread_sample(sizes: Sequence[int] | Ints, most: int) -> Ints:
    """The indexes of evenly spaced items whose sizes add up to about `most`; all, if they fit."""
    total = int(np.sum(sizes))
    if total <= most:
        return np.arange(len(sizes))
    count = max(1, round(len(sizes) * most / total))
    return (np.arange(count) * 2 + 1) * len(sizes) // (2 * count)
