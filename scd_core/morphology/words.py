"""The words of a document, each tied to its place: the editor's splits laid over the splitter's."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from scd_core.errors import UraiError
from scd_core.morphology.runs import Run, run_of, runs
from scd_core.morphology.sounds import (
    bare_sounds,
    has_tamil_letters,
    in_indian_script,
    is_tamil,
    readable,
    written,
)
from scd_core.morphology.splitter import Example, Splitter
from scd_core.text import tokens as cutting
from scd_core.text.document import Document
from scd_core.text.layers import WordSplit
from scd_core.text.spans import Range, Voice
from scd_core.text.tokens import Tokens


class Word(NamedTuple):
    form: str
    """With sandhi undone, in the script of the text."""
    start: int
    end: int
    """Its letters in the text. A letter that two words share lies in both."""
    is_tamil: bool = True
    is_decided: bool = False
    """The editor gave or confirmed this split."""
    chosen: str = ""
    """The label of the analysis that the editor chose here."""


def find_words(
    passages: Sequence[tuple[Document, Sequence[Range]]], splitter: Splitter
) -> list[list[Word]]:
    """For each document, in text order, the words of the written words that touch its ranges."""
    plans = [_plan(*passage) for passage in passages]
    pieces = iter(splitter.split([run for _, unsplit in plans for run in unsplit]))
    for found, unsplit in plans:
        for run in unsplit:
            script = in_indian_script(run.written[0][2])
            found += (
                Word(written(word, script), *run.place(*place)) for word, *place in next(pieces)
            )
    return [sorted(found, key=attrgetter("start")) for found, _ in plans]


def find_all_words(documents: Sequence[Document], splitter: Splitter) -> list[list[Word]]:
    return find_words([(each, [(0, len(each.text))]) for each in documents], splitter)


def find_base_words(documents: Sequence[Document], splitter: Splitter) -> list[list[Word]]:
    found = find_words([(each, _base(each)) for each in documents], splitter)
    return list(map(base_words, documents, found))


def base_words(document: Document, words: list[Word]) -> list[Word]:
    """A voice may change inside a written word."""
    edges = [edge for each in _base(document) for edge in each]
    return [word for word in words if bisect_right(edges, (word.start + word.end - 1) // 2) % 2]


def _base(document: Document) -> list[Range]:
    return [span[:2] for span in document.voices() if span.voice is Voice.BASE]


def _plan(document: Document, ranges: Sequence[Range]) -> tuple[list[Word], list[Run]]:
    """The words that need no splitter, and the runs that do."""
    tokens, tamil = cutting.words(document.text, document.signs), is_tamil(document.text)
    wanted = np.zeros(len(tokens), bool)
    for start, end in ranges:
        wanted[slice(*_touching(tokens, start, end))] = True
    found: list[Word] = []
    for split in document.word_splits:
        first, last = _touching(tokens, split.start, split.end)
        if wanted[first:last].any():
            found += _decided(split, run_of(tokens, range(first, last)), tamil)
            wanted[first:last] = False
    unsplit: list[Run] = []
    for first, last, can_read in _stretches(document, tokens, wanted.tolist()):
        if can_read:
            unsplit += runs(tokens, first, last)
        else:
            as_written = run_of(tokens, range(first, last)).written
            found += (Word(form, start, end, False) for start, end, form in as_written)
    return found, unsplit


def examples(document: Document) -> Iterator[Example]:
    """What the splitter can learn from the editor's splits."""
    if not document.word_splits:
        return
    tokens = cutting.words(document.text, document.signs)
    words: list[Word] = []
    wanted = [False] * len(tokens)
    for split in document.word_splits:
        first, last = _touching(tokens, split.start, split.end)
        if first < last and split.words:
            words += _decided(split, run_of(tokens, range(first, last)), True)
            wanted[first:last] = [True] * (last - first)
    starts = [word.start for word in words]
    for first, last, can_read in _stretches(document, tokens, wanted):
        for run in runs(tokens, first, last) if can_read else ():
            inside = words[
                bisect_left(starts, run.written[0][0]) : bisect_left(starts, run.written[-1][1])
            ]
            if spelled := tuple(
                filter(has_tamil_letters, (bare_sounds(word.form) for word in inside))
            ):
                yield Example(run, spelled)


def stretch_of(
    document: Document, words: Sequence[Word], start: int, end: int
) -> tuple[WordSplit, list[Word]]:
    """The least run of whole written words, around a range, that none of `words` reaches out of."""
    tokens = cutting.words(document.text, document.signs)
    wholes = [
        *zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True),
        *(word[1:3] for word in words),
    ]
    wholes += [split[:2] for split in document.word_splits]
    while touched := [(low, high) for low, high in wholes if low < end and start < high]:
        wider = min(low for low, _ in touched), max(high for _, high in touched)
        if wider == (start, end):
            break
        start, end = wider
    inside = [word for word in words if word.start < end and start < word.end]
    labels = tuple(word.chosen for word in inside)
    return WordSplit(start, end, tuple(word.form for word in inside), labels * any(labels)), inside


def with_choice(split: WordSplit, number: int, label: str) -> WordSplit:
    labels = list(split.analyses or [""] * len(split.words))
    labels[number] = label
    return split._replace(analyses=tuple(labels))


def with_split(document: Document, split: WordSplit) -> Document:
    """With this split in the place of those that it overlaps; with no words, of none."""
    if not 0 <= split.start < split.end <= len(document.text):
        raise UraiError(f"{document.id}: there is no text from {split.start} to {split.end}.")
    kept = [old for old in document.word_splits if old.end <= split.start or split.end <= old.start]
    return replace(document, word_splits=tuple(sorted([*kept, *([split] if split.words else [])])))


def _touching(tokens: Tokens, start: int, end: int) -> Range:
    return bisect_right(tokens.ends, start), bisect_left(tokens.starts, end)


def _stretches(
    document: Document, tokens: Tokens, wanted: list[bool]
) -> Iterator[tuple[int, int, bool]]:
    """The wanted tokens, cut at each change of voice, of script, and of being readable."""
    tamil = readable(tokens.forms, document.text)
    scripts = map(in_indian_script, tokens.forms)
    # A letter that two voices share, or a voice that changes inside a written word, is no cut.
    changes = [span.start for span in document.voices()[1:]]
    cuts = [
        first
        for at in changes
        if (first := bisect_left(tokens.starts, at)) == bisect_right(tokens.ends, at)
    ]
    passages = np.searchsorted(cuts, np.arange(len(tokens)), side="right").tolist()
    first = 0
    for (want, can_read, *_), group in groupby(zip(wanted, tamil, scripts, passages, strict=True)):
        last = first + len(list(group))
        if want:
            yield first, last, can_read
        first = last


def _decided(split: WordSplit, run: Run, tamil: bool) -> Iterator[Word]:
    spelled = [bare_sounds(word) for word in split.words]
    labels = split.analyses or [""] * len(spelled)
    for form, sounds, place, label in zip(
        split.words, spelled, run.align(spelled), labels, strict=True
    ):
        yield Word(form, *run.place(*place), tamil and has_tamil_letters(sounds), True, label)
