"""A Markov chain over states, and the one decoder that all sequence models share.

Shapes: `scores` is (positions, states), in logs; -inf forbids a state, which holds a label fixed.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled

# No step is quite impossible, so that there is a path through any labels held fixed.
LEAST_WEIGHT = 1e-30


@dataclass(frozen=True)
class Chain:
    """Weights, not logs, of starting in a state, of each step (from, to), and of ending."""

    start: Floats
    step: Floats
    end: Floats

    def __post_init__(self) -> None:
        if self.step.shape != (*self.start.shape, *self.end.shape) or len(set(self.step.shape)) > 1:
            raise ValueError("the chain's arrays do not fit one another")

    @classmethod
    def flat(cls, states: int) -> "Chain":
        """The chain under which each position is decided by itself."""
        return cls(np.ones(states), np.ones((states, states)), np.ones(states))

    @classmethod
    def counted(cls, paths: Iterable[Ints], states: int) -> "Chain":
        """Add-one estimates from labelled sequences."""
        start, step = np.ones(states), np.ones((states, states))
        for path in paths:
            start[path[:1]] += 1
            np.add.at(step, (path[:-1], path[1:]), 1)
        return cls(start / start.sum(), step / step.sum(axis=1, keepdims=True), np.ones(states))

    def viterbi(self, scores: Floats) -> Ints:
        """The most likely path."""
        return _viterbi(self.checked(scores), self.start, self.step, self.end)

    def posteriors(self, scores: Floats) -> Floats:
        """The probability of each state at each position, given all positions."""
        return forward_backward(self.checked(scores), self.start, self.step, self.end)

    def checked(self, scores: Floats) -> Floats:
        if scores.shape[1] != len(self.start):
            raise ValueError(f"scores for {scores.shape[1]} states, not {len(self.start)}")
        return np.ascontiguousarray(scores, np.float64)


@compiled
def _viterbi(scores: Floats, start: Floats, step: Floats, end: Floats) -> Ints:
    length, states = scores.shape
    path = np.zeros(length, np.int64)
    if length == 0:
        return path
    log_step = np.log(step + LEAST_WEIGHT)
    came_from = np.zeros((length, states), np.int32)
    best = np.log(start + LEAST_WEIGHT) + scores[0]
    following = np.empty(states)
    for at in range(1, length):
        for state in range(states):
            highest = -np.inf
            for before in range(states):
                score = best[before] + log_step[before, state]
                if score > highest:
                    highest = score
                    came_from[at, state] = before
            following[state] = highest + scores[at, state]
        best, following = following, best
    path[-1] = np.argmax(best + np.log(end + LEAST_WEIGHT))
    for at in range(length - 1, 0, -1):
        path[at - 1] = came_from[at, path[at]]
    return path


@compiled
def forward_backward(scores: Floats, start: Floats, step: Floats, end: Floats) -> Floats:
    length, states = scores.shape
    weights = np.empty((length, states))
    forward = np.empty((length, states))
    for at in range(length):
        highest, total = scores[at].max(), 0.0
        for state in range(states):
            weights[at, state] = np.exp(scores[at, state] - highest)
            arriving = LEAST_WEIGHT
            if at == 0:
                arriving += start[state]
            else:
                for before in range(states):
                    arriving += forward[at - 1, before] * step[before, state]
            forward[at, state] = arriving * weights[at, state]
            total += forward[at, state]
        for state in range(states):
            forward[at, state] /= total

    backward = end + LEAST_WEIGHT
    ahead = np.empty(states)
    for at in range(length - 1, -1, -1):
        total = ahead_total = 0.0
        for state in range(states):
            forward[at, state] *= backward[state]
            total += forward[at, state]
            ahead[state] = backward[state] * weights[at, state]
            ahead_total += ahead[state]
        for state in range(states):
            forward[at, state] /= total
            leaving = 0.0
            for after in range(states):
                leaving += step[state, after] * ahead[after]
            backward[state] = leaving / ahead_total + LEAST_WEIGHT
    return forward
