"""The network's inner loops, forward and backward. Arrays are (positions, units) of float32."""

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled

_HALF, _ONE = np.float32(0.5), np.float32(1)


@compiled
def neighbours(bounds: Ints, links: Ints, reach: int) -> Ints:
    """Each position, then those it reads. A reach of 0 follows the links; -1 is nothing there."""
    found = np.full((len(links), 3 if reach else 1 + links.shape[1]), -1, np.int32)
    for sequence in range(len(bounds) - 1):
        first, stop = bounds[sequence], bounds[sequence + 1]
        for at in range(first, stop):
            found[at, 0] = at
            for column in range(1, found.shape[1]):
                offset = reach * (2 * column - 3) if reach else links[at, column - 1]
                if offset and first <= at + offset < stop:
                    found[at, column] = at + offset
    return found


@compiled
def add_vectors(hidden: Floats, vectors: Floats, rows: Ints) -> None:
    for at in range(len(rows)):
        for row in rows[at]:
            if row:
                for unit in range(hidden.shape[1]):
                    hidden[at, unit] += vectors[row, unit]


@compiled
def rectify(hidden: Floats, bias: Floats, floor: float, keep: Floats | None, total: Floats) -> None:
    """Turn `hidden` into the layer's output, and add that to `total`."""
    lowest = np.float32(floor)
    for at in range(len(hidden)):
        for unit in range(len(bias)):
            output = max(hidden[at, unit] + bias[unit], lowest)
            if keep is not None:
                output *= keep[at, unit]
            hidden[at, unit] = output
            total[at, unit] += output


@compiled
def rectify_backward(slope: Floats, outputs: Floats, keep: Floats) -> Floats:
    passed = np.empty_like(slope)
    for at in range(len(slope)):
        for unit in range(slope.shape[1]):
            passed[at, unit] = slope[at, unit] * keep[at, unit] * (outputs[at, unit] != 0)
    return passed


@compiled
def gather(hidden: Floats, read: Ints) -> Floats:
    (length, columns), width = read.shape, hidden.shape[1]
    gathered = np.empty((length, columns, width), np.float32)
    for at in range(length):
        for column in range(columns):
            present, source = np.float32(read[at, column] >= 0), max(read[at, column], 0)
            for unit in range(width):
                gathered[at, column, unit] = hidden[source, unit] * present
    return gathered.reshape(length, columns * width)


@compiled
def gather_backward(hidden: Floats, read: Ints, gathered: Floats) -> None:
    (length, columns), width = read.shape, hidden.shape[1]
    by_column = gathered.reshape(length, columns, width)
    for at in range(length):
        for column in range(columns):
            source = read[at, column]
            if source >= 0:
                for unit in range(width):
                    hidden[source, unit] += by_column[at, column, unit]


@compiled
def remember(hidden: Floats, bias: Floats, bounds: Ints) -> Floats:
    """Running averages, half of the units leftward and half rightward.

    `hidden` holds the gates, which say how much of the average is kept, and then the news.
    """
    width = hidden.shape[1] // 2
    half = width // 2
    for at in range(len(hidden)):
        for unit in range(2 * width):
            hidden[at, unit] += bias[unit]
        for unit in range(width):
            hidden[at, unit] = _HALF + _HALF * hidden[at, unit] / (_ONE + abs(hidden[at, unit]))
    memory, carried = np.empty((len(hidden), width), np.float32), np.empty(half, np.float32)
    for sequence in range(len(bounds) - 1):
        first, stop = bounds[sequence], bounds[sequence + 1]
        for low in (0, half):
            carried[:] = 0
            for at in range(first, stop) if low else range(stop - 1, first - 1, -1):
                gates, news, kept = hidden[at, low:], hidden[at, width + low :], memory[at, low:]
                for unit in range(half):
                    carried[unit] = news[unit] + gates[unit] * (carried[unit] - news[unit])
                    kept[unit] = carried[unit]
    return memory


@compiled
def remember_backward(slope: Floats, hidden: Floats, memory: Floats, bounds: Ints) -> Floats:
    width = memory.shape[1]
    half = width // 2
    passed, carried = np.empty_like(hidden), np.empty(half, np.float32)
    for sequence in range(len(bounds) - 1):
        first, stop = bounds[sequence], bounds[sequence + 1]
        for low in (0, half):
            carried[:] = 0
            for at in range(stop - 1, first - 1, -1) if low else range(first, stop):
                gates, news, kept = hidden[at, low:], hidden[at, width + low :], memory[at, low:]
                arriving, to_gates, to_news = (
                    slope[at, low:],
                    passed[at, low:],
                    passed[at, width + low :],
                )
                for unit in range(half):
                    total, gate = carried[unit] + arriving[unit], gates[unit]
                    openness = _ONE - abs(gate + gate - _ONE)
                    to_gates[unit] = total * (kept[unit] - news[unit]) / gate * _HALF * openness**2
                    to_news[unit] = total * (_ONE - gate)
                    carried[unit] = total * gate
    return passed
