"""The base text alone, without the spaces and punctuation that only served the commentary."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from scd_core.formats.glosses import REFERENCES
from scd_core.formats.shared_letters import shared_letter
from scd_core.text.document import Document
from scd_core.text.editing import Edit, apply_edits
from scd_core.text.layers import Note, SignKind
from scd_core.text.signs import BLANK_LINE
from scd_core.text.spans import Range, Voice, overlapping

_SET_ASIDE = (SignKind.MARK, SignKind.SEPARATOR, SignKind.POEM)
_INTRODUCER = regex.compile(r"(?r)[\s\p{Pd}:=]*")
_CLOSER = regex.compile(r"[\s\p{Pd};,.:]*")
_UNSPACED = regex.compile(r"[\p{Han}\u3000-\u303f\uff00-\uffef]")
_CLINGS = regex.compile(r"[\p{Pe}\p{Pf},.;:!?]")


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
    spared = [s for s in overlapping(document.signs, left, right) if s.kind in REFERENCES]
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
