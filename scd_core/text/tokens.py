"""Cutting a text into words or letters, with offsets into the text as typed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex

from scd_core.arrays import Ints
from scd_core.text.layers import Sign, SignKind
from scd_core.text.spans import Span

UNDECIDED = -1

# Stands in for each character of a sign inside a word, so that offsets are kept.
_JOINER = "\u2060"
_HAN = r"\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_SPELLING = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_HAN}]]"
_WORD = regex.compile(
    rf"({_SPELLING}++(?:[\u200c\u200d{_JOINER}]++{_SPELLING}++)*+|[{_HAN}]\p{{M}}*+)", regex.V1
)
_LETTER = regex.compile(r"([\p{L}\p{M}\p{N}][\p{M}\u200c\u200d]*+)")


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

    def voices(self, layer: Sequence[Span]) -> Ints:
        """The voice that the layer gives the middle of each token, or `UNDECIDED`."""
        table = np.array([(-1, -1, UNDECIDED), *(span[:3] for span in layer)])
        middles = (self.starts + self.ends) // 2
        rows = table[np.searchsorted(table[:, 0], middles, side="right") - 1]
        return np.where(middles < rows[:, 1], rows[:, 2], UNDECIDED)


def words(text: str, signs: Sequence[Sign] = ()) -> Tokens:
    """Runs of letters, marks and digits. A Han character is a word by itself."""
    return _cut(_WORD, text, signs)


def letters(text: str, signs: Sequence[Sign] = ()) -> Tokens:
    """Each letter or digit with its marks."""
    return _cut(_LETTER, text, signs)


def _cut(token: regex.Pattern[str], text: str, signs: Sequence[Sign]) -> Tokens:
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
