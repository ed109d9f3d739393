"""The row of a sparse matrix with the greatest cosine to each of many short vectors.

A common word stands in most rows, so comparing a window with every row that shares a word would
take time in the square of the corpus. The search is exact, but looks at a window's rarest words
first, and leaves a word's rows as soon as none of the rest can beat the best so far.
"""

import numpy as np
from scipy.sparse import csr_array

from scd_core.arrays import Bools, Floats, Ints
from scd_core.compiled import compiled
from scd_core.scd.windows import normalised

NO_MATCH = -1

_Sparse = tuple[Ints, Ints, Floats]
"""Where each line starts, then the index and the weight of every entry."""


class CosineIndex:
    def __init__(self, rows: csr_array) -> None:
        self._rows = _plain(normalised(rows, 2))
        starts, columns, weights = self._rows
        row_of = np.repeat(np.arange(rows.shape[0]), np.diff(starts))
        heaviest_first = np.argsort(columns - weights / 2, kind="stable")
        counts = np.bincount(columns, minlength=rows.shape[1])
        column_starts = np.concatenate([[0], counts.cumsum()])
        self._columns = (column_starts, row_of[heaviest_first], weights[heaviest_first])

    def nearest(self, vectors: csr_array, hidden: Bools | None = None) -> tuple[Ints, Floats]:
        """The best row that is not `hidden`, or `NO_MATCH`, and its cosine, for each vector.

        The vectors may have further columns, which count in their length and match nothing.
        """
        if hidden is None:
            hidden = np.zeros(len(self._rows[0]) - 1, bool)
        rows, cosines = _search(_plain(normalised(vectors, 2)), self._rows, self._columns, hidden)
        # Rounding errors must not decide on which side of a threshold a value falls.
        return rows, cosines.round(10)


def _plain(rows: csr_array) -> _Sparse:
    return rows.indptr.astype(np.int64), rows.indices.astype(np.int64), rows.data


@compiled
def _search(
    vectors: _Sparse, rows: _Sparse, columns: _Sparse, hidden: Bools
) -> tuple[Ints, Floats]:
    vector_starts, words, weights = vectors
    column_starts, column_rows, column_weights = columns
    count = len(vector_starts) - 1
    best_rows, best = np.full(count, NO_MATCH), np.zeros(count)
    order = np.empty(len(words), np.int64)
    for vector in range(count):
        first = vector_starts[vector]
        known = _rarest_first(words, first, vector_starts[vector + 1], column_starts, order)
        for turn in range(known):
            rest_most = rest_square = 0.0
            for later in order[turn + 1 : known]:
                rest_most += weights[later] * column_weights[column_starts[words[later]]]
                rest_square += weights[later] ** 2
            word, weight = words[order[turn]], weights[order[turn]]
            for entry in range(column_starts[word], column_starts[word + 1]):
                cosine = weight * column_weights[entry]
                lacking = best[vector] - cosine
                if lacking >= rest_most or (lacking >= 0 and lacking**2 >= rest_square):
                    break
                # By Cauchy-Schwarz, with what is left of the row's length.
                if lacking >= 0 and lacking**2 >= rest_square * (1 - column_weights[entry] ** 2):
                    continue
                row = column_rows[entry]
                for later in order[turn + 1 : known]:
                    cosine += weights[later] * _entry(rows, row, words[later])
                if cosine > best[vector] and not hidden[row]:
                    best_rows[vector], best[vector] = row, cosine
    return best_rows, best


@compiled
def _rarest_first(words: Ints, first: int, stop: int, column_starts: Ints, order: Ints) -> int:
    """Fill `order` with the places from `first` to `stop` whose word some row has; count them."""
    known = 0
    for place in range(first, stop):
        word = words[place]
        if word + 1 >= len(column_starts) or column_starts[word] == column_starts[word + 1]:
            continue
        rows, at = column_starts[word + 1] - column_starts[word], known
        while at:
            other = words[order[at - 1]]
            if column_starts[other + 1] - column_starts[other] <= rows:
                break
            order[at] = order[at - 1]
            at -= 1
        order[at] = place
        known += 1
    return known


@compiled
def _entry(rows: _Sparse, row: int, column: int) -> float:
    starts, columns, weights = rows
    low, high = starts[row], starts[row + 1]
    while low < high:
        middle = (low + high) // 2
        if columns[middle] < column:
            low = middle + 1
        elif columns[middle] > column:
            high = middle
        else:
            return float(weights[middle])
    return 0.0
