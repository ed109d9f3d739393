"""How well predicted yes-or-no labels agree with the true ones."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from scd_core.arrays import Bools, Ints


@dataclass(frozen=True, slots=True)
class Scores:
    """Counts of items and of runs of "yes". The shares are 0 where there is nothing to count."""

    hits: int
    false_alarms: int
    misses: int
    items: int
    exact_runs: int
    true_runs: int
    predicted_runs: int

    @classmethod
    def of(cls, truth: Ints | Bools, predicted: Ints | Bools, bounds: Ints | None = None) -> Self:
        """Compare sequences laid end to end; no run crosses one of the `bounds` between them."""
        true, said = truth.astype(bool), predicted.astype(bool)
        wanted, found = _runs(true, bounds), _runs(said, bounds)
        return cls(
            hits=int((true & said).sum()),
            false_alarms=int((~true & said).sum()),
            misses=int((true & ~said).sum()),
            items=len(true),
            exact_runs=len(np.intersect1d(wanted, found, assume_unique=True)),
            true_runs=len(wanted),
            predicted_runs=len(found),
        )

    @property
    def precision(self) -> float:
        return self.hits / max(1, self.hits + self.false_alarms)

    @property
    def recall(self) -> float:
        return self.hits / max(1, self.hits + self.misses)

    @property
    def f1(self) -> float:
        return 2 * self.hits / max(1, 2 * self.hits + self.false_alarms + self.misses)

    @property
    def wrong_in_100(self) -> float:
        return 100 * (self.false_alarms + self.misses) / max(1, self.items)

    @property
    def run_f1(self) -> float:
        """F1 over runs, which count only if both their ends are right."""
        return 2 * self.exact_runs / max(1, self.true_runs + self.predicted_runs)


def _runs(labels: Bools, bounds: Ints | None) -> Ints:
    """One number for each run, made of its start and its end."""
    joined = np.zeros(len(labels) + 1, bool)
    joined[1:-1] = labels[:-1] & labels[1:]
    if bounds is not None:
        joined[bounds] = False
    starts, ends = np.flatnonzero(labels & ~joined[:-1]), np.flatnonzero(labels & ~joined[1:])
    return starts * len(labels) + ends
