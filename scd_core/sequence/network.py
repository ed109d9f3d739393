"""A small network that scores the states of each position from its evidence and its neighbours'.

Each code has a vector. Their sum and the values make a position's hidden vector, and each further
layer adds to it what it reads from other positions.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.sequence import layers

LINKS, MEMORY = 0, -1
"""Reaches that are no distance: read along the links; keep running averages in both directions."""

# Past this, a running average has forgotten nearly everything.
_MEMORY_SPAN = 100


class Batch(NamedTuple):
    rows: Ints
    """(positions, columns) of rows in the table of code vectors."""
    values: Floats
    links: Ints
    bounds: Ints


class Trace(NamedTuple):
    """What a layer read and made, kept for the backward pass."""

    read: Ints
    inputs: Floats
    hidden: Floats
    memory: Floats | None = None


@dataclass(frozen=True)
class Network:
    vectors: Floats
    """(codes, width)"""
    weights: list[Floats]
    """For the values, each reach, and the scores: (inputs + 1, outputs), the bias last."""
    reaches: list[int]
    linear: bool = False

    @classmethod
    def random(
        cls, batch: Batch, codes: int, width: int, reaches: list[int], states: int, linear: bool
    ) -> "Network":
        generator = np.random.default_rng(0)

        def drawn(inputs: int, outputs: int) -> Floats:
            spread = 0.5 / np.sqrt(inputs + 1)
            return generator.normal(0, spread, (inputs + 1, outputs)).astype(np.float32)

        weights = [drawn(batch.values.shape[1], width)]
        for reach in reaches:
            read = 1 + batch.links.shape[1] if reach == LINKS else 3
            weights.append(drawn(read * width, 2 * width if reach == MEMORY else width))
            if reach == MEMORY:
                weights[-1][-1, :width] = generator.uniform(0, 4, width)
        weights.append(drawn(width, states))
        return cls(np.zeros((codes, width), np.float32), weights, reaches, linear)

    def check(self, codes: int, states: int) -> None:
        """Raise ValueError unless the arrays fit one another."""
        width = self.vectors.shape[1]
        outputs = [
            width,
            *(width * (2 if reach == MEMORY else 1) for reach in self.reaches),
            states,
        ]
        fitting = [weights.shape[1:] for weights in self.weights] == [(n,) for n in outputs]
        if not fitting or self.vectors.shape != (codes, width) or width % 2:
            raise ValueError("the network's arrays do not fit one another")

    def span(self, longest_link: int) -> int:
        """How far away a position can still sway a score."""
        return sum({LINKS: longest_link, MEMORY: _MEMORY_SPAN}.get(r, r) for r in self.reaches)

    def forward(self, batch: Batch, keep: Floats | None = None) -> tuple[Floats, list[Trace]]:
        """The scores. `keep` (layers, positions, width) drops hidden units in training."""
        floor = -np.inf if self.linear else 0.0
        hidden = batch.values @ self.weights[0][:-1]
        layers.add_vectors(hidden, self.vectors, batch.rows)
        total = np.zeros_like(hidden)
        layers.rectify(hidden, self.weights[0][-1], floor, None if keep is None else keep[0], total)
        traces = [Trace(batch.rows, batch.values, hidden)]
        for depth, reach in enumerate(self.reaches, 1):
            weights, kept = self.weights[depth], None if keep is None else keep[depth]
            read = layers.neighbours(batch.bounds, batch.links, abs(reach))
            inputs = layers.gather(total, read)
            hidden, memory = inputs @ weights[:-1], None
            if reach == MEMORY:
                memory = layers.remember(hidden, weights[-1], batch.bounds)
                total += memory if kept is None else memory * kept
            else:
                layers.rectify(hidden, weights[-1], floor, kept, total)
            traces.append(Trace(read, inputs, hidden, memory))
        traces.append(Trace(batch.rows, total, total))
        return total @ self.weights[-1][:-1] + self.weights[-1][-1], traces

    def backward(
        self, batch: Batch, keep: Floats, traces: list[Trace], slope: Floats
    ) -> tuple[list[Floats], Floats]:
        """From the loss's slope at the scores: its slope at the weights and the summed vectors."""
        slopes = [_weight_slope(traces[-1].inputs, slope)]
        at_total = slope @ self.weights[-1][:-1].T
        for depth in reversed(range(len(self.reaches) + 1)):
            read, inputs, hidden, memory = traces[depth]
            if memory is None:
                slope = layers.rectify_backward(at_total, hidden, keep[depth])
            else:
                slope = layers.remember_backward(
                    at_total * keep[depth], hidden, memory, batch.bounds
                )
            slopes.append(_weight_slope(inputs, slope))
            if depth:
                layers.gather_backward(at_total, read, slope @ self.weights[depth][:-1].T)
        return slopes[::-1], slope


def _weight_slope(inputs: Floats, slope: Floats) -> Floats:
    whole = np.empty((inputs.shape[1] + 1, slope.shape[1]), np.float32)
    np.matmul(inputs.T, slope, out=whole[:-1])
    np.matmul(np.ones(len(slope), np.float32), slope, out=whole[-1])
    return whole
