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
        scores = chain.checked(scores)
        likely = np.exp(scores - scores.max(axis=1, keepdims=True))
        shifts = np.minimum(np.outer(self.sizes, self.counted), len(self.weights) - 1)
        joint = _forward_backward(likely, shifts, chain.start, chain.step, chain.end, self.weights)
        posteriors: Floats = joint / joint.sum(axis=1, keepdims=True)
        return posteriors


@compiled
def _forward_backward(
    likely: Floats, shifts: Ints, start: Floats, step: Floats, end: Floats, weights: Floats
) -> Floats:
    """In plain loops: assignments to slices would take five times as long to compile."""
    (length, states), sums = likely.shape, len(weights)
    # The weight of the paths that reach a state with each sum, before its own score and size.
    arriving, passing = np.zeros((length + 1, states, sums)), np.empty((states, sums))
    backward, joint = np.empty((states, sums)), np.zeros((length, states))
    for state in range(states):
        arriving[0, state, 0] = start[state] + LEAST_WEIGHT
        for total in range(sums):
            backward[state, total] = (end[state] + LEAST_WEIGHT) * weights[total]

    for at in range(length):
        passing.fill(0)
        for state in range(states):
            for total in range(sums):
                reached = min(total + shifts[at, state], sums - 1)
                passing[state, reached] += arriving[at, state, total] * likely[at, state]
        _take_step(arriving[at + 1], passing, step)

    back = step.T.copy()
    for at in range(length - 1, -1, -1):
        for state in range(states):
            share = 0.0
            for total in range(sums):
                reached = min(total + shifts[at, state], sums - 1)
                passing[state, total] = backward[state, reached] * likely[at, state]
                share += arriving[at, state, total] * passing[state, total]
            joint[at, state] = share
        _take_step(backward, passing, back)
    return joint


@compiled
def _take_step(target: Floats, source: Floats, step: Floats) -> None:
    """Scaled, so that nothing underflows."""
    scale = 1 / source.sum()
    target.fill(LEAST_WEIGHT)
    for before in range(len(step)):
        for after in range(len(step)):
            weight = step[before, after] * scale
            if weight > 0:
                for total in range(source.shape[1]):
                    target[after, total] += source[before, total] * weight
