"""Choosing what the hybrid learns from, and in which manner it will read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from scd_core.alignment.aligner import align, align_tokens
from scd_core.detectors.hybrid.copies import run_together
from scd_core.detectors.hybrid.evidence import FOLDS
from scd_core.detectors.hybrid.passage import Manner, Passage
from scd_core.errors import UraiError
from scd_core.sequence.folds import spread_sample
from scd_core.text.document import Document
from scd_core.text.editing import excerpt
from scd_core.text.layers import Sign, SignKind
from scd_core.text.spans import By, Span, Voice, lay_over
from scd_core.text.style import Style
from scd_core.text.tokens import UNDECIDED, letters, words

# In characters. More teaches little more, and would make retraining slow.
_MOST_TEXT, _LONGEST_LESSON = 2_000_000, 20_000
_LONGEST_PASSAGE = 2000
_SURE = 0.9
# With more changes of voice inside words than this, words are the wrong unit.
_INSIDE_SHARE = 0.05


def choose(documents: Sequence[Document]) -> list[Document]:
    """The documents that can teach, with nothing in them but what teaches.

    What a person has read is among the decisions. Where nobody has read, the confident part of
    an alignment with the known poem is among the suggestions.
    """
    parts = [part for document in documents for part in _parts(_bare(document))]
    read = _sample([part for part in parts if part.decisions], _MOST_TEXT)
    room = _MOST_TEXT - sum(len(part.text) for part in read)
    unread = _sample([part for part in parts if part.base and not part.decisions], room)
    kept = {id(part) for part in [*read, *unread]}
    lessons = [_with_weak_labels(part) for part in parts if id(part) in kept]
    lessons = [lesson for lesson in lessons if lesson.decisions or lesson.suggestions]
    _require_both_voices(lessons)
    return lessons


def manner_of(lessons: Sequence[Document]) -> Manner:
    """The style of most of the text, read by letters if voices often change inside words."""
    sizes = [len(lesson.text) for lesson in lessons]
    tokens = [words(lesson.text, lesson.signs) for lesson in lessons]
    unspaced, leaf = np.average([Style.of(each) for each in tokens], axis=0, weights=sizes) > 0.5
    inside = changes = 0
    for lesson, each in zip(lessons, tokens, strict=True):
        edges = [edge for span in lesson.decisions if span.voice for edge in span[:2]]
        inside += each.count_inside(edges)
        changes += len(edges)
    return Manner(bool(unspaced) or inside > _INSIDE_SHARE * changes, bool(unspaced), bool(leaf))


def passages_of(lessons: Sequence[Document], manner: Manner) -> list[Passage]:
    """One for each lesson that has tokens."""
    passages: list[Passage] = []
    for lesson in lessons:
        tokens = manner.cut(lesson)
        # Labels that came from the poem would only teach the network to copy the poem.
        with_poem = lesson.base and not lesson.suggestions
        alignment = align_tokens(tokens, lesson.base, manner.style) if with_poem else None
        voices = tokens.voices(lay_over(lesson.suggestions, lesson.decisions))
        passages.append(run_together(replace(Passage.of(tokens, alignment), voices=voices), manner))
    return list(filter(len, passages))


def in_folds(passages: Sequence[Passage]) -> list[Passage]:
    """Folds of neighbours, since a new text shares less with the lessons than they do."""
    total = sum(map(len, passages))
    longest = min(_LONGEST_PASSAGE, max(200, total // FOLDS))
    pieces = [p.part(slice(at, at + longest)) for p in passages for at in range(0, len(p), longest)]
    firsts = np.cumsum([0, *map(len, pieces)])
    return [
        replace(piece, folds=np.full(len(piece), first * FOLDS // total))
        for piece, first in zip(pieces, firsts, strict=False)
    ]


def _bare(document: Document) -> Document:
    read = tuple(span for span in document.decisions if span.by.has_read_it)
    return Document(
        document.id, document.text, base=document.base, decisions=read, signs=document.signs
    )


def _parts(document: Document) -> Iterator[Document]:
    start = 0
    while len(document.text) - start > _LONGEST_LESSON:
        end = document.text.find(" ", start + _LONGEST_LESSON // 2, start + _LONGEST_LESSON)
        end = end if end > 0 else start + _LONGEST_LESSON
        yield excerpt(document, start, end)
        start = end
    yield excerpt(document, start, len(document.text)) if start else document


def _sample(documents: list[Document], most: int) -> list[Document]:
    sizes = [len(document.text) for document in documents]
    return [documents[index] for index in spread_sample(sizes, most)] if most > 0 and sizes else []


def _with_weak_labels(lesson: Document) -> Document:
    if lesson.is_reviewed or not lesson.base:
        return lesson
    alignment = align(lesson)
    if not alignment.fits:
        return lesson
    tokens, gloss = alignment.tokens, alignment.cover.gloss
    voices = np.select([gloss > _SURE, gloss < 1 - _SURE], [1, 0], UNDECIDED)
    edges = [0, *np.flatnonzero(np.diff(voices)) + 1, len(voices)]
    spans = [
        Span(int(tokens.starts[first]), int(tokens.ends[stop - 1]), Voice(voices[first]), By.MODEL)
        for first, stop in pairwise(edges)
        if voices[first] != UNDECIDED
    ]
    return replace(lesson, suggestions=tuple(spans))


def _require_both_voices(lessons: Sequence[Document]) -> None:
    missing = {Voice.BASE: "base text", Voice.COMMENTARY: "commentary"}
    for lesson in lessons:
        tokens = letters(lesson.text, lesson.signs)
        for voice in np.unique(tokens.voices(lay_over(lesson.suggestions, lesson.decisions))):
            missing.pop(voice, None)
        if not missing:
            return
    if len(missing) == 2:
        raise UraiError(
            "There is nothing to learn from yet: mark the commentary in a document, "
            "or give a document its known poem."
        )
    raise UraiError(
        f"Nothing is marked as {missing.popitem()[1]} yet, and a model needs to see both voices: "
        "review a document that has both."
    )


def to_json(lesson: Document) -> list[Any]:
    spans = [[span[:4] for span in layer] for layer in (lesson.decisions, lesson.suggestions)]
    return [lesson.text, lesson.base, *spans, lesson.signs]


def from_json(stored: list[Any]) -> Document:
    text, base, *spans, signs = stored
    decisions, suggestions = (
        tuple(Span(start, end, Voice(voice), By(by)) for start, end, voice, by in layer)
        for layer in spans
    )
    marked = tuple(Sign(start, end, SignKind(kind), inside) for start, end, kind, inside in signs)
    return Document("", text, base=base, decisions=decisions, suggestions=suggestions, signs=marked)
