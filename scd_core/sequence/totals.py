"""A chain's posteriors when something is known of a sum over the whole sequence.

No chain can express that by itself, so each state is split by the sum so far.
"""

from typing import NamedTuple

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.compiled import compiled
from scd_core.sequence.chain import LEAST_WEIGHT, Chain


class Total(NamedTuple):
    sizes: Ints
    """What each position adds to the sum, if it is in a counted state."""
    counted: Bools
    """For each state."""
    weights: Floats
    """Of a sum of 0, 1, 2… The last serves for all larger sums too."""

    def posteriors(self, chain: Chain, scores: Floats) -> Floats:
        """Like `chain.posteriors`, with each path's weight multiplied by that of its sum."""
        if scores.shape != (len(self.sizes), len(self.counted)) or not len(self.weights):
            raise ValueError("the total's arrays do not fit the scores")
        return _forward_backward(chain.checked(scores), chain.start, chain.step, chain.end, *self)


@compiled
def _forward_backward(
    scores: Floats,
    start: Floats,
    step: Floats,
    end: Floats,
    sizes: Ints,
    counted: Bools,
    weights: Floats,
) -> Floats:
    (length, states), last = scores.shape, len(weights) - 1
    likely = np.empty((length, states))
    for at in range(length):
        likely[at] = np.exp(scores[at] - scores[at].max())

    # arriving[at, state, sum]: of the paths up to this state, before its own score and size.
    arriving, leaving = np.empty((length, states, last + 1)), np.empty((states, last + 1))
    arriving[:1] = 0
    arriving[:1, :, 0] = start + LEAST_WEIGHT
    for at in range(length - 1):
        leaving[:] = 0
        for state in range(states):
            size = min(sizes[at], last) if counted[state] else 0
            _add(leaving[state, size:], arriving[at, state, : last + 1 - size], likely[at, state])
            leaving[state, last] += arriving[at, state, last + 1 - size :].sum() * likely[at, state]
        _spread(arriving[at + 1], leaving, step)

    posteriors, ahead = np.empty((length, states)), np.empty((states, last + 1))
    backward = np.outer(end + LEAST_WEIGHT, weights)
    for at in range(length - 1, -1, -1):
        for state in range(states):
            size = min(sizes[at], last) if counted[state] else 0
            ahead[state, : last + 1 - size] = 0
            ahead[state, last + 1 - size :] = backward[state, last] * likely[at, state]
            _add(ahead[state], backward[state, size:], likely[at, state])
            posteriors[at, state] = _dot(arriving[at, state], ahead[state])
        posteriors[at] /= posteriors[at].sum()
        _spread(backward, ahead, step.T)
    return posteriors


@compiled
def _spread(target: Floats, source: Floats, step: Floats) -> None:
    """Take one step of the chain, scaled so that nothing underflows."""
    scale = 1 / source.sum()
    for state in range(len(step)):
        target[state] = LEAST_WEIGHT
        for other in range(len(step)):
            if step[other, state]:
                _add(target[state], source[other], step[other, state] * scale)


@compiled
def _add(target: Floats, source: Floats, factor: float) -> None:
    for index in range(len(source)):
        target[index] += source[index] * factor


@compiled
def _dot(one: Floats, other: Floats) -> float:
    total = 0.0
    for index in range(len(one)):
        total += one[index] * other[index]
    return total
