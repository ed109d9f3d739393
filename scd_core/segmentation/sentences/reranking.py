"""Choosing among the local model's best readings by what the whole sentences are like."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.progress import Progress, portion, quiet
from scd_core.segmentation.sentences.models import Discriminative
from scd_core.segmentation.sentences.places import Places
from scd_core.segmentation.sentences.tamil import CLOSING
from scd_core.sequence.features import bounds_of
from scd_core.sequence.n_best import Lists, n_best
from scd_core.text.tokens import UNDECIDED

_READINGS, _MOST_DOUBTS, _SURE, _FOLDS = 16, 6, 0.97, 3
_LENGTHS = np.array([1, 2, 3, 5, 8, 14, 24, 40])


class Doubt(NamedTuple):
    """Neighbouring places that the local model is unsure of, and the ways to read them."""

    places: Ints
    readings: Bools


@dataclass(frozen=True)
class Reranker:
    local: Discriminative
    weights: Floats | None
    """None if the local model was never in doubt while it learnt."""

    @classmethod
    def fit(cls, places: Places, progress: Progress = quiet) -> "Reranker":
        chances = _held_out_chances(places, portion(progress, 0, 0.7))
        local = Discriminative.fit(places, "local", portion(progress, 0.7, 1))
        doubts = [
            doubt for doubt in _doubts(chances) if (places.held[doubt.places] != UNDECIDED).all()
        ]
        if not doubts:
            return cls(local, None)
        lists = _lists(places, chances, doubts)
        errors = [(doubt.readings != places.held[doubt.places]).sum(axis=1) for doubt in doubts]
        return cls(local, lists.fit(lists.firsts + [wrong.argmin() for wrong in errors]))

    def chances(self, places: Places) -> Floats:
        chances = self.local.chances(places)
        chances[places.bounds[1:] - 1] = 1
        doubts = list(_doubts(chances))
        if self.weights is None or not doubts:
            return chances
        lists = _lists(places, chances, doubts)
        shares = np.split(lists.shares(self.weights), lists.firsts[1:])
        for doubt, own in zip(doubts, shares, strict=True):
            chances[doubt.places] = own @ doubt.readings
        return chances


def _held_out_chances(places: Places, progress: Progress) -> Floats:
    """The re-ranker must learn from the doubts that the model has on text it has not seen."""
    chances = np.zeros(len(places))
    labelled = np.flatnonzero(places.held != UNDECIDED)
    for fold, hidden in enumerate(np.array_split(labelled, _FOLDS)):
        held = places.held.copy()
        held[hidden] = UNDECIDED
        rest = replace(places, held=held)
        step = portion(progress, fold / _FOLDS, (fold + 1) / _FOLDS)
        chances[hidden] = Discriminative.fit(rest, "local", step).chances(rest)[hidden]
    chances[places.bounds[1:] - 1] = 1
    return chances


def _doubts(chances: Floats) -> Iterator[Doubt]:
    unsure = np.flatnonzero((chances > 1 - _SURE) & (chances < _SURE))
    stretches = np.searchsorted(np.flatnonzero(chances >= _SURE), unsure)
    for stretch in np.split(unsure, np.flatnonzero(np.diff(stretches)) + 1):
        for first in range(0, len(stretch), _MOST_DOUBTS):
            at = stretch[first : first + _MOST_DOUBTS]
            yield Doubt(at, n_best(_log_odds(chances[at]), _READINGS))


def _log_odds(chances: Floats) -> Floats:
    odds: Floats = np.log(chances / (1 - chances))
    return odds


def _lists(places: Places, chances: Floats, doubts: list[Doubt]) -> Lists:
    cuts = np.append(-1, np.flatnonzero(chances > 0.5))
    sentences: list[tuple[int, int]] = []
    firsts = []
    for at, readings in doubts:
        before, after = cuts[cuts.searchsorted(at[0]) - 1], cuts[cuts.searchsorted(at[-1] + 1)]
        for reading in readings:
            firsts.append(len(sentences))
            sentences += pairwise([before, *at[reading], after])
    features = _sentence_features(places, *(np.array(sentences) + 1).T)
    return Lists(
        bounds_of(len(doubt.readings) for doubt in doubts)[:-1],
        np.concatenate([readings @ _log_odds(chances[at]) for at, readings in doubts]),
        np.add.reduceat(features, firsts, dtype=np.float64),
    )


def _sentence_features(places: Places, firsts: Ints, stops: Ints) -> Floats:
    def total(column: Ints | Bools) -> Ints:
        sums = np.append(0, column[places.kinds].cumsum())
        within: Ints = sums[stops] - sums[firsts]
        return within

    traits, lengths = places.distinct, stops - firsts
    capital = traits.capital[places.kinds[firsts]] == 1
    stopped = traits.stopped[places.kinds[stops - 1]] == 1
    verbs, inner_stops = total(np.isin(traits.ending, CLOSING)), total(traits.stopped) - stopped
    columns = [
        np.searchsorted(_LENGTHS, lengths)[:, None] == np.arange(len(_LENGTHS) + 1),
        *(verbs == 0, verbs > 1, inner_stops > 0),
        *(total(traits.brackets) != 0, total(traits.quotes) % 2),
        *(capital & stopped, capital & ~stopped, ~capital & stopped),
        ~stopped & (total(traits.capital) == lengths),
        ~stopped & (lengths > 8),
    ]
    return np.column_stack(columns).astype(np.float32)
