"""Cutting a text into words or letters, with offsets into the text as typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import regex

from scd_core.arrays import Ints
from scd_core.text.layers import Sign, SignKind
from scd_core.text.spans import Span

UNDECIDED = -1

# Stands in for each character of a sign inside a word, so that offsets are kept.
_JOINER = "\u2060"
_LETTER = regex.compile(r"([\p{L}\p{M}\p{N}][\p{M}\u200c\u200d]*+)")
_HAN = r"\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"


def _plain(members: str) -> str:
    """A Unicode class spelt out for `re`, which splits three times as fast as `regex`."""
    runs = regex.compile(f"[{members}]+", regex.V1)

    def ranges(plane: int) -> str:
        characters = "".join(map(chr, range(plane << 16, (plane + 1) << 16)))
        return "".join(f"{run[0][0]}-{run[0][-1]}" for run in runs.finditer(characters))

    # Beyond the first plane `re` tries the ranges one by one, so it is kept from looking there.
    return rf"(?:[{ranges(0)}]++|(?=[\U00010000-\U0001ffff])[{ranges(1)}])"


@cache
def _word() -> re.Pattern[str]:
    spelling, marks = _plain(rf"[\p{{L}}\p{{M}}\p{{N}}]--[{_HAN}]"), _plain(r"\p{M}")
    word = rf"{spelling}++(?:[\u200c\u200d{_JOINER}]++{spelling}++)*+"
    return re.compile(rf"({word}|[{_HAN}](?:{marks}|[\U000e0100-\U000e01ef])*+)")


@dataclass(frozen=True, slots=True)
class Tokens:
    starts: Ints
    ends: Ints
    forms: list[str]
    """As typed, less any sign inside."""
    gaps: list[str]
    """What stands before each token, and after the last. Signs but separators read as spaces."""

    def __len__(self) -> int:
        return len(self.forms)

    def count_inside(self, offsets: Sequence[int]) -> int:
        """How many of the offsets fall inside a token, rather than at its edge or in a gap."""
        begun, ended = self.starts.searchsorted(offsets), self.ends.searchsorted(offsets, "right")
        return int(np.sum(begun > ended))

    def voices(self, layer: Sequence[Span]) -> Ints:
        """The voice that the layer gives the middle of each token, or `UNDECIDED`."""
        table = np.array([(-1, -1, UNDECIDED), *(span[:3] for span in layer)])
        middles = (self.starts + self.ends) // 2
        rows = table[np.searchsorted(table[:, 0], middles, side="right") - 1]
        return np.where(middles < rows[:, 1], rows[:, 2], UNDECIDED)


def words(text: str, signs: Sequence[Sign] = ()) -> Tokens:
    """Runs of letters, marks and digits. A Han character is a word by itself."""
    return _cut(_word(), text, signs)


def letters(text: str, signs: Sequence[Sign] = ()) -> Tokens:
    """Each letter or digit with its marks."""
    return _cut(_LETTER, text, signs)


def _cut(token: re.Pattern[str] | regex.Pattern[str], text: str, signs: Sequence[Sign]) -> Tokens:
    text = masked(text, signs)
    pieces = token.split(text)
    edges = np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()
    if _JOINER in text:
        pieces = [piece.replace(_JOINER, "") for piece in pieces]
    return Tokens(edges[:-1:2], edges[1::2], pieces[1::2], pieces[::2])


def masked(text: str, signs: Sequence[Sign]) -> str:
    """The text at its own length, with every sign but the separators blanked."""
    pieces, reached = [], 0
    for sign in signs:
        if sign.kind is not SignKind.SEPARATOR:
            filler = _JOINER if sign.inside_word else " "
            pieces += [text[reached : sign.start], filler * (sign.end - sign.start)]
            reached = sign.end
    return "".join([*pieces, text[reached:]])
