"""Documents as arrays of word numbers, with every SCD tied to its place in the base text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from scd_core.arrays import Ints
from scd_core.scd.vocabulary import LEFT_OUT, Vocabulary, WordKeys
from scd_core.text.document import Document
from scd_core.text.spans import Voice
from scd_core.text.tokens import UNDECIDED, Tokens, words


class Scd(NamedTuple):
    """A piece of commentary as it was first met, and the base word that it was tied to there."""

    text: str
    word: str
    document: str


@dataclass(frozen=True)
class Corpus:
    """Only what a person has decided counts. Words are numbered through all documents."""

    vocabulary: Vocabulary
    words: Ints
    voices: Ints
    bounds: Ints
    """Where each document starts, and the last one ends."""
    scds: list[Scd]
    """Equal ones stand once."""
    places: Ints
    """For each occurrence of an SCD, in order, the base word in the middle of its window."""
    rows: Ints
    """For each occurrence, which of `scds` it is."""
    note_words: Ints

    @classmethod
    def read(cls, documents: Sequence[Document], keys_of: WordKeys) -> Self:
        """Documents with neither decisions nor notes are passed over."""
        documents = [each for each in map(_as_read, documents) if each.decisions or each.notes]
        vocabulary = Vocabulary(keys_of)
        tokens = [words(document.text, document.signs) for document in documents]
        bounds = np.cumsum([0, *map(len, tokens)])
        numbers = vocabulary.learn([*chain.from_iterable(each.forms for each in tokens)])
        notes = [words(note.text).forms for document in documents for note in document.notes]
        note_words = vocabulary.learn([*chain.from_iterable(notes)])
        note_keys = iter(np.split(note_words, np.cumsum([len(note) for note in notes], dtype=int)))

        voices = np.empty(len(numbers), np.int64)
        row_of: dict[bytes, int] = {}
        scds: list[Scd] = []
        located = []
        for document, own, first, stop in zip(documents, tokens, bounds, bounds[1:], strict=False):
            voices[first:stop] = own.voices(document.decisions)
            for place, key, text in _located(
                document, own, numbers[first:stop], voices[first:stop], note_keys
            ):
                row = row_of.setdefault(key.tobytes(), len(scds))
                if row == len(scds):
                    scds.append(Scd(text, own.forms[place], document.id))
                located.append((first + place, row))
        places, rows = np.array(sorted(located), np.int64).reshape(-1, 2).T
        return cls(vocabulary, numbers, voices, bounds, scds, places, rows, note_words)

    def base_text(self) -> tuple[Ints, Ints]:
        """The places of the base words, and bounds among them that no window may cross.

        A window reaches over commentary, but not over unread text or into another document.
        """
        base = np.flatnonzero((self.voices == Voice.BASE) & (self.words != LEFT_OUT))
        breaks = np.concatenate([self.bounds, np.flatnonzero(self.voices == UNDECIDED)])
        return base, np.unique(np.searchsorted(base, breaks))


def _as_read(document: Document) -> Document:
    """With only what a person has read. Notes on an undecided text make it base text."""
    notes = tuple(note for note in document.notes if note.by.has_read_it)
    decisions = tuple(span for span in document.decisions if span.by.has_read_it)
    read = replace(document, notes=notes, decisions=decisions)
    return read.labelled([]) if notes and not decisions else read


def _located(
    document: Document, tokens: Tokens, numbers: Ints, voices: Ints, note_keys: Iterator[Ints]
) -> Iterator[tuple[int, Ints, str]]:
    """The place, word numbers and text of each SCD that has a base word before it."""
    spans = [
        span
        for span in document.decisions
        if span.voice is Voice.COMMENTARY
        if span.lemma is None or span.lemma[0] < span.lemma[1]
    ]
    middles = (tokens.starts + tokens.ends) // 2
    edges = np.searchsorted(middles, [span[:2] for span in spans]).tolist()
    keys = [numbers[first:stop] for first, stop in edges]
    keys += [next(note_keys) for _ in document.notes]
    texts = [document.text[span.start : span.end] for span in spans]
    texts += [note.text for note in document.notes]
    offsets = [span.lemma[1] if span.lemma else span.start for span in spans]
    offsets += [note.end for note in document.notes]

    candidates = np.flatnonzero((voices != Voice.COMMENTARY) & (numbers != LEFT_OUT))
    befores = np.searchsorted(tokens.starts[candidates], offsets).tolist()
    for before, key, text in zip(befores, keys, texts, strict=True):
        if before and len(key) and voices[candidates[before - 1]] == Voice.BASE:
            yield int(candidates[before - 1]), key, text.strip()
