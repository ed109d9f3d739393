"""Windows of words as sparse vectors, each word weighted by its influence."""

import numpy as np
from scipy.sparse import csr_array

from scd_core.arrays import Floats, Ints


def influence(size: int) -> Floats:
    """Binomial(size - 1, ½) over the places in a window: greatest in the middle."""
    chosen = np.arange(1, size)
    logs = np.concatenate([[0], np.log((size - chosen) / chosen).cumsum()])
    weights: Floats = np.exp(logs - (size - 1) * np.log(2))
    return weights


def window_vectors(words: Ints, bounds: Ints, middles: Ints, size: int, columns: int) -> csr_array:
    """A row for the window around each of `middles`, cut short at the nearest `bounds`.

    `words` are column numbers, of several texts end to end. `bounds` run from 0 to their count.
    """
    text = np.searchsorted(bounds, middles, side="right")
    places = middles[:, None] + np.arange(size) - size // 2
    inside = (places >= bounds[text - 1, None]) & (places < bounds[text, None])
    weights = np.broadcast_to(influence(size), places.shape)[inside]
    row_starts = np.concatenate([[0], inside.sum(axis=1).cumsum()])
    vectors = csr_array((weights, words[places[inside]], row_starts), (len(middles), columns))
    vectors.sum_duplicates()
    return vectors


def normalised(rows: csr_array, power: int) -> csr_array:
    """Each row scaled to sum to 1 (`power` 1) or to have length 1 (`power` 2)."""
    row_of = np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
    norms = np.bincount(row_of, rows.data**power) ** (1 / power)
    return csr_array((rows.data / norms[row_of], rows.indices, rows.indptr), rows.shape)
