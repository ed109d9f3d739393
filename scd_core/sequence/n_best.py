"""The few likeliest labellings by a local model, and a log-linear choice among them."""

from dataclasses import dataclass

import numpy as np

from scd_core.arrays import Bools, Floats, Ints

_PULL = 2.0


def n_best(log_odds: Floats, n: int) -> Bools:
    """(labellings, positions): the likeliest settings of independent labels, best first."""
    beam: list[tuple[float, tuple[bool, ...]]] = [(0.0, ())]
    for odds in log_odds.tolist():
        longer = [
            (cost - odds * yes, (*labels, yes)) for cost, labels in beam for yes in (False, True)
        ]
        beam = sorted(longer)[:n]
    return np.array([labels for _, labels in beam], bool)


@dataclass(frozen=True)
class Lists:
    """Lists of candidates, laid end to end."""

    firsts: Ints
    scores: Floats
    """The local model's log score of each candidate."""
    features: Floats
    """(candidates, features)"""

    def shares(self, weights: Floats) -> Floats:
        """The probability of each candidate within its list."""
        sizes = np.diff(self.firsts, append=len(self.scores))
        scores = self.scores + self.features @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, self.firsts), sizes))
        shares: Floats = odds / np.repeat(np.add.reduceat(odds, self.firsts), sizes)
        return shares

    def fit(self, best: Ints) -> Floats:
        """Weights that favour these candidates, one a list. With none, the local order stands."""
        from scipy.optimize import minimize

        def loss(weights: Floats) -> tuple[float, Floats]:
            shares = self.shares(weights)
            slope = shares @ self.features - self.features[best].sum(axis=0)
            cost = -np.log(shares[best] + 1e-300).sum()
            return cost + _PULL * weights @ weights, slope + 2 * _PULL * weights

        weights: Floats = minimize(loss, np.zeros(self.features.shape[1]), jac=True).x
        return weights
