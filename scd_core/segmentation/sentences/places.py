"""The places where a sentence could end: one after each piece of text, a word with its marks."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

import numpy as np
import regex

from scd_core.arrays import Bools, Ints
from scd_core.segmentation.held import among, held_cuts
from scd_core.segmentation.sentences.rules import (
    STOPS,
    layout_starts,
    punctuated_starts,
    scanned,
)
from scd_core.segmentation.sentences.style import Style
from scd_core.segmentation.sentences.tamil import closes_sentence
from scd_core.segmentation.sentences.traits import Traits, traits_of
from scd_core.sequence.features import bounds_of, shifted
from scd_core.text.document import Document
from scd_core.text.tokens import UNDECIDED

_CLINGING = r"[\p{M}\u200c\u200d]*+"
_TRAIL = rf"(?:[^\w\s\p{{Ps}}\p{{Pi}}]{_CLINGING})*+(?:\s{_CLINGING})*+"
_WORD_PIECE = regex.compile(
    rf"(?=\S)[^\w\s]*+(?:\p{{Han}}{_CLINGING}|[^\s{STOPS}\p{{Han}}]*+){_TRAIL}"
)
_LETTER_PIECE = regex.compile(rf"(?=\S)[^\w\s]*+(?:\w{_CLINGING})?{_TRAIL}")


class Event(IntEnum):
    """What follows a piece. The lowest bit tells a boundary."""

    NONE = 0
    BOUNDARY = 1
    ABBREVIATION = 2
    BOTH = 3


@dataclass(frozen=True)
class Places:
    offsets: Ints
    """Where the piece ends in its document, and the next begins."""
    bounds: Ints
    kinds: Ints
    """The row of each piece in `distinct`."""
    distinct: Traits
    ruled: Bools
    """The rules would cut here."""
    held: Ints

    @classmethod
    def of(cls, documents: Sequence[Document], style: Style, listed: Set[str]) -> "Places":
        pattern = _LETTER_PIECE if style is Style.UNSPACED else _WORD_PIECE
        rows: dict[str, int] = {}
        offsets, kinds, ruled, held = [], [], [], []
        for document in documents:
            text = scanned(document)
            pieces = pattern.findall(text)
            lengths = np.fromiter(map(len, pieces), np.int64, len(pieces))
            ends = lengths.cumsum() + len(text) - lengths.sum()
            offsets.append(ends)
            kinds.append(np.array([rows.setdefault(piece, len(rows)) for piece in pieces], int))
            ruled.append(among(ends, punctuated_starts(document, listed)))
            held.append(_held(document, text, ends, style))
        bounds, kind = bounds_of(map(len, offsets)), np.concatenate(kinds)
        distinct, cuts = traits_of(list(rows), style, listed), np.concatenate(ruled)
        if style is Style.BARE:
            endings = distinct.ending[kind]
            cuts |= closes_sentence(endings, shifted(endings, 1, bounds))
        return cls(np.concatenate(offsets), bounds, kind, distinct, cuts, np.concatenate(held))

    def __len__(self) -> int:
        return len(self.offsets)

    @property
    def documents(self) -> list[slice]:
        return [slice(*pair) for pair in pairwise(self.bounds.tolist())]

    def traits(self) -> Traits:
        return Traits(*(column[self.kinds] for column in self.distinct))

    def events(self, cuts: Ints) -> Ints:
        """The class of each place, given the cuts. A full stop that ends nothing abbreviates."""
        dotted, listed = self.distinct.dotted[self.kinds], self.distinct.listed[self.kinds]
        events = cuts + Event.ABBREVIATION * (dotted & (listed | (cuts == 0)))
        return np.where(cuts == UNDECIDED, UNDECIDED, events)

    def part(self, first: int, stop: int) -> "Places":
        inner = self.bounds[(self.bounds > first) & (self.bounds < stop)]
        bounds = np.concatenate([[first], inner, [stop]]) - first
        at = slice(first, stop)
        return Places(
            self.offsets[at], bounds, self.kinds[at], self.distinct, self.ruled[at], self.held[at]
        )


def _held(document: Document, text: str, ends: Ints, style: Style) -> Ints:
    """A person's decisions and, in text that is laid out as in print, its paragraphs."""
    held = held_cuts(document.sentences, ends)
    if style is Style.PUNCTUATED:
        held[(held == UNDECIDED) & among(ends, layout_starts(document, text))] = 1
    if len(ends) and document.sentences.is_settled(len(text) - 1):
        held[-1] = 1
    return held
