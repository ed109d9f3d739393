"""The places where a sentence could end: one after each piece of text, a word with its marks."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from enum import Enum, IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from scd_core.arrays import Bools, Ints
from scd_core.segmentation.held import among, held_cuts
from scd_core.segmentation.sentences.abbreviations import word_keys
from scd_core.segmentation.sentences.rules import (
    STOPS,
    is_abbreviation,
    layout_starts,
    punctuated_starts,
    scanned,
)
from scd_core.segmentation.sentences.tamil import closes_sentence, ending_of
from scd_core.sequence.features import bounds_of, hashed, shifted
from scd_core.text.document import Document
from scd_core.text.keys import leaf_key
from scd_core.text.tokens import UNDECIDED

_CLINGING = r"[\p{M}\u200c\u200d]*+"
_TRAIL = rf"(?:[^\w\s\p{{Ps}}\p{{Pi}}]{_CLINGING})*+(?:\s{_CLINGING})*+"
_WORD_PIECE = regex.compile(
    rf"(?=\S)[^\w\s]*+(?:\p{{Han}}{_CLINGING}|[^\s{STOPS}\p{{Han}}]*+){_TRAIL}"
)
_LETTER_PIECE = regex.compile(rf"(?=\S)[^\w\s]*+(?:\w{_CLINGING})?{_TRAIL}")
_PARTS = regex.compile(r"(?:([^\w\s]*+)(\S*\w))?(\S*)(\s*)")
_MARK = regex.compile(f"[{STOPS}]")
_JOINT = regex.compile("[-/:@_]")
_REPEATS = regex.compile(r"(.)\1{2,}", regex.DOTALL)
# In characters. With fewer marks than this, a text does not mark its sentences.
_SPARSEST_MARKS, _LONGEST_WORDS = 1000, 25


class Style(Enum):
    """How a document is written. Each style has a model of its own."""

    PUNCTUATED = "punctuated"
    BARE = "unpunctuated"
    UNSPACED = "unspaced"

    @classmethod
    def of(cls, document: Document) -> "Style":
        text = scanned(document)
        is_short_with_capitals = len(text) < _SPARSEST_MARKS / 2 and text != text.lower()
        if is_short_with_capitals or len(_MARK.findall(text)) * _SPARSEST_MARKS >= len(text):
            return cls.PUNCTUATED
        return cls.UNSPACED if len(text) > _LONGEST_WORDS * len(text.split()) else cls.BARE


class Event(IntEnum):
    """What follows a piece. The lowest bit tells a boundary."""

    NONE = 0
    BOUNDARY = 1
    ABBREVIATION = 2
    BOTH = 3


class Traits(NamedTuple):
    """Codes for what is known of each piece by itself."""

    word: Ints
    head: Ints
    tail2: Ints
    tail3: Ints
    tail4: Ints
    tail6: Ints
    shape: Ints
    lead: Ints
    trail: Ints
    ending: Ints
    length: Ints
    capital: Ints
    dotted: Ints
    listed: Ints
    stopped: Ints
    brackets: Ints
    quotes: Ints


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
        distinct, cuts = _traits(list(rows), style, listed), np.concatenate(ruled)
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


def _traits(pieces: list[str], style: Style, listed: Set[str]) -> Traits:
    parts = [_parts(piece) for piece in pieces]
    leads, words, trails, spaces = zip(*parts, strict=True) if parts else ((),) * 4
    keys = word_keys(words)
    if style is Style.UNSPACED:
        keys = [leaf_key(key) for key in keys]
    if style is not Style.PUNCTUATED:
        spaces = tuple(space.strip(" ") for space in spaces)
    dotted = [word if trail[:1] == "." else "" for word, trail in zip(words, trails, strict=True)]
    return Traits(
        word=hashed(keys),
        head=hashed([key[:3] for key in keys]),
        tail2=hashed([key[-2:] for key in keys]),
        tail3=hashed([key[-3:] for key in keys]),
        tail4=hashed([key[-4:] for key in keys]),
        tail6=hashed([key[-6:] for key in keys]),
        shape=hashed([_shape(word) for word in words]),
        lead=hashed([lead[:2] for lead in leads]),
        trail=hashed([*map(_trail, trails, spaces)]),
        ending=_small(map(ending_of, keys)),
        length=_small(min(len(key), 12) for key in keys),
        capital=_small(word[:1].isupper() for word in words),
        dotted=_small(map(bool, dotted)),
        listed=_small(bool(word) and is_abbreviation(word, listed) for word in dotted),
        stopped=_small(bool(trail and _MARK.search(trail)) for trail in trails),
        brackets=_small(("(" in piece) - (")" in piece) for piece in pieces),
        quotes=_small(sum(map(piece.count, '"“”')) % 2 for piece in pieces),
    )


def _small(numbers: Iterable[int]) -> Ints:
    return np.fromiter(numbers, np.int8)


def _parts(piece: str) -> tuple[str, ...]:
    parts = _PARTS.match(piece.replace("\u2060", ""))
    assert parts  # Every group may be empty.
    return parts.groups("")


def _trail(marks: str, space: str) -> str:
    marks = _REPEATS.sub(r"\1\1", marks)[-4:] if len(marks) > 2 else marks
    return marks + ("\n" * min(space.count("\n"), 2) or space[:2])


def _shape(word: str) -> str:
    if not word:
        return ""
    case = "A" if word.isupper() else "Aa" if word[0].isupper() else "a"
    digits = "0" if word[0].isdigit() else "x0" if word[-1].isdigit() else ""
    joint = _JOINT.search(word)
    return f"{case}{digits}{joint and joint[0]}{len(word) == 1}"
