"""Counted conditional probabilities that fall back on coarser contexts, as n-gram models do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.sequence.features import combined
from scd_core.sequence.vocabulary import Vocabulary


class Counts(NamedTuple):
    vocabulary: Vocabulary
    counts: Ints

    @classmethod
    def of(cls, codes: Ints) -> "Counts":
        vocabulary = Vocabulary.of(codes)
        return cls(vocabulary, np.bincount(vocabulary.numbers(codes), minlength=len(vocabulary)))

    def look_up(self, codes: Ints) -> Ints:
        return self.counts[self.vocabulary.numbers(codes)]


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
