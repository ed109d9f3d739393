"""What must change in a source file for it to hold the documents' commentary and corrections."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from scd_core.text.document import Document
from scd_core.text.layers import Anchor
from scd_core.text.spans import Range, Span, overlapping


class Patch(NamedTuple):
    """A range of the source's text that is commentary, or corrected, or both."""

    start: int
    end: int
    replacement: str | None
    """None where the text stays."""
    span: Span | None
    """The very same object in all patches of one span."""


def patches(documents: Sequence[Document]) -> list[Patch]:
    return [patch for document in in_source_order(documents) for patch in _patches(document)]


def extent(document: Document) -> Range:
    """The part of the source's text that a document stands for."""
    anchors = _anchors(document)
    return anchors[0].offset, anchors[-1].offset + anchors[-1].end - anchors[-1].start


def in_source_order(documents: Sequence[Document]) -> list[Document]:
    """Where two stand for the same text, as copies do, the first counts."""
    ordered: list[Document] = []
    for document in sorted(documents, key=extent):
        if not ordered or extent(ordered[-1])[1] <= extent(document)[0]:
            ordered.append(document)
    return ordered


def corrected(text: str, changes: Sequence[Patch]) -> str:
    """The source's text as it should read afterwards."""
    return "".join(
        text[start:end] if replacement is None else replacement
        for start, end, replacement, _ in _filled(changes, 0, len(text))
    )


def by_slot(slots: Sequence[tuple[Any, ...]], changes: Sequence[Patch]) -> dict[int, list[Patch]]:
    """For each slot that changes, patches that cover it. Slots start with their ranges of the text.

    A correction goes into the first slot that it touches, and new text into the slot before it.
    """
    touched = defaultdict(list)
    for patch in changes if slots else ():
        first = min(
            bisect_left(slots, patch.start + (patch.start < patch.end), key=itemgetter(1)),
            len(slots) - 1,
        )
        last = max(
            bisect_left(slots, patch.end, key=itemgetter(0)), first + bool(patch.replacement)
        )
        for index in range(first, last):
            low, high = slots[index][:2]
            start, end = (min(max(edge, low), high) for edge in patch[:2])
            replacement = patch.replacement if index == first else patch.replacement and ""
            if start < end or replacement:
                touched[index].append(Patch(start, end, replacement, patch.span))
    return {index: list(_filled(parts, *slots[index][:2])) for index, parts in touched.items()}


def _anchors(document: Document) -> tuple[Anchor, ...]:
    return document.source.anchors if document.source else ()


def _patches(document: Document) -> Iterator[Patch]:
    commentary, anchors = document.commentary(), _anchors(document)
    for anchor, following in zip(anchors, [*anchors[1:], None], strict=True):
        shift = anchor.offset - anchor.start
        for span in overlapping(commentary, anchor.start, anchor.end):
            start, end = max(span.start, anchor.start), min(span.end, anchor.end)
            if start < end:
                yield Patch(start + shift, end + shift, None, span)
        if following:
            old = anchor.end + shift, following.offset
            yield Patch(*old, "", None)
            spans = [
                Patch(max(span.start, anchor.end), min(span.end, following.start), None, span)
                for span in overlapping(commentary, anchor.end, following.start)
            ]
            for start, end, _, voice in _filled(spans, anchor.end, following.start):
                yield Patch(old[1], old[1], document.text[start:end], voice)


def _filled(changes: Sequence[Patch], start: int, end: int) -> Iterator[Patch]:
    """With a patch that changes nothing in each gap."""
    for patch in changes:
        if start < patch.start:
            yield Patch(start, patch.start, None, None)
        yield patch
        start = max(start, patch.end)
    if start < end:
        yield Patch(start, end, None, None)
