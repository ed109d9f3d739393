"""Parting the two voices: the clean base text, and each gloss with the words it explains."""

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import regex

from scd_core.text.document import Document
from scd_core.text.editing import Edit, apply_edits, overlapping
from scd_core.text.layers import WORDED, Note, SignKind
from scd_core.text.letters import snap_to_letters
from scd_core.text.signs import BLANK_LINE, first_word
from scd_core.text.spans import By, Range, Span, Voice

_SET_ASIDE = (SignKind.MARK, SignKind.SEPARATOR, SignKind.POEM)
_REFERENCES = (SignKind.FOLIO, SignKind.PAGE, SignKind.VERSE, SignKind.HEADING)
_INTRODUCER = regex.compile(r"(?r)[\s\p{Pd}:=]*")
_CLOSER = regex.compile(r"[\s\p{Pd};,.:]*")
_UNSPACED = regex.compile(r"[\p{Han}\u3000-\u303f\uff00-\uffef]")
_CLINGS = regex.compile(r"[\p{Pe}\p{Pf},.;:!?]")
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
    return wording[_reach(_LEADING_STOPS, wording, 0, len(wording))[1] :].rstrip(" ;,:")


def passage(document: Document, start: int, end: int) -> str:
    """A range on one line, without marks, and with its own half of any shared letter."""
    text, reached, pieces = document.text, start, []
    if start < end and (shared := shared_letter(document, start)):
        reached, pieces = shared.end, [shared.vowel]
    for sign in overlapping(document.signs, reached, end):
        if sign.kind is SignKind.MARK or sign.inside_word:
            is_reference = sign.kind in _REFERENCES
            pieces += [text[reached : sign.start], text[sign.start : sign.end] * is_reference]
            reached = sign.end
    pieces.append(text[reached:end])
    if start < end and (shared := shared_letter(document, end)):
        pieces.append(shared.consonant)
    return " ".join("".join(pieces).split())


def base_text(document: Document) -> str:
    return cleaned(document).text


def cleaned(document: Document, notes: Sequence[Note] = ()) -> Document:
    """The base text alone, with every layer in its new place and `notes` among its notes."""
    carried = Document(
        document.id,
        document.text,
        document.title,
        signs=document.signs,
        notes=tuple(sorted([*document.notes, *notes])),
    )
    return apply_edits(carried, [e for cut in _cuts(document) for e in _closing(document, *cut)])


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


class SharedLetter(NamedTuple):
    end: int
    consonant: str
    vowel: str


def shared_letter(document: Document, start: int) -> SharedLetter | None:
    """மறிவு's first letter as ம் and அ. Indian scripts share one layout, so offsets do it."""
    for layer in (document.decisions, document.suggestions):
        index = bisect_right(layer, start, key=itemgetter(1))
        if index < len(layer) and layer[index].start <= start:
            if not (layer[index].shared and layer[index].start == start):
                return None
            _, end = snap_to_letters(document.text, start, start + 1)
            letter = unicodedata.normalize("NFC", document.text[start:end])
            consonant, marks = letter[0], letter[1:]
            block, sign = ord(consonant) & ~0x7F, ord(marks[0]) & 0x7F if marks else 0x3D
            if 0x900 <= block < 0xD80 and 0x3D <= sign <= 0x4C:
                vowel = chr(block + sign - 0x38) + marks[1:]
                return SharedLetter(end, consonant + chr(block + 0x4D), vowel)
    return None


def _cuts(document: Document) -> list[Range]:
    """The commentary with the marks and separators, run together where only spaces part them."""
    ranges = [span[:2] for span in document.voices() if span.voice is Voice.COMMENTARY]
    ranges += [sign[:2] for sign in document.signs if sign.kind in _SET_ASIDE]
    cuts: list[Range] = []
    for start, end in sorted(ranges):
        if cuts and _reach(_CLOSER, document.text, cuts[-1][1], len(document.text))[1] >= start:
            cuts[-1] = cuts[-1][0], max(cuts[-1][1], end)
        else:
            cuts.append((start, end))
    return cuts


def _closing(document: Document, start: int, end: int) -> list[Edit]:
    """The edits that take a cut out and close the gap, sparing the references in it."""
    text = document.text
    before, after = shared_letter(document, start), shared_letter(document, end)
    left, right = _widened(document, start, end)
    spared = [s for s in overlapping(document.signs, left, right) if s.kind in _REFERENCES]
    edges = [(left, left), *(s[:2] for s in spared if left <= s.start and s.end <= right)]
    edits = [
        Edit(one[1], other[0], _filler(text, one[1], other[0]))
        for one, other in pairwise([*edges, (right, right)])
    ]
    if before and left == start:
        edits[0] = edits[0]._replace(replacement=before.consonant + edits[0].replacement)
    if after and right == end:
        edits[-1] = Edit(edits[-1].start, after.end, edits[-1].replacement + after.vowel)
    return edits


def _widened(document: Document, start: int, end: int) -> Range:
    """With the spaces around a cut, and the dash, stop or brackets that only served the gloss."""
    text = document.text
    left, right = _reach(_INTRODUCER, text, 0, start)[0], end
    introduced = _reach(_INTRODUCER, text, left, start + 1)[0] == left and not text[start].isspace()
    following = end + len(text[end : end + 20]) - len(text[end : end + 20].lstrip())
    if left and text[left - 1] + text[following : following + 1] in ("()", "[]", "{}", "（）"):
        left, right = _reach(_INTRODUCER, text, 0, left - 1)[0], following + 1
    stranded = left == 0 or "\n" in text[left:start] or _CLINGS.match(text, left - 1)
    closed = introduced or text[left:start].strip(" \t([{（") or stranded
    closer = _reach(_CLOSER, text, right, len(text))[1]
    return left, closer if closed else closer - len(text[right:closer].lstrip())


def _reach(pattern: regex.Pattern[str], text: str, start: int, end: int) -> Range:
    run = pattern.match(text, start, end)
    return run.span() if run else (start, start)


def _filler(text: str, start: int, end: int) -> str:
    removed = text[start:end]
    if start == 0 or end == len(text) or not removed:
        return ""
    if "\n" in removed and not _CLINGS.match(text, end):
        line_end = "\r\n" if "\r\n" in removed else "\n"
        indent = removed[len(removed.rstrip(" \t")) :] * removed.rstrip(" \t").endswith("\n")
        return line_end * (2 if BLANK_LINE.search(removed) else 1) + indent
    if _CLINGS.match(text, end) or (
        _UNSPACED.match(text, start - 1) and _UNSPACED.match(text, end)
    ):
        return ""
    return " "
