"""Similarity values as the symbols that an HMM observes (Algorithm 3)."""

from collections.abc import Sequence

import numpy as np

from scd_core.arrays import Floats, Ints


def discretise(similarity: Floats, boundaries: Sequence[float]) -> Ints:
    """The interval of each value, counted from 0. An interval includes its lower boundary."""
    return np.searchsorted(boundaries, similarity, side="right")
