"""What is known of a piece of text by itself: its word, shape, ending and marks."""

from collections.abc import Iterable, Set
from typing import NamedTuple

import numpy as np
import regex

from scd_core.arrays import Ints
from scd_core.segmentation.sentences.abbreviations import word_keys
from scd_core.segmentation.sentences.rules import (
    is_abbreviation,
)
from scd_core.segmentation.sentences.style import MARK, Style
from scd_core.segmentation.sentences.tamil import ending_of
from scd_core.sequence.features import hashed
from scd_core.text.keys import leaf_key

_PARTS = regex.compile(r"(?:([^\w\s]*+)(\S*\w))?(\S*)(\s*)")
_JOINT = regex.compile("[-/:@_]")
_REPEATS = regex.compile(r"(.)\1{2,}", regex.DOTALL)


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


def traits_of(pieces: list[str], style: Style, listed: Set[str]) -> Traits:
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
        stopped=_small(bool(trail and MARK.search(trail)) for trail in trails),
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
