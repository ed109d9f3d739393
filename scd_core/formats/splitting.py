"""Dividing a file into documents, each with its title and number."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

import regex

from scd_core.formats.options import Split
from scd_core.formats.transcript import Division, Section, Transcript
from scd_core.text.layers import Sign, SignKind
from scd_core.text.signs import BLANK_LINE, first_word, verse_numbers
from scd_core.text.spans import overlapping, trimmed

_BREAKS = {Split.BLANK_LINE: BLANK_LINE, Split.LINE: regex.compile(r"\n")}
_LONGEST_TITLE = 80


def sections(transcript: Transcript, signs: Sequence[Sign], split: Split | None) -> list[Section]:
    """They hold all of the text but the spaces between them. Their `id` is their number, if any."""
    text = transcript.text
    headings = [sign for sign in signs if sign.kind is SignKind.HEADING]
    numbers = dict(_cuts(transcript, signs, headings, split))
    found: list[Section] = []
    start = 0
    for last, end in pairwise(sorted({0, *numbers, len(text)})):
        body = first_word(text, signs, last, end)
        if body is None and end < len(text):
            continue  # A heading goes with what follows it.
        if body is None and found:
            found[-1] = found[-1]._replace(end=trimmed(text, found[-1].start, end)[1])
        elif text[start:end].strip():
            number = numbers.get(last, "")
            title = _heading_before(text, headings, body or end) if split else ""
            title = " · ".join(filter(None, [title, number]))
            found.append(Section(*trimmed(text, start, end), number, title))
        start = end
    return found


def _cuts(
    transcript: Transcript, signs: Sequence[Sign], headings: Sequence[Sign], split: Split | None
) -> Iterator[tuple[int, str]]:
    """Where documents start, each with its number."""
    if split in (Split.HEADING, Split.NUMBER):
        yield from ((heading.start, "") for heading in headings)
    if split is Split.NUMBER:
        yield from _at_numbers(transcript.text, signs, headings)
    elif split in _BREAKS:
        yield from ((match.end(), "") for match in _BREAKS[split].finditer(transcript.text))
    elif split in (Split.DIVISION, Split.OUTER_DIVISION):
        yield from _at_divisions(transcript.divisions, outer=split is Split.OUTER_DIVISION)


def _at_numbers(
    text: str, signs: Sequence[Sign], headings: Sequence[Sign]
) -> Iterator[tuple[int, str]]:
    numbering, reached = verse_numbers(text, signs), 0
    for sign, number in numbering.numbers:
        if numbering.leading:
            yield sign.start, number
        else:
            above = overlapping(headings, reached, sign.start)
            yield above[-1].start if above else reached, number
            yield (reached := sign.end), ""


def _at_divisions(divisions: Sequence[Division], outer: bool) -> Iterator[tuple[int, str]]:
    """The outer level is the first that has more than one division."""
    counts = Counter(division.depth for division in divisions)
    top = min((depth for depth, count in counts.items() if count > 1), default=0)
    return ((start, number) for start, depth, number in divisions if depth <= top or not outer)


def _heading_before(text: str, headings: Sequence[Sign], offset: int) -> str:
    index = bisect_right(headings, offset, key=itemgetter(1))
    if not index:
        return ""
    start, end, *_ = headings[index - 1]
    last_line = text[max(start, end - 400) : end].strip().rpartition("\n")[2]
    title = " ".join(last_line.lstrip("# ").split())
    return title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…"
