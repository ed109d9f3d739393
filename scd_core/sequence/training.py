"""Fitting a network by minibatches, position by position or as a conditional random field."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.compiled import compiled
from scd_core.progress import Progress
from scd_core.sequence.chain import Chain, forward_backward
from scd_core.sequence.features import bounds_of
from scd_core.sequence.network import Batch, Network

_LONGEST_PIECE = 200


@dataclass(frozen=True)
class Recipe:
    width: int = 48
    reaches: tuple[int, ...] = ()
    """One layer for each: how far to either side it reads, or `LINKS`, or `MEMORY`."""
    linear: bool = False
    epochs: float = 8
    least_steps: int = 150
    most_steps: int = 6000
    batch: int = 400
    rate: float = 0.006
    code_rate: float = 0.05
    decay: float = 0.05
    code_dropout: float = 0.3
    position_dropout: float = 0.0
    """How often a position loses all its codes at once, as an unknown word does."""
    value_dropout: float = 0.0
    dropout: float = 0.15
    least_count: int = 2
    """Rarer codes get no vector."""
    seed: int = 0


def fit_network(
    network: Network,
    evidence: Batch,
    allowed: Bools,
    chain: Chain | None,
    recipe: Recipe,
    progress: Progress,
) -> None:
    """Make the `allowed` states likely: along the chain if there is one, else one by one."""
    generator = np.random.default_rng(recipe.seed)
    pieces = _labelled_pieces(evidence.bounds, allowed)
    wanted = recipe.epochs * np.sum(pieces[:, 1] - pieces[:, 0]) / recipe.batch
    steps = int(np.clip(wanted, recipe.least_steps, recipe.most_steps))
    # Drawing fresh random numbers would cost more than the step: take windows of one large draw.
    most = recipe.batch + _LONGEST_PIECE
    layers = len(recipe.reaches) + 1
    keeps = _dropout((layers, 8 * most, recipe.width), recipe.dropout, generator)
    value_keeps = _dropout((8 * most, evidence.values.shape[1]), recipe.value_dropout, generator)
    code_keeps = generator.random((8 * most, evidence.rows.shape[1])) > recipe.code_dropout
    code_keeps[generator.random(8 * most) < recipe.position_dropout] = False
    moments = [np.zeros((2, weights.size), np.float32) for weights in network.weights]
    code_moments = np.full(len(network.vectors), 1e-3, np.float32)

    for step, (at, bounds) in enumerate(islice(_batches(pieces, recipe.batch, generator), steps)):
        if step % 20 == 0:
            progress(step / steps, "Learning")
        first = int(generator.integers(7 * most))
        window = slice(first, first + len(at))
        rows = evidence.rows[at] * code_keeps[window]
        batch = Batch(rows, evidence.values[at] * value_keeps[window], evidence.links[at], bounds)
        scores, traces = network.forward(batch, keeps[:, window])
        if chain is None:
            slope = _local_slope(scores, allowed[at])
        else:
            slope = _chain_slope(scores, allowed[at], bounds, chain.start, chain.step, chain.end)
        slopes, code_slope = network.backward(batch, keeps[:, window], traces, slope)
        pace = min(1, (step + 1) / 20) * (1 - step / steps)
        for weights, at_weights, moment in zip(network.weights, slopes, moments, strict=True):
            _adam(
                weights.ravel(), at_weights.ravel(), moment, step, pace * recipe.rate, recipe.decay
            )
        _adagrad(network.vectors, rows, code_slope, code_moments, pace * recipe.code_rate)
    # Training saw only this share of each position's codes.
    network.vectors[:] *= (1 - recipe.code_dropout) * (1 - recipe.position_dropout)


def _dropout(shape: tuple[int, ...], share: float, generator: np.random.Generator) -> Floats:
    return ((generator.random(shape) >= share) / (1 - share)).astype(np.float32)


def _labelled_pieces(bounds: Ints, allowed: Bools) -> Ints:
    """(pieces, 2): long sequences in even parts, less the parts that hold no label."""
    edges = [
        np.linspace(first, stop, -(-(stop - first) // _LONGEST_PIECE) + 1).astype(np.int64)
        for first, stop in pairwise(bounds)
        if stop - first > _LONGEST_PIECE
    ]
    cuts = np.unique(np.concatenate([bounds, *edges]))
    labelled = np.add.reduceat(~allowed.all(axis=1), cuts[:-1])
    pieces: Ints = np.column_stack([cuts[:-1], cuts[1:]])[labelled > 0]
    return pieces


def _batches(
    pieces: Ints, size: int, generator: np.random.Generator
) -> Iterator[tuple[Ints, Ints]]:
    """The positions and bounds of whole pieces drawn at random, without end."""
    while True:
        drawn = generator.permutation(pieces)
        lengths = drawn[:, 1] - drawn[:, 0]
        bounds = bounds_of(lengths)
        positions = np.arange(bounds[-1]) + np.repeat(drawn[:, 0] - bounds[:-1], lengths)
        cuts = np.unique(np.searchsorted(bounds, [*range(0, bounds[-1], size), bounds[-1]]))
        for first, last in pairwise(cuts):
            yield positions[bounds[first] : bounds[last]], bounds[first : last + 1] - bounds[first]


@compiled
def _local_slope(scores: Floats, allowed: Bools) -> Floats:
    slope = np.empty_like(scores)
    for at in range(len(scores)):
        highest, total, allowed_total = scores[at].max(), 0.0, 0.0
        for state in range(scores.shape[1]):
            slope[at, state] = np.exp(max(scores[at, state] - highest, np.float32(-60)))
            total += slope[at, state]
            allowed_total += slope[at, state] * allowed[at, state]
        for state in range(scores.shape[1]):
            slope[at, state] *= 1 / total - allowed[at, state] / allowed_total
    return slope


@compiled
def _chain_slope(
    scores: Floats, allowed: Bools, bounds: Ints, start: Floats, step: Floats, end: Floats
) -> Floats:
    slope = np.empty_like(scores)
    for sequence in range(len(bounds) - 1):
        first, stop = bounds[sequence], bounds[sequence + 1]
        free = scores[first:stop].astype(np.float64)
        held = np.where(allowed[first:stop], free, -np.inf)
        slope[first:stop] = forward_backward(free, start, step, end) - forward_backward(
            held, start, step, end
        )
    return slope


@compiled
def _adam(
    weights: Floats, slope: Floats, moments: Floats, step: int, rate: float, decay: float
) -> None:
    real = np.float32
    pace = real(rate * (1 - 0.99 ** (step + 1)) ** 0.5 / (1 - 0.9 ** (step + 1)))
    shrink = real(1 - rate * decay)
    mean, square = moments[0], moments[1]
    for index in range(len(weights)):
        # The small terms keep idle units clear of denormal numbers, which are slow.
        mean[index] = real(0.9) * mean[index] + real(0.1) * slope[index] + real(1e-20)
        square[index] = real(0.99) * square[index] + real(0.01) * slope[index] ** 2 + real(1e-10)
        weights[index] = weights[index] * shrink - pace * mean[index] / np.sqrt(square[index])


@compiled
def _adagrad(vectors: Floats, rows: Ints, slope: Floats, moments: Floats, rate: float) -> None:
    width = vectors.shape[1]
    for at in range(len(rows)):
        square = np.float32(0)
        for unit in range(width):
            square += slope[at, unit] ** 2
        for row in rows[at]:
            if row:
                moments[row] += square / width
                pace = np.float32(rate / np.sqrt(moments[row]))
                for unit in range(width):
                    vectors[row, unit] -= pace * slope[at, unit]
