"""The units of all documents in one sequence, and the terms that each holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from scd_core.arrays import Ints
from scd_core.segmentation.held import held_cuts
from scd_core.text.document import Document
from scd_core.text.keys import sound_keys
from scd_core.text.tokens import words

LONGEST = 256
"""Units further apart are not compared, which keeps the work in step with the text's length."""
MANY_SECTIONS = 20
"""A document with so many shows by itself which words are common and how long sections are."""

_MOST_UNITS = 100_000
_FEWEST_DECIDED = 3
_GRAM, _ROOT, _OPENING = 5, 3, 2


@dataclass(frozen=True)
class Collection:
    offsets: Ints
    """Of each unit in its document."""
    bounds: Ints
    """The first unit of each document, and the number of units."""
    held: Ints
    """What a person has decided before each unit. A document's first unit counts as a cut."""
    terms: Any
    """Sparse by columns, (units, terms): 1 where the unit holds the term."""
    terms_per_word: float
    openings: Ints
    """(units, 2): codes of the first words, from 1; 0 where there is none."""

    @classmethod
    def of(cls, documents: Sequence[Document], unit_starts: list[list[int]]) -> "Collection":
        starts = _thinned(unit_starts, documents)
        bounds = np.cumsum([0, *map(len, starts)])
        held = np.concatenate(
            [held_cuts(document.topics, at) for document, at in zip(documents, starts, strict=True)]
        )
        held[bounds[:-1]] = 1
        keys, codes, sizes = _words_by_unit(documents, starts)
        edges = np.concatenate([[0], sizes.cumsum()])
        openings = _openings(keys, codes, edges)
        in_unit = _presence(codes, edges, len(keys))
        terms = (in_unit @ _terms_of(keys)).sign().tocsc()
        per_word = max(terms.nnz, 1) / max(in_unit.nnz, 1)
        return cls(np.concatenate(starts), bounds, held, terms, per_word, openings)

    def __len__(self) -> int:
        return len(self.offsets)

    @property
    def documents(self) -> list[slice]:
        return [slice(*pair) for pair in pairwise(self.bounds.tolist())]

    @property
    def width(self) -> int:
        """The length of the longest segment that is weighed."""
        return min(LONGEST, int(np.diff(self.bounds).max()))

    @property
    def places(self) -> Ints:
        """How many units of its document precede each unit."""
        return np.arange(len(self)) - np.repeat(self.bounds[:-1], np.diff(self.bounds))

    @property
    def owners(self) -> Ints:
        """The document of each unit."""
        return np.repeat(np.arange(len(self.bounds) - 1, dtype=np.int32), np.diff(self.bounds))

    @property
    def reach(self) -> Ints:
        """How many units since the last cut that is certain."""
        units = np.arange(len(self))
        reach: Ints = units - np.maximum.accumulate(np.where(self.held == 1, units, 0))
        return reach

    @property
    def decided_lengths(self) -> Ints:
        """Of the sections that a person has read through; none, if they are too few to go by."""
        firsts = np.flatnonzero(self.held == 1)
        lengths = np.diff(firsts, append=len(self))
        read = np.add.reduceat(self.held == 0, firsts) == lengths - 1
        decided: Ints = lengths[read & (lengths > 1)]
        return decided if len(decided) >= _FEWEST_DECIDED else decided[:0]

    @property
    def frequencies(self) -> Ints:
        """The number of units that hold each term."""
        frequencies: Ints = np.diff(self.terms.indptr)
        return frequencies

    @cached_property
    def runs(self) -> Ints:
        """The edges, among all uses of terms, of the uses of one term in one document."""
        begins = np.diff(self.owners[self.terms.indices], prepend=-1, append=-1) != 0
        begins[self.terms.indptr] = True
        return np.flatnonzero(begins)

    @cached_property
    def run_terms(self) -> Ints:
        terms: Ints = self.terms.indptr.searchsorted(self.runs[:-1], side="right") - 1
        return terms

    @property
    def sizes(self) -> Ints:
        """The number of terms in each unit."""
        sizes: Ints = np.bincount(self.terms.indices, minlength=len(self))
        return sizes


def _thinned(starts: list[list[int]], documents: Sequence[Document]) -> list[Ints]:
    """Where there are very many short units, neighbours are weighed as one to bound the memory."""
    step = sum(map(len, starts)) // _MOST_UNITS + 1
    return [
        np.array(sorted({*own[::step], *document.topics.made}))
        for own, document in zip(starts, documents, strict=True)
    ]


def _words_by_unit(
    documents: Sequence[Document], starts: list[Ints]
) -> tuple[list[str], Ints, Ints]:
    """The sound key of each spelling, the spelling of each word, and the words in each unit."""
    spellings: dict[str, int] = {}
    codes: list[int] = []
    sizes = []
    for document, own in zip(documents, starts, strict=True):
        tokens = words(document.text, document.signs)
        forms, offsets = _in_pieces(tokens.forms, tokens.starts)
        codes += [spellings.setdefault(form, len(spellings)) for form in forms]
        sizes.append(np.diff(np.searchsorted(offsets, own), append=len(forms)))
    return sound_keys(list(spellings)), np.array(codes, np.int32), np.concatenate(sizes)


def _in_pieces(forms: list[str], starts: Ints, longest: int = 40) -> tuple[list[str], Ints]:
    """Text without spaces is one word that runs through many units; each must get its share."""
    if max(map(len, forms), default=0) <= longest:
        return forms, starts
    pieces = [
        (form[at : at + longest], start + at)
        for form, start in zip(forms, starts.tolist(), strict=True)
        for at in range(0, len(form), longest)
    ]
    return [piece for piece, _ in pieces], np.array([start for _, start in pieces])


def _terms_of(keys: list[str]) -> Any:
    """(keys, terms). Runs of five sounds and the first three stand in for stems in any language."""
    terms: dict[str, int] = {}
    codes: list[int] = []
    edges = [0]
    for key in keys:
        marked = f" {key}"
        runs = (marked[at : at + _GRAM] for at in range(max(1, len(marked) - _GRAM + 1)))
        codes += [terms.setdefault(run, len(terms)) for run in (marked[: _ROOT + 1], *runs)]
        edges.append(len(codes))
    return _presence(np.array(codes, np.int32), np.array(edges), len(terms))


def _presence(codes: Ints, edges: Ints, columns: int) -> Any:
    shape = (len(edges) - 1, columns)
    matrix = sparse.csr_array((np.ones(len(codes), np.float32), codes, edges), shape, copy=True)
    matrix.sum_duplicates()
    return matrix


def _openings(keys: list[str], codes: Ints, edges: Ints) -> Ints:
    stems: dict[str, int] = {}
    stem_of = np.array([stems.setdefault(key[:_GRAM], len(stems) + 1) for key in keys], np.int64)
    wanted = edges[:-1, None] + np.arange(_OPENING)
    return np.append(stem_of[codes], 0)[np.where(wanted < edges[1:, None], wanted, -1)]
