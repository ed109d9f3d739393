"""Each gloss of a document, with its wording and the words it explains."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from scd_core.formats.shared_letters import shared_letter
from scd_core.text.document import Document
from scd_core.text.layers import WORDED, SignKind
from scd_core.text.signs import BLANK_LINE, first_word
from scd_core.text.spans import By, Range, Span, overlapping

REFERENCES = (SignKind.FOLIO, SignKind.PAGE, SignKind.VERSE, SignKind.HEADING)
_LEADING_STOPS = regex.compile(r"(?:[;,.:]|[\p{Pd}=]+(?= )| )*")
_LAST_LETTER = regex.compile(r"(?r)[\p{L}\p{M}\p{N}\u200c\u200d]")


class Gloss(NamedTuple):
    span: Span
    """Touching pieces of one gloss are joined; it counts as unread if any piece is."""
    lemma: Range
    """Empty when the gloss explains nothing in particular."""


def glosses(document: Document) -> list[Gloss]:
    found, reached = [], 0
    for span in joined(document.commentary()):
        found.append(Gloss(span, span.lemma or _words_between(document, reached, span.start)))
        reached = span.end
    return found


def gloss_text(document: Document, gloss: Gloss) -> str:
    """Without separators that the span takes in. The dash of a suffix, as in "-um", stays."""
    start, end = gloss.span[:2]
    wording = passage(document, start, end)
    if start and _LAST_LETTER.match(document.text, start - 1, start):
        wording = wording.lstrip("-–—=")
    return _LEADING_STOPS.sub("", wording, count=1).rstrip(" ;,:")


def passage(document: Document, start: int, end: int) -> str:
    """A range on one line, without marks, and with its own half of any shared letter."""
    text, reached, pieces = document.text, start, []
    if start < end and (shared := shared_letter(document, start)):
        reached, pieces = shared.end, [shared.vowel]
    for sign in overlapping(document.signs, reached, end):
        if sign.kind is SignKind.MARK or sign.inside_word:
            is_reference = sign.kind in REFERENCES
            pieces += [text[reached : sign.start], text[sign.start : sign.end] * is_reference]
            reached = sign.end
    pieces.append(text[reached:end])
    if start < end and (shared := shared_letter(document, end)):
        pieces.append(shared.consonant)
    return " ".join("".join(pieces).split())


def joined(commentary: Sequence[Span]) -> list[Span]:
    """A span for each gloss. Touching pieces are one, unless one hand decided both."""
    spans: list[Span] = []
    for index, span in enumerate(commentary):
        if index and goes_on(commentary[index - 1], span):
            last = spans.pop()
            doubtful = last if span.by.has_read_it else span
            span = last._replace(
                end=span.end,
                by=doubtful.by,
                probability=doubtful.probability,
                kind=last.kind or span.kind,
                remark=last.remark or span.remark,
            )
        spans.append(span)
    return spans


def goes_on(before: Span, span: Span) -> bool:
    touches = before.end == span.start and before.voice is span.voice
    return touches and (before.by is not span.by or span.by is By.MODEL)


def _words_between(document: Document, start: int, end: int) -> Range:
    """The base words just before a gloss: they reach back no further than their paragraph."""
    text, signs = document.text, document.signs
    for sign in reversed(overlapping(signs, start, end)):
        if first_word(text, (), sign.end, end) is None:
            end = max(sign.start, start)
        elif sign.kind in (*WORDED, SignKind.VERSE):
            start = sign.end
            break
    if not (last := _LAST_LETTER.search(text, start, end)):
        return end, end
    start = max([start, *(blank.end() for blank in BLANK_LINE.finditer(text, start, last.end()))])
    first = first_word(text, signs, start, last.end())
    return (end, end) if first is None else (first, last.end())
