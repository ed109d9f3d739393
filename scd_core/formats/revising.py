"""Carrying an editor's work on a document over to a changed version of its text."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from scd_core.formats.differences import Change, compared, differences, letter_changes
from scd_core.text.document import Document
from scd_core.text.editing import Edit, apply_edits, excerpt, in_source
from scd_core.text.layers import SignKind
from scd_core.text.signs import first_word, merged
from scd_core.text.spans import By, Span, lay_over, overlapping, trimmed, within

_FROM_CONVENTIONS = (SignKind.MARK, SignKind.SEPARATOR, SignKind.POEM)


class Revision(NamedTuple):
    document: Document
    changes: list[Change]
    """From the old text to the document's."""
    conflicts: int
    """Places where the file marks another voice than the editor chose."""


def revised(old: Document, new: Document, is_same_file: bool, file_wins: bool = False) -> Revision:
    """The new text, with the old document's decisions and corrections. New words are undecided."""
    new = apply_edits(new, _corrections(old, new))
    changes = differences(old.text, new.text)
    carried = _carried(old, new.text, changes)
    decisions, conflicts = _decisions(carried, new.decisions, file_wins)
    marks = [] if new.decisions else [s for s in carried.signs if s.kind in _FROM_CONVENTIONS]
    quotes_poem = any(sign.kind is SignKind.POEM for sign in new.signs)
    document = replace(
        carried,
        title=(is_same_file and new.title) or old.title,
        base=(new.base or old.base) if file_wins or quotes_poem else (old.base or new.base),
        decisions=decisions,
        suggestions=carried.suggestions or new.suggestions,
        signs=merged(marks, new.signs) if is_same_file else merged(carried.signs, new.signs),
        notes=(is_same_file and new.notes) or carried.notes or new.notes,
        sentences=carried.sentences or new.sentences,
        topics=carried.topics or new.topics,
        word_splits=carried.word_splits or new.word_splits,
        source=new.source if is_same_file else carried.source,
        metadata={**old.metadata, **new.metadata},
    )
    return Revision(document, changes, conflicts)


def retyped(document: Document, text: str) -> Document:
    """With its layers carried over to another text."""
    return _carried(document, text, differences(document.text, text))


def cut_like(whole: Document, parts: Sequence[Document]) -> list[Document]:
    """The document in as many pieces, cut where the parts' texts begin in it."""
    changes = differences("\n".join(part.text for part in parts), whole.text)
    old_starts = [change.old[0] for change in changes]

    def moved(offset: int) -> int:
        if not (count := bisect_left(old_starts, offset)):
            return offset
        old, new = changes[count - 1]
        return new[1] + max(offset - old[1], 0)

    starts = accumulate(len(part.text) + 1 for part in parts[:-1])
    edges = [0, *(min(moved(start), len(whole.text)) for start in starts), len(whole.text)]
    return [excerpt(whole, *trimmed(whole.text, *edge)) for edge in pairwise(edges)]


def _corrections(old: Document, new: Document) -> Iterator[Edit]:
    """What the editor corrected in Urai, where the file still has a reading of the old length."""
    anchors = old.source.anchors if old.source else ()
    gaps = [(one.end - 1, other.start + 1) for one, other in pairwise(anchors)]
    for change in differences(old.text, new.text) if gaps else ():
        (start, end), (first, last) = change
        if overlapping(gaps, start, max(end, start + 1)):
            shortest = in_source(anchors, end) - in_source(anchors, start, late=True)
            longest = in_source(anchors, end, late=True) - in_source(anchors, start)
            if shortest <= last - first <= longest:
                yield Edit(first, last, old.text[start:end])


def _carried(old: Document, text: str, changes: Sequence[Change]) -> Document:
    edits: list[Edit] = []
    fresh: list[Span] = []
    for (start, end), (first, last) in changes:
        was, now = old.text[start:end], text[first:last]
        keys = compared([was, now])
        is_one_word = len(was.split()) == len(now.split()) == 1 and max(map(len, keys)) < 30
        if not (is_one_word or Levenshtein.normalized_similarity(*keys, score_cutoff=0.6)):
            edits.append(Edit(start, end, now))
            fresh.append(Span(first, last, by=By.MODEL))
            continue
        for step in letter_changes(was, now):
            edits.append(Edit(start + step.old[0], start + step.old[1], now[slice(*step.new)]))
            if step.new[1] - step.new[0] > 12 + step.old[1] - step.old[0]:
                fresh.append(Span(first + step.new[0], first + step.new[1], by=By.MODEL))
    carried = apply_edits(old, edits)
    unread = [span for span in fresh if first_word(text, (), span.start, span.end) is not None]
    decisions = (span for span in lay_over(carried.decisions, unread) if span.by is not By.MODEL)
    return replace(carried, decisions=tuple(decisions))


def _decisions(
    carried: Document, marked: Sequence[Span], file_wins: bool
) -> tuple[tuple[Span, ...], int]:
    """The file's marks replace older marks of a file, but the editor's only if that is asked."""
    news, overruling, conflicts = [], [], 0
    for span in marked:
        known = within(carried.decisions, span.start, span.end)
        agreed = sum(part.end - part.start for part in known if part.voice is span.voice)
        if agreed == span.end - span.start:
            continue
        news.append(span)
        overruling += [part for part in known if part.by is By.EDITOR]
        conflicts += sum(
            part.by is By.EDITOR
            and part.voice is not span.voice
            and first_word(carried.text, carried.signs, part.start, part.end) is not None
            for part in known
        )
    return lay_over(lay_over(carried.decisions, news), [] if file_wins else overruling), conflicts
