"""A pair of brackets around one of the voices."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from scd_core.text.layers import Sign, SignKind
from scd_core.text.signs import PLACES, first_word
from scd_core.text.spans import Range, overlapping, trimmed

USUAL = (
    "[]",
    "()",
    "{}",
    "⟦⟧",
    "⟨⟩",
    "<>",
    "«»",
    "（）",
    "【】",
    "〔〕",
    "〈〉",
    "﴿﴾",
    "[[]]",
    "{{}}",
)

_PAIR = regex.compile(r"([^\w\s]+?) ?(?:…|\.\.\.| ) ?([^\w\s]+)|((?:[^\w\s]{2})+)")


class Bracketed(NamedTuple):
    ranges: list[Range]
    marks: list[Sign]
    unpaired: int


def pair_of(marking: str) -> tuple[str, str] | None:
    """`[]`, `[[]]`, `< >` and `/*…*/` each name a pair."""
    match = _PAIR.fullmatch(marking)
    if not match:
        return None
    half = len(marking) // 2
    return (marking[:half], marking[half:]) if match[3] else (match[1], match[2])


def bracketed(text: str, signs: Sequence[Sign], pair: tuple[str, str]) -> Bracketed:
    """The outermost pairs. Those of folio numbers and other signs do not count."""
    opened: list[Range] = []
    pairs: list[tuple[Range, Range]] = []
    unpaired = 0
    for match in regex.finditer("|".join(map(regex.escape, pair)), text):
        if overlapping(signs, *match.span()):
            continue
        if opened and match[0] == pair[1]:
            opening = opened.pop()
            while pairs and pairs[-1][0] > opening:
                pairs.pop()
            pairs.append((opening, match.span()))
        elif match[0] == pair[0]:
            opened.append(match.span())
        else:
            unpaired += 1
    marks = [Sign(*bracket, SignKind.MARK) for both in pairs for bracket in both]
    return Bracketed(_ranges(text, signs, pairs), marks, unpaired + len(opened))


def _ranges(text: str, signs: Sequence[Sign], pairs: list[tuple[Range, Range]]) -> list[Range]:
    """Brackets that close at the end of a line or page and open again hold one range."""
    ranges: list[Range] = []
    for opening, closing in pairs:
        start, end = trimmed(text, opening[1], closing[0])
        if ranges and _only_a_break(text, signs, ranges[-1][1], start):
            start = ranges.pop()[0]
        if start < end:
            ranges.append((start, end))
    return ranges


def _only_a_break(text: str, signs: Sequence[Sign], start: int, end: int) -> bool:
    turns = any(sign.kind in PLACES for sign in overlapping(signs, start, end))
    return turns and first_word(text, signs, start, end) is None
