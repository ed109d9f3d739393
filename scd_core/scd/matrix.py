"""The SCD-word matrix (Algorithm 1), and the most probably suited SCDs of a text (Algorithm 2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from scd_core.arrays import Bools, Floats, Ints
from scd_core.scd.corpus import Corpus, Scd
from scd_core.scd.search import NO_MATCH, CosineIndex
from scd_core.scd.vocabulary import LEFT_OUT, Vocabulary, WordKeys
from scd_core.scd.windows import normalised, window_vectors

# Words of windows held at once, which bounds the memory that a long text takes.
_BATCH = 500_000


class Matches(NamedTuple):
    """For each window: the row of its most probably suited SCD or `NO_MATCH`, and the cosine."""

    rows: Ints
    similarity: Floats


@dataclass(frozen=True)
class ScdMatrix:
    vocabulary: Vocabulary
    scds: Sequence[Scd]
    weights: csr_array
    """(SCDs, vocabulary): each row is the distribution of the base words around one SCD."""
    window: int

    @classmethod
    def build(cls, corpus: Corpus, window: int, taught: Bools | None = None) -> Self:
        """From all occurrences of SCDs, or only from those that `taught` picks."""
        picked = slice(None) if taught is None else taught
        base, bounds = corpus.base_text()
        middles, rows = np.searchsorted(base, corpus.places[picked]), corpus.rows[picked]
        columns = len(corpus.vocabulary)
        windows = window_vectors(corpus.words[base], bounds, middles, window, columns).tocoo()
        shape = (len(corpus.scds), columns)
        summed = csr_array((windows.data, (rows[windows.row], windows.col)), shape)
        return cls(corpus.vocabulary, corpus.scds, normalised(summed, 1), window)

    def slide(self, texts: Sequence[Sequence[str]], without: str | None = None) -> list[Matches]:
        """The match of the window around every word of each text.

        `without` names a document whose own SCDs are passed over: it would only find itself.
        """
        words = self.vocabulary.look_up([*chain.from_iterable(texts)])
        bounds = np.cumsum([0, *map(len, texts)])
        rows, similarity = self.slide_numbered(words, bounds, without=without)
        return [Matches(rows[start:end], similarity[start:end]) for start, end in pairwise(bounds)]

    def slide_numbered(
        self, words: Ints, bounds: Ints, places: Ints | None = None, without: str | None = None
    ) -> Matches:
        """`slide` on numbered texts laid end to end, at all their words or only at `places`.

        A word that is left out takes the window of the kept word before it, or else after it.
        """
        places = np.arange(len(words)) if places is None else places
        kept = np.flatnonzero(words != LEFT_OUT)
        kept_bounds = np.searchsorted(kept, bounds)
        text = np.searchsorted(bounds, places, side="right")
        middles = np.maximum(np.searchsorted(kept, places, side="right") - 1, kept_bounds[text - 1])
        has_words = middles < kept_bounds[text]
        matches = Matches(np.full(len(places), NO_MATCH), np.zeros(len(places)))
        matches.rows[has_words], matches.similarity[has_words] = self._match(
            words[kept], kept_bounds, middles[has_words], self.window, without
        )
        return matches

    def tumble(
        self, forms: Sequence[str], size: int | None = None, without: str | None = None
    ) -> tuple[Ints, Matches]:
        """The first word and the match of each window, where windows follow without overlap."""
        size = size or self.window
        words = self.vocabulary.look_up(forms)
        kept = np.flatnonzero(words != LEFT_OUT)
        bounds = np.append(np.arange(0, len(kept), size), len(kept))
        middles = (bounds[:-1] + bounds[1:]) // 2
        return kept[bounds[:-1]], self._match(words[kept], bounds, middles, size, without)

    def _match(
        self, words: Ints, bounds: Ints, middles: Ints, size: int, without: str | None
    ) -> Matches:
        hidden = None if without is None else self._documents == without
        columns = int(words.max(initial=0)) + 1
        found = [
            self._index.nearest(window_vectors(words, bounds, batch, size, columns), hidden)
            for batch in np.array_split(middles, len(middles) * size // _BATCH + 1)
        ]
        return Matches(*map(np.concatenate, zip(*found, strict=True)))

    @cached_property
    def _index(self) -> CosineIndex:
        return CosineIndex(self.weights)

    @cached_property
    def _documents(self) -> np.ndarray[Any, np.dtype[np.object_]]:
        return np.array([scd.document for scd in self.scds], object)

    def to_parts(self) -> dict[str, Any]:
        return {
            "window": self.window,
            "vocabulary": self.vocabulary.keys,
            "scds": [list(scd) for scd in self.scds],
            "weights": self.weights.data,
            "columns": self.weights.indices,
            "row_starts": self.weights.indptr,
        }

    @classmethod
    def from_parts(cls, parts: dict[str, Any], keys_of: WordKeys) -> Self:
        vocabulary = Vocabulary(keys_of, parts["vocabulary"])
        scds = [Scd(*scd) for scd in parts["scds"]]
        arrays = (parts["weights"], parts["columns"], parts["row_starts"])
        weights = csr_array(arrays, (len(scds), len(vocabulary)))
        weights.check_format(full_check=True)
        return cls(vocabulary, scds, weights, parts["window"])
