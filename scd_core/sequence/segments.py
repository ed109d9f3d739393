"""Sums over all the ways of cutting a sequence, where a segment is scored as a whole.

Shapes: a `table` is (positions, longest); `table[last, n]` is about the segment of n + 1 positions
that ends at `last`. Work and memory grow with positions times longest.
"""

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled

_NEGLIGIBLE = -25.0


@compiled
def pair_totals(pairs: Floats) -> Floats:
    """The sum within each segment of `pairs[later, distance]`, as a table."""
    table = np.zeros_like(pairs)
    for last in range(len(pairs)):
        with_last = 0.0
        for n in range(1, min(pairs.shape[1], last + 1)):
            with_last += pairs[last, n]
            table[last, n] = with_last + table[last - 1, n - 1]
    return table


@compiled
def expected_segments(
    table: Floats, by_length: Floats, by_start: Floats, reach: Ints
) -> tuple[Floats, Floats]:
    """The probability that a segment starts at each position; the expected count of each length.

    A segment's log score is its entry in the table, plus those of its length and of its start.
    It begins at most `reach[last]` positions before its last.
    """
    positions, longest = table.shape
    before = np.zeros(positions + 1)
    ways = np.empty(longest)
    for last in range(positions):
        count = min(longest, reach[last] + 1)
        for n in range(count):
            ways[n] = before[last - n] + by_start[last - n] + by_length[n] + table[last, n]
        best, total = ways[:count].max(), 0.0
        for n in range(count):
            if ways[n] - best > _NEGLIGIBLE:
                total += np.exp(ways[n] - best)
        before[last + 1] = best + np.log(total)

    starts, lengths = np.zeros(positions + 1), np.zeros(longest)
    starts[positions] = 1.0
    for last in range(positions - 1, -1, -1):
        for n in range(min(longest, reach[last] + 1)):
            way = before[last - n] + by_start[last - n] + by_length[n] + table[last, n]
            if way - before[last + 1] > _NEGLIGIBLE:
                chance = starts[last + 1] * np.exp(way - before[last + 1])
                starts[last - n] += chance
                lengths[n] += chance
    return np.minimum(starts[:positions], 1.0), lengths
