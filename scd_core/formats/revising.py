"""Carrying an editor's work on a document over to a changed version of its text."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from scd_core.text.document import Document
from scd_core.text.editing import Edit, apply_edits, excerpt, in_source, overlapping, trimmed
from scd_core.text.layers import SignKind
from scd_core.text.signs import first_word, merged
from scd_core.text.spans import By, Range, Span, lay_over, within

_UNIT = regex.compile(r"(?:\p{Han}|[\p{L}\p{M}\p{N}]+|\S|^)\s*")
_FROM_CONVENTIONS = (SignKind.MARK, SignKind.SEPARATOR, SignKind.POEM)


class Change(NamedTuple):
    old: Range
    new: Range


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


def differences(old: str, new: str) -> list[Change]:
    """Word by word, so that a moved boundary never lands in the wrong word."""
    if old == new:
        return []
    before, after = _UNIT.findall(old), _UNIT.findall(new)
    here, there = ([0, *accumulate(map(len, units))] for units in (before, after))
    changes: list[Change] = []
    is_open = False
    for step in Levenshtein.opcodes(_keys(before), _keys(after), score_hint=32):
        first, last, start, end = step.src_start, step.src_end, step.dest_start, step.dest_end
        if step.tag == "equal":
            changes += [
                Change((here[i], here[i + 1]), (there[j], there[j + 1]))
                for i, j in zip(range(first, last), range(start, end), strict=True)
                if before[i] != after[j]
            ]
        else:
            origin = changes.pop() if is_open else Change((here[first], 0), (there[start], 0))
            changes.append(Change((origin.old[0], here[last]), (origin.new[0], there[end])))
        is_open = step.tag != "equal"
    return changes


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


def _keys(units: list[str]) -> list[str]:
    return [unicodedata.normalize("NFC", unit.rstrip()) for unit in units]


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
        keys = _keys([was, now])
        is_one_word = len(was.split()) == len(now.split()) == 1 and max(map(len, keys)) < 30
        if not (is_one_word or Levenshtein.normalized_similarity(*keys, score_cutoff=0.6)):
            edits.append(Edit(start, end, now))
            fresh.append(Span(first, last, by=By.MODEL))
            continue
        for step in _letter_changes(was, now):
            edits.append(Edit(start + step.old[0], start + step.old[1], now[slice(*step.new)]))
            if step.new[1] - step.new[0] > 12 + step.old[1] - step.old[0]:
                fresh.append(Span(first + step.new[0], first + step.new[1], by=By.MODEL))
    carried = apply_edits(old, edits)
    unread = [span for span in fresh if first_word(text, (), span.start, span.end) is not None]
    decisions = (span for span in lay_over(carried.decisions, unread) if span.by is not By.MODEL)
    return replace(carried, decisions=tuple(decisions))


def _letter_changes(was: str, now: str) -> list[Change]:
    same = Levenshtein.opcodes(was, now).as_matching_blocks()
    ends = [(0, 0), *((block.a + block.size, block.b + block.size) for block in same)]
    changes = (
        Change((a, block.a), (b, block.b)) for (a, b), block in zip(ends, same, strict=False)
    )
    return [
        change
        for change in changes
        if change.old[0] < change.old[1] or change.new[0] < change.new[1]
    ]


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
