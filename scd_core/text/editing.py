"""Changing or cutting a text so that every layer follows."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple, TypeVar

from scd_core.errors import UraiError
from scd_core.text.document import Document
from scd_core.text.layers import WORDED, Anchor, Note, Sign, WordSplit
from scd_core.text.letters import snap_to_letters
from scd_core.text.spans import Range, Span, overlapping, within

Item = TypeVar("Item", Span, Sign, Note, WordSplit, Anchor)
Move = Callable[[int], int]


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


def edit_text(document: Document, start: int, end: int, replacement: str) -> Document:
    """Replace a range. New text takes the voice of what it replaces, or of the word it joins."""
    if not 0 <= start <= end <= len(document.text):
        raise UraiError(f"{document.id}: {start} to {end} is not a range of the text")
    return apply_edits(document, [Edit(start, end, replacement)])


def apply_edits(document: Document, edits: Iterable[Edit]) -> Document:
    """Make sorted edits that do not overlap, in one pass."""
    old = document.text
    changes = [edit for edit in edits if old[edit.start : edit.end] != edit.replacement]
    if not changes:
        return document
    kept, pieces, reached, length = [], [], 0, 0
    for start, end, replacement in [*changes, Edit(len(old), len(old), "")]:
        kept.append(Anchor(reached, start, length))
        pieces += [old[reached:start], replacement]
        length += start - reached + len(replacement)
        reached = end
    text = "".join(pieces)
    move = _mover(kept, text)
    source = document.source
    return replace(
        document,
        text=text,
        decisions=_moved_spans(document.decisions, move),
        suggestions=_moved_spans(document.suggestions, move),
        signs=_moved_signs(document.signs, kept, move),
        notes=tuple(_moved(note, move) for note in document.notes),
        sentences=document.sentences.moved(move).within(0, len(text)),
        topics=document.topics.moved(move).within(0, len(text)),
        word_splits=tuple(_untouched(document.word_splits, kept)),
        source=source and source._replace(anchors=_surviving(source.anchors, kept)),
    )


def excerpt(document: Document, start: int, end: int) -> Document:
    """The part from `start` to `end` with its share of every layer. The id and title stay."""

    def move(offset: int) -> int:
        return min(max(offset, start), end) - start

    notes = [note for note in document.notes if _lies_in(note, start, end)]
    splits = overlapping(document.word_splits, start, end)
    source = document.source
    return replace(
        document,
        text=document.text[start:end],
        decisions=_moved_spans(within(document.decisions, start, end), move),
        suggestions=_moved_spans(within(document.suggestions, start, end), move),
        signs=tuple(_moved(sign, move) for sign in overlapping(document.signs, start, end)),
        notes=tuple(_moved(note, move) for note in notes),
        sentences=document.sentences.within(start, end),
        topics=document.topics.within(start, end),
        word_splits=tuple(_moved(s, move) for s in splits if start <= s.start and s.end <= end),
        source=source and source._replace(anchors=_anchors_within(source.anchors, start, end)),
    )


def in_source(anchors: Sequence[Anchor], offset: int, late: bool = False) -> int:
    """Where an offset lies in the source's text: with `late`, after anything deleted there."""
    find = bisect_right if late else bisect_left
    anchor = anchors[min(find(anchors, offset, key=itemgetter(1)), len(anchors) - 1)]
    return anchor.offset + max(offset - anchor.start, 0)


def _lies_in(note: Note, start: int, end: int) -> bool:
    """A note on an empty range belongs to the text before it."""
    anchor = min(note.start + 1, note.end)
    return start < anchor <= end or anchor == start == 0


def _mover(kept: Sequence[Anchor], text: str) -> Move:
    """Where a boundary of the old text falls in the new. `kept` maps what no edit touched."""
    ends = [piece.end for piece in kept]

    def move(offset: int) -> int:
        index = bisect_left(ends, offset)
        piece = kept[index]
        moved = piece.offset + max(offset - piece.start, 0)
        if index + 1 < len(kept) and kept[index + 1].start == offset:
            joins_what_follows = moved == 0 or text[moved - 1].isspace()
            if not joins_what_follows or kept[index + 1].offset == len(text):
                moved = kept[index + 1].offset
        return snap_to_letters(text, moved, moved)[1] if offset else 0

    return move


def _moved(item: Item, move: Move) -> Item:
    return item._replace(start=move(item.start), end=move(item.end))


def _moved_spans(layer: Iterable[Span], move: Move) -> tuple[Span, ...]:
    def moved_lemma(lemma: Range | None) -> Range | None:
        return lemma and (move(lemma[0]), move(lemma[1]))

    spans = (
        span._replace(start=move(span.start), end=move(span.end), lemma=moved_lemma(span.lemma))
        for span in layer
    )
    return tuple(span for span in spans if span.start < span.end)


def _moved_signs(signs: Sequence[Sign], kept: Sequence[Anchor], move: Move) -> tuple[Sign, ...]:
    worded = (_moved(sign, move) for sign in signs if sign.kind in WORDED)
    others = _untouched((sign for sign in signs if sign.kind not in WORDED), kept)
    return tuple(sorted([*others, *(sign for sign in worded if sign.start < sign.end)]))


def _untouched(layer: Iterable[Item], kept: Sequence[Anchor]) -> Iterable[Item]:
    """A sign or a word split describes exact letters, so an edit inside it ends it."""
    for item in layer:
        piece = kept[bisect_right(kept, item.start, key=itemgetter(0)) - 1]
        if item.end <= piece.end:
            shift = piece.offset - piece.start
            yield item._replace(start=item.start + shift, end=item.end + shift)


def _surviving(anchors: Sequence[Anchor], kept: Sequence[Anchor]) -> tuple[Anchor, ...]:
    parts = []
    for anchor in anchors:
        for piece in overlapping(kept, anchor.start - 1, anchor.end + 1):
            start, end = max(anchor.start, piece.start), min(anchor.end, piece.end)
            shift = piece.offset - piece.start
            parts.append(Anchor(start + shift, end + shift, anchor.offset + start - anchor.start))
    return tuple(parts)


def _anchors_within(anchors: Sequence[Anchor], start: int, end: int) -> tuple[Anchor, ...]:
    if not anchors:
        return ()

    inside = [
        Anchor(max(a.start - start, 0), min(a.end, end) - start, a.offset + max(start - a.start, 0))
        for a in overlapping(anchors, start, end)
    ]
    if not inside or inside[0].start > 0:
        inside.insert(0, Anchor(0, 0, in_source(anchors, start)))
    if inside[-1].end < end - start:
        inside.append(Anchor(end - start, end - start, in_source(anchors, end)))
    return tuple(inside)
