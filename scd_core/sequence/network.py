"""A small network that scores the states of each position from its evidence and its neighbours'.

Each code has a vector. Their sum and the values make a position's hidden vector; each layer then
adds what it reads from the hidden vectors at a fixed reach on both sides, and along the links.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled


class Batch(NamedTuple):
    rows: Ints
    """(positions, columns) of rows in the table of code vectors."""
    values: Floats
    links: Ints
    bounds: Ints


class Trace(NamedTuple):
    """What a layer read and what it let through, kept for the backward pass."""

    inputs: Floats
    outputs: Floats
    neighbours: Ints


@dataclass(frozen=True)
class Network:
    vectors: Floats
    """(codes, width)"""
    layers: list[Floats]
    """Each (inputs + 1, outputs), the last row being the bias."""
    reaches: list[int]

    @classmethod
    def random(
        cls, batch: Batch, codes: int, width: int, reaches: list[int], states: int, seed: int
    ) -> "Network":
        read = [batch.values.shape[1], *(width * _columns(batch, reach) for reach in reaches)]
        shapes = [*((inputs + 1, width) for inputs in read), (width + 1, states)]
        generator = np.random.default_rng(seed)
        layers = [generator.normal(0, 0.5 * shape[0] ** -0.5, shape) for shape in shapes]
        vectors = np.zeros((codes, width), np.float32)
        return cls(vectors, [layer.astype(np.float32) for layer in layers], reaches)

    def forward(self, batch: Batch, keep: Floats | None = None) -> tuple[Floats, list[Trace]]:
        """The scores. `keep` (layers, positions, width) drops hidden units in training."""
        hidden = batch.values @ self.layers[0][:-1]
        _add_vectors(hidden, self.vectors, batch.rows)
        total = np.zeros_like(hidden)
        inputs, neighbours = batch.values, batch.links
        traces = []
        for depth, layer in enumerate(self.layers[:-1]):
            if depth:
                reach = self.reaches[depth - 1]
                neighbours = _neighbours(batch.bounds, batch.links, reach)
                inputs = _gather(total, neighbours)
                hidden = inputs @ layer[:-1]
            _rectify(hidden, layer[-1], None if keep is None else keep[depth], total)
            traces.append(Trace(inputs, hidden, neighbours))
        traces.append(Trace(total, total, neighbours))
        return total @ self.layers[-1][:-1] + self.layers[-1][-1], traces

    def backward(
        self, traces: list[Trace], slope: Floats, gain: float
    ) -> tuple[list[Floats], Floats]:
        """From the loss's slope at the scores: its slope at each layer and at the summed vectors."""
        slopes = [_layer_slope(traces[-1].inputs, slope)]
        at_total = slope @ self.layers[-1][:-1].T
        for depth in reversed(range(len(self.layers) - 1)):
            trace = traces[depth]
            slope = _let_through(at_total, trace.outputs, gain)
            slopes.append(_layer_slope(trace.inputs, slope))
            if depth:
                _scatter(at_total, trace.neighbours, slope @ self.layers[depth][:-1].T)
        return slopes[::-1], slope


def _columns(batch: Batch, reach: int) -> int:
    return 3 if reach else 1 + int(batch.links.shape[1])


def _layer_slope(inputs: Floats, slope: Floats) -> Floats:
    whole = np.empty((inputs.shape[1] + 1, slope.shape[1]), np.float32)
    np.matmul(inputs.T, slope, out=whole[:-1])
    np.matmul(np.ones(len(slope), np.float32), slope, out=whole[-1])
    return whole


@compiled
def _neighbours(bounds: Ints, links: Ints, reach: int) -> Ints:
    """A reach of 0 follows the links. -1 stands for nothing there."""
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
def _add_vectors(hidden: Floats, vectors: Floats, rows: Ints) -> None:
    for at in range(len(rows)):
        for row in rows[at]:
            if row:
                for unit in range(hidden.shape[1]):
                    hidden[at, unit] += vectors[row, unit]


@compiled
def _rectify(hidden: Floats, bias: Floats, keep: Floats | None, total: Floats) -> None:
    for at in range(len(hidden)):
        for unit in range(len(bias)):
            output = max(hidden[at, unit] + bias[unit], np.float32(0))
            if keep is not None:
                output *= keep[at, unit]
            hidden[at, unit] = output
            total[at, unit] += output


@compiled
def _let_through(slope: Floats, outputs: Floats, gain: float) -> Floats:
    passed = np.empty_like(slope)
    for at in range(len(slope)):
        for unit in range(slope.shape[1]):
            passed[at, unit] = slope[at, unit] * np.float32(gain) * (outputs[at, unit] > 0)
    return passed


@compiled
def _gather(hidden: Floats, neighbours: Ints) -> Floats:
    (length, columns), width = neighbours.shape, hidden.shape[1]
    read = np.empty((length, columns, width), np.float32)
    for at in range(length):
        for column in range(columns):
            other = neighbours[at, column]
            present, source = np.float32(other >= 0), max(other, 0)
            for unit in range(width):
                read[at, column, unit] = hidden[source, unit] * present
    return read.reshape(length, columns * width)


@compiled
def _scatter(hidden: Floats, neighbours: Ints, read: Floats) -> None:
    (length, columns), width = neighbours.shape, hidden.shape[1]
    by_column = read.reshape(length, columns, width)
    for at in range(length):
        for column in range(columns):
            other = neighbours[at, column]
            if other >= 0:
                for unit in range(width):
                    hidden[other, unit] += by_column[at, column, unit]
