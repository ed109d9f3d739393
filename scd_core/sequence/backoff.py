"""Counted conditional probabilities that fall back on coarser contexts, as n-gram models do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.sequence.features import combined


class Counts(NamedTuple):
    codes: Ints
    counts: Ints

    @classmethod
    def of(cls, codes: Ints) -> "Counts":
        return cls(*np.unique(codes, return_counts=True))

    def look_up(self, codes: Ints) -> Ints:
        if not len(self.codes):
            return np.zeros(len(codes), np.int64)
        at = np.searchsorted(self.codes, codes, side="right") - 1
        return np.where(self.codes[at] == codes, self.counts[at], 0)


class _Level(NamedTuple):
    events: Counts
    contexts: Counts
    variety: Counts
    """How many different outcomes each context has had."""


@dataclass(frozen=True)
class Backoff:
    """Witten and Bell's interpolation. Contexts are columns of codes, the coarsest first."""

    levels: list[_Level]
    outcomes: int

    @classmethod
    def fit(cls, outcomes: Ints, contexts: Sequence[Ints]) -> "Backoff":
        levels = []
        for context in contexts:
            events = combined(context, outcomes)
            firsts = np.unique(events, return_index=True)[1]
            levels.append(_Level(Counts.of(events), Counts.of(context), Counts.of(context[firsts])))
        return cls(levels, len(np.unique(outcomes)))

    def log_probability(self, outcomes: Ints, contexts: Sequence[Ints]) -> Floats:
        probability = np.full(len(outcomes), 1 / (self.outcomes + 1))
        for level, context in zip(self.levels, contexts, strict=True):
            reserve = np.maximum(level.variety.look_up(context), 1)
            seen = level.events.look_up(combined(context, outcomes))
            probability = (seen + reserve * probability) / (
                level.contexts.look_up(context) + reserve
            )
        logs: Floats = np.log(probability)
        return logs
