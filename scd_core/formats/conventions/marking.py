"""Turning a convention into a document's decisions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scd_core.formats.conventions.brackets import bracketed, pair_of
from scd_core.formats.conventions.dashes import dashed
from scd_core.formats.options import DASHES, Convention
from scd_core.formats.transcript import Transcript
from scd_core.text.document import Document
from scd_core.text.layers import SignKind
from scd_core.text.signs import first_word, merged
from scd_core.text.spans import By, Range, Span, Voice, trimmed

_NEITHER_VOICE = (SignKind.HEADING, SignKind.VERSE, SignKind.MARK)


class Marked(NamedTuple):
    document: Document
    """As it was, if it has labels already or the convention does not occur in it."""
    unpaired_brackets: int = 0


def styled(transcript: Transcript, marking: str) -> list[Range]:
    """Where a style applies, joined across spaces. `@type=x` is that attribute on any element."""
    wanted = marking.casefold().replace("color", "colour").replace('"', "").replace("[@", "[")
    ending = f"[{wanted[1:]}]" if wanted.startswith("@") else None
    found = sorted(
        extent
        for name, ranges in transcript.styles.items()
        if name.casefold() == wanted or (ending and name.casefold().endswith(ending))
        for extent in ranges
    )
    joined: list[Range] = []
    for start, end in found:
        if joined and not transcript.text[joined[-1][1] : start].strip():
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined


def marked(document: Document, convention: Convention, styles: Sequence[Range] = ()) -> Marked:
    """`styles` are the document's ranges in the convention's style, if that is what it names."""
    if document.decisions:
        return Marked(document)
    if convention.marking == DASHES:
        return Marked(_with_dashes(document))
    pair = pair_of(convention.marking)
    if not pair:
        return Marked(_with_ranges(document, styles, convention.voice))
    ranges, marks, unpaired = bracketed(document.text, document.signs, pair)
    if ranges:
        document = replace(document, signs=merged(marks, document.signs))
    return Marked(_with_ranges(document, ranges, convention.voice), unpaired)


def _with_dashes(document: Document) -> Document:
    spans, signs = dashed(document.text, document.signs)
    if not spans:
        return document
    poems = [document.text[s.start : s.end] for s in signs if s.kind is SignKind.POEM]
    base = document.base or "\n\n".join(poems) or None
    document = replace(document, base=base, signs=merged(signs, document.signs))
    edges = [0, *(edge for span in spans for edge in span[:2]), len(document.text)]
    wordless = [
        Span(start, end, Voice.BASE, By.MARKUP)
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        if start < end and first_word(document.text, document.signs, start, end) is None
    ]
    decided = document.decide(span for span in [*spans, *wordless] if span.start < span.end)
    return replace(decided, decisions=_base_joined(decided.decisions))


def _base_joined(spans: Sequence[Span]) -> tuple[Span, ...]:
    joined: list[Span] = []
    for span in spans:
        if joined and joined[-1][1:4] == (span.start, Voice.BASE, span.by) and not span.voice:
            span = joined.pop()._replace(end=span.end)
        joined.append(span)
    return tuple(joined)


def _with_ranges(document: Document, ranges: Sequence[Range], voice: Voice) -> Document:
    ranges = _with_words(document, ranges)
    if not ranges:
        return document
    if voice is Voice.BASE:
        spared = [sign[:2] for sign in document.signs if sign.kind in _NEITHER_VOICE]
        rest, reached = [], 0
        for start, end in [*sorted([*ranges, *spared]), (len(document.text), 0)]:
            rest.append((reached, start))
            reached = max(reached, end)
        ranges = _with_words(document, rest)
    return document.labelled(ranges)


def _with_words(document: Document, ranges: Sequence[Range]) -> list[Range]:
    text, signs = document.text, document.signs
    return [trimmed(text, *part) for part in ranges if first_word(text, signs, *part) is not None]
