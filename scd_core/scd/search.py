"""The row of a sparse matrix with the greatest cosine to each of many short vectors.

A common word stands in most rows, so comparing a window with every row that shares a word would
take time in the square of the corpus. The search is exact, but looks at a window's rarest words
first, and leaves a word's rows as soon as none of the rest can beat the best so far. A row's
signature, a bit for each of its words, tells without a look at the row which words it cannot hold.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from scd_core.arrays import Bools, Floats, Ints
from scd_core.compiled import compiled
from scd_core.scd.windows import normalised

NO_MATCH = -1

_BITS = 63


class _Lines(NamedTuple):
    """The rows or the columns of a sparse matrix."""

    starts: Ints
    indexes: Ints
    weights: Floats


class CosineIndex:
    def __init__(self, rows: csr_array) -> None:
        self._rows = starts, columns, weights = _unit_rows(rows)
        row_of = np.repeat(np.arange(rows.shape[0]), np.diff(starts))
        heaviest_first = np.argsort(columns - weights / 2, kind="stable")
        counts = np.bincount(columns, minlength=rows.shape[1])
        column_starts = np.concatenate([[0], counts.cumsum()])
        self._columns = _Lines(column_starts, row_of[heaviest_first], weights[heaviest_first])
        signatures = np.zeros(rows.shape[0], np.int64)
        np.bitwise_or.at(signatures, row_of, 1 << columns % _BITS)
        self._signatures = signatures[self._columns.indexes]

    def nearest(self, vectors: csr_array, hidden: Bools | None = None) -> tuple[Ints, Floats]:
        """The best row that is not `hidden`, or `NO_MATCH`, and its cosine, for each vector.

        The vectors may have further columns, which count in their length and match nothing.
        """
        if hidden is None:
            hidden = np.zeros(len(self._rows.starts) - 1, bool)
        known = _rarest_first(_unit_rows(vectors), self._columns.starts)
        rows, cosines = _search(known, self._rows, self._columns, self._signatures, hidden)
        # Rounding errors must not decide on which side of a threshold a value falls.
        return rows, cosines.round(10)


def _unit_rows(rows: csr_array) -> _Lines:
    unit = normalised(rows, 2)
    return _Lines(unit.indptr.astype(np.int64), unit.indices.astype(np.int64), unit.data)


def _rarest_first(vectors: _Lines, column_starts: Ints) -> _Lines:
    """Each vector without the words that no row has, and the rest sorted by how many rows do."""
    counts = np.append(np.diff(column_starts), 0).take(vectors.indexes, mode="clip")
    vector_of = np.repeat(np.arange(len(vectors.starts) - 1), np.diff(vectors.starts))
    known = np.flatnonzero(counts)
    order = known[np.argsort(vector_of[known] << 32 | counts[known], kind="stable")]
    starts = np.searchsorted(known, vectors.starts)
    return _Lines(starts, vectors.indexes[order], vectors.weights[order])


@compiled
def _search(
    vectors: _Lines, rows: _Lines, columns: _Lines, signatures: Ints, hidden: Bools
) -> tuple[Ints, Floats]:
    starts, words, weights = vectors
    bits = 1 << words % _BITS
    best_rows, cosines = np.full(len(starts) - 1, NO_MATCH), np.zeros(len(starts) - 1)
    for vector in range(len(starts) - 1):
        best, stop = 0.0, starts[vector + 1]
        for own in range(starts[vector], stop):
            # What the later words can add: by their heaviest entries, and by Cauchy-Schwarz.
            most, square, wanted = 0.0, 0.0, 0
            for later in range(own + 1, stop):
                most += weights[later] * columns.weights[columns.starts[words[later]]]
                square += weights[later] ** 2
                wanted |= bits[later]
            most = min(most, np.sqrt(square))
            for entry in range(columns.starts[words[own]], columns.starts[words[own] + 1]):
                cosine = weights[own] * columns.weights[entry]
                if cosine + most <= best:
                    break
                if cosine <= best:
                    if not signatures[entry] & wanted:
                        continue
                    square = 0.0
                    for later in range(own + 1, stop):
                        square += weights[later] ** 2 * (signatures[entry] & bits[later] != 0)
                    if square * (1 - columns.weights[entry] ** 2) <= (best - cosine) ** 2:
                        continue
                row = columns.indexes[entry]
                for later in range(own + 1, stop):
                    if signatures[entry] & bits[later]:
                        cosine += weights[later] * _weight(rows, row, words[later])
                if cosine > best and not hidden[row]:
                    best_rows[vector], best = row, cosine
        cosines[vector] = best
    return best_rows, cosines


@compiled
def _weight(rows: _Lines, row: int, column: int) -> float:
    low, high = rows.starts[row], rows.starts[row + 1]
    while low < high:
        middle = (low + high) // 2
        if rows.indexes[middle] < column:
            low = middle + 1
        elif rows.indexes[middle] > column:
            high = middle
        else:
            return float(rows.weights[middle])
    return 0.0
