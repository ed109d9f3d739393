"""A conditional random field over a lattice of words, where `sequence` has only chains.

Its weights are added to the grammar's scores, so a few corrections adjust the grammar without
replacing it.
"""

from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled

WEIGHTS = 1 << 20
_RATE, _DAMPING, _MARGIN = 0.05, 0.3, 1.0
_NEGLIGIBLE = 1e-3


class Ends(NamedTuple):
    """A graph holds many runs. In each, paths lead from its first node to one of its finals."""

    firsts: Ints
    finals: Ints


class Graph(NamedTuple):
    """Features are indices into the weights."""

    sources: Ints
    """Of each edge, in rising order."""
    targets: Ints
    ends: Ends
    priors: Floats
    edge_features: Ints
    node_features: Ints

    def scores(self, weights: Floats) -> Floats:
        """Of each edge, with the node that it ends in."""
        at_nodes = weights.take(self.node_features).sum(axis=1)
        learnt: Floats = weights.take(self.edge_features).sum(axis=1) + at_nodes[self.targets]
        return self.priors + learnt

    def best_paths(self, scores: Floats) -> list[list[int]]:
        """For each run, its edges."""
        _, behind = _sweep(self.sources, self.targets, scores, *self.ends, False)
        best = np.flatnonzero(behind[self.targets] + scores == behind[self.sources])
        steps = zip(best.tolist(), self.targets[best].tolist(), strict=True)
        leaving = dict(zip(self.sources[best].tolist(), steps, strict=True))
        paths: list[list[int]] = []
        for node in self.ends.firsts.tolist():
            paths.append([])
            while node in leaving:
                edge, node = leaving[node]
                paths[-1].append(edge)
        return paths

    def learn(self, right: list[int], weights: Floats, squares: Floats) -> None:
        """In a graph of one run, an AdaGrad step that makes the path `right` more likely."""
        scores = self.scores(weights) + _MARGIN
        scores[right] -= _MARGIN
        ahead, behind = _sweep(self.sources, self.targets, scores, *self.ends, True)
        errors = -np.exp(ahead[self.sources] + scores + behind[self.targets] - behind[0])
        errors[right] += 1
        _step(self.edge_features, errors, weights, squares)
        _step(self.node_features, np.bincount(self.targets, errors).astype(float), weights, squares)


def promising(sources: Ints, targets: Ints, scores: Floats, ends: Ends, margin: float) -> Ints:
    """The edges of the paths that score within `margin` of the best."""
    ahead, behind = _sweep(sources, targets, scores, *ends, False)
    best = np.repeat(behind[ends.firsts], np.diff(ends.firsts, append=len(behind)))
    return np.flatnonzero((ahead - best)[sources] + scores + behind[targets] > -margin)


def _step(features: Ints, errors: Floats, weights: Floats, squares: Floats) -> None:
    rows = np.flatnonzero(np.abs(errors) > _NEGLIGIBLE)
    touched, inverse = np.unique(features[rows], return_inverse=True)
    gradient = np.bincount(inverse.ravel(), errors[rows].repeat(features.shape[1]))
    squares[touched] += gradient**2
    weights[touched] += _RATE * gradient / np.sqrt(squares[touched] + _DAMPING)


@compiled
def _sweep(
    sources: Ints, targets: Ints, scores: Floats, firsts: Ints, finals: Ints, summing: bool
) -> tuple[Floats, Floats]:
    """For each node, the score of the best path to it and from it; or in logs the sum of all."""
    ahead, behind = np.full(finals[-1] + 1, -1e30), np.full(finals[-1] + 1, -1e30)
    for node in firsts:
        ahead[node] = 0
    for node in finals:
        behind[node] = 0
    for edge in range(len(scores)):
        old, new = ahead[targets[edge]], ahead[sources[edge]] + scores[edge]
        ahead[targets[edge]] = np.logaddexp(old, new) if summing else max(old, new)
    for edge in range(len(scores) - 1, -1, -1):
        old, new = behind[sources[edge]], behind[targets[edge]] + scores[edge]
        behind[sources[edge]] = np.logaddexp(old, new) if summing else max(old, new)
    return ahead, behind
