"""The generative model: a language model in which a hidden event follows every word.

A state is the event after a piece, and whether that piece opened a sentence. The event is drawn
given the piece and the one before it (or the sentence's start), and then the next piece is drawn.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.segmentation.sentences.places import Event, Places
from scd_core.segmentation.sentences.traits import Traits
from scd_core.sequence.backoff import Backoff
from scd_core.sequence.chain import Chain
from scd_core.sequence.features import combined, shifted
from scd_core.text.tokens import UNDECIDED

STATE_EVENTS = np.tile(np.arange(len(Event)), 2)
_OPENED = np.repeat([0, 1], len(Event))
CHAIN = Chain(_OPENED * 1.0, (STATE_EVENTS[:, None] % 2 == _OPENED) * 1.0, np.ones(len(_OPENED)))

Factor = tuple[Ints, list[Ints]]
"""What is predicted, and its contexts from coarse to fine."""


@dataclass(frozen=True)
class HiddenEvents:
    event: Backoff
    following: list[Backoff]
    factored: bool
    """Words are also known by their endings and shapes, so unseen ones still tell something."""

    @classmethod
    def fit(cls, places: Places, factored: bool) -> "HiddenEvents":
        own, events = places.traits(), places.events(places.held)
        known, opened = events != UNDECIDED, shifted(places.held, -1, places.bounds) != 0
        continued = known & (shifted(own.length, 1, places.bounds) >= 0)
        contexts = _event_contexts(own, places.bounds, opened, factored)
        following = [
            Backoff.fit(outcomes[continued], [context[continued] for context in given])
            for outcomes, given in _next_piece(own, places.bounds, places.held, factored)
        ]
        event = Backoff.fit(events[known], [context[known] for context in contexts])
        return cls(event, following, factored)

    def scores(self, places: Places) -> Floats:
        """(places, states)"""
        own, count = places.traits(), len(places)
        scores = np.zeros((count, len(STATE_EVENTS)), np.float32)
        for bit in (0, 1):
            bits = np.full(count, bit)
            contexts = _event_contexts(own, places.bounds, bits == 1, self.factored)
            for state in np.flatnonzero(bit == _OPENED):
                events = np.full(count, STATE_EVENTS[state])
                scores[:, state] += self.event.log_probability(events, contexts)
            factors = _next_piece(own, places.bounds, bits, self.factored)
            for model, factor in zip(self.following, factors, strict=True):
                scores[:, bit == STATE_EVENTS % 2] += model.log_probability(*factor)[:, None]
        return scores


def _event_contexts(own: Traits, bounds: Ints, opened: Bools, factored: bool) -> list[Ints]:
    factors = (
        [own.shape, combined(own.ending, own.listed), own.tail3, own.tail6] if factored else []
    )
    before = np.where(opened, -1, shifted(own.word, -1, bounds))
    return _refined(np.zeros(len(opened), np.int64), own.trail, *factors, own.word, before)


def _next_piece(own: Traits, bounds: Ints, cuts: Ints, factored: bool) -> Iterator[Factor]:
    """After a boundary the sentence before is forgotten, as after any n-gram's start symbol."""

    def previous(column: Ints) -> Ints:
        return np.where(cuts == 1, -1, column)

    anywhere = np.zeros(len(cuts), np.int64)
    look = shifted(combined(own.shape, own.lead), 1, bounds)
    word = shifted(own.word, 1, bounds)
    if not factored:
        yield combined(word, look), _refined(anywhere, cuts, previous(own.word))
        return
    kind = combined(look, shifted(own.ending, 1, bounds))
    yield kind, _refined(anywhere, cuts, own.trail, previous(combined(own.shape, own.ending)))
    yield word, _refined(kind, cuts, previous(own.word))


def _refined(*columns: Ints) -> list[Ints]:
    """Contexts that each add one column to the last."""
    return list(accumulate(columns, combined))
