"""The evidence that the discriminative models see at each place."""

from dataclasses import dataclass

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.segmentation.sentences.places import Places
from scd_core.segmentation.sentences.traits import Traits
from scd_core.sequence.backoff import Counts
from scd_core.sequence.features import Features, combined, shifted
from scd_core.sequence.tallies import Tally

REACH = 64
"""No feature looks further than this many places."""
_FOLDS = 8


@dataclass(frozen=True)
class Lexicon:
    """What the lesson showed of words, whatever marks stood beside them."""

    lower_case: Counts
    """A capital on a word that is common without one opens a sentence."""
    tallies: list[Tally]
    """How often words closed or opened one: evidence where the writer has left out the stop."""

    @classmethod
    def of(cls, places: Places) -> "Lexicon":
        own, folds = places.traits(), folds_of(places)
        tallied = _tallied(own, places.bounds)
        tallies = [Tally.count(codes, places.held, folds, _FOLDS) for codes in tallied]
        return cls(Counts.of(own.word[own.capital == 0]), tallies)


def folds_of(places: Places) -> Ints:
    return np.arange(len(places)) * _FOLDS // len(places)


def _tallied(own: Traits, bounds: Ints) -> list[Ints]:
    cased = shifted(combined(own.word, own.capital), 1, bounds)
    return [
        own.word,
        own.tail4,
        cased,
        combined(cased, shifted(own.word, 2, bounds)),
        combined(own.word, shifted(own.word, 1, bounds)),
    ]


def features_of(places: Places, lexicon: Lexicon, folds: Ints | None = None) -> Features:
    """In training, `folds` keeps each place's own label out of its tallies."""

    def after(column: Ints, by: int = 1) -> Ints:
        return shifted(column, by, places.bounds)

    own, ruled = places.traits(), places.ruled.astype(np.int64)
    common = np.log1p(lexicon.lower_case.look_up(own.word)) * own.capital
    look = combined(own.shape, own.lead, np.minimum(common // 1.5, 3).astype(np.int64))
    cased = combined(own.word, own.capital)
    heading = _heading_length(own.stopped, places.bounds)
    codes = [
        *(own.word, own.head, own.tail2, own.tail3, own.tail4, own.tail6, own.ending, own.trail),
        *(look, after(look), after(cased), after(own.head), after(own.tail3), after(own.ending)),
        combined(own.word, own.trail),
        combined(own.trail, own.length, own.listed),
        combined(own.trail, after(look)),
        combined(own.trail, after(cased)),
        combined(own.trail, after(own.trail), after(own.shape)),
        combined(own.shape, own.trail, after(own.shape), after(own.shape, 2)),
        combined(own.shape, own.trail, after(own.shape, -1), after(own.trail, -1)),
        combined(own.ending, after(own.ending)),
        combined(own.ending, after(own.ending, -1)),
        combined(own.ending, after(own.ending), after(own.ending, 2)),
        combined(own.word, after(own.word)),
        combined(own.word, after(own.word, -1)),
        combined(after(cased), after(own.word, 2)),
        combined(ruled, own.stopped),
        combined(heading, own.trail, look, after(look)),
        combined(np.sign(heading), own.stopped, after(cased)),
    ]
    values = [
        ruled,
        heading > 0,
        own.stopped,
        own.capital,
        after(own.capital),
        common,
        np.append(common[1:], 0),
        *_distances(places.ruled, places.bounds),
        *_distances(np.zeros(len(places), bool), places.bounds),
        *_distances(own.brackets != 0, places.bounds),
        _nearby(own.capital, places.bounds),
        _nearby(own.stopped, places.bounds),
        _nearby(own.stopped * (after(own.capital) == 0), places.bounds),
    ]
    for tally, tallied in zip(lexicon.tallies, _tallied(own, places.bounds), strict=True):
        values += list(tally.look_up(tallied, folds).T)
    return Features(
        np.column_stack(codes), np.stack(values, axis=1, dtype=np.float32), places.bounds
    )


def _heading_length(stopped: Ints, bounds: Ints) -> Ints:
    """Where a heading could end, early in a document and before any stop: its length. Else 0."""
    at, firsts = np.arange(len(stopped)), np.repeat(bounds[:-1], np.diff(bounds))
    stops = np.append(0, stopped.cumsum())
    lengths = np.where((stops[at] == stops[firsts]) & (at - firsts < 10), at - firsts + 1, 0)
    return np.minimum(lengths, 5)


def _distances(marked: Bools, bounds: Ints) -> list[Floats]:
    """In logs, to the nearest marked place or end of the document, before and after."""
    edges = np.union1d(np.flatnonzero(marked), bounds - 1)
    at = np.arange(len(marked))
    before = at - edges[np.searchsorted(edges, at) - 1]
    after = edges[np.minimum(np.searchsorted(edges, at, side="right"), len(edges) - 1)] - at
    return [np.log(np.clip(distance, 1, REACH // 2)) for distance in (before, after)]


def _nearby(column: Ints, bounds: Ints) -> Floats:
    """The mean over the surrounding places, which shows the habits of the writer."""
    at, lengths = np.arange(len(column)), np.diff(bounds)
    first = np.maximum(at - REACH, np.repeat(bounds[:-1], lengths))
    stop = np.minimum(at + REACH, np.repeat(bounds[1:], lengths))
    totals = np.concatenate([[0], column.cumsum()])
    means: Floats = (totals[stop] - totals[first]) / (stop - first)
    return means
