"""A corpus as a reference library: what its SCDs say about one more document."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from scd_core.arrays import Floats
from scd_core.scd.corpus import Corpus, Scd
from scd_core.scd.held_out import practice_curve
from scd_core.scd.matrix import ScdMatrix
from scd_core.scd.vocabulary import LEFT_OUT, Vocabulary, WordKeys
from scd_core.scd.windows import normalised
from scd_core.text.document import Document
from scd_core.text.spans import Voice
from scd_core.text.tokens import words

# One shared word in the middle of both windows gives 0.51; one beside the middle, at most 0.35.
_LEAST_SIMILARITY = 0.5
_LEAST_WORDS_TO_JUDGE, _MOST_WORDS_TO_JUDGE = 2_000, 50_000
_LONGEST_RUN = 100
_UNUSUAL_SHARE = 0.01
_MOST_OWN_SHARE = 0.2


class SuggestedGloss(NamedTuple):
    start: int
    end: int
    """The word after which the gloss would stand."""
    scd: Scd
    similarity: float


class SimilarDocument(NamedTuple):
    id: str
    similarity: float


class Familiarity(NamedTuple):
    similarity: float
    """The mean of the document's similarity curve."""
    usual: float
    """The same for the corpus's own text, held out."""
    is_unlike: bool


class Library:
    """The matrix holds only reviewed commentary and notes. A document never finds its own."""

    def __init__(self, documents: Sequence[Document], keys_of: WordKeys, window: int) -> None:
        self._documents, self._keys_of = documents, keys_of
        self._corpus = Corpus.read(documents, keys_of)
        self.matrix = ScdMatrix.build(self._corpus, window)
        self._scd_counts = Counter(scd.document for scd in self.matrix.scds)

    def suggested_glosses(self, document: Document) -> list[SuggestedGloss]:
        """The most probably suited SCDs at the peaks of the base text's curve, in text order."""
        tokens = words(document.text, document.signs)
        base = np.flatnonzero(tokens.voices(document.voices()) == Voice.BASE)
        [(rows, similarity)] = self.matrix.slide([[tokens.forms[at] for at in base]], document.id)
        return [
            SuggestedGloss(
                int(tokens.starts[base[at]]),
                int(tokens.ends[base[at]]),
                self.matrix.scds[rows[at]],
                float(similarity[at]),
            )
            for at in _peaks(similarity)
        ]

    def similar(self, document: Document, most: int = 5) -> list[SimilarDocument]:
        """By the cosine of the words of their SCDs, rare words counting more."""
        vocabulary, rarity, profiles = self._profiles
        numbers = vocabulary.look_up(self._scd_words([document])[0])
        own = np.log1p(np.bincount(numbers[numbers != LEFT_OUT], minlength=len(rarity)))
        own *= np.pad(rarity, (0, len(own) - len(rarity)), constant_values=rarity.max(initial=1))
        cosines = profiles @ own[: len(rarity)] / max(np.linalg.norm(own), 1e-12)
        found = [
            SimilarDocument(self._documents[at].id, float(cosines[at]))
            for at in np.argsort(-cosines, kind="stable")[: most + 1]
        ]
        return [each for each in found if each.id != document.id and each.similarity > 0][:most]

    def familiarity(self, document: Document) -> Familiarity | None:
        """Unlike, if under 1 in 100 of the corpus's passages of its length match as poorly.

        None while too little is reviewed to tell, and for a document that has no words or is
        itself much of the corpus.
        """
        forms, usual = words(document.text, document.signs).forms, self._usual_curve
        is_corpus = self._scd_counts[document.id] > _MOST_OWN_SHARE * len(self.matrix.scds)
        if not forms or is_corpus or len(usual) < _LEAST_WORDS_TO_JUDGE:
            return None
        own = float(self.matrix.slide([forms], document.id)[0].similarity.mean())
        run = min(len(forms), _LONGEST_RUN)
        passages = np.convolve(usual, np.full(run, 1 / run), "valid")
        is_unlike = own < np.quantile(passages, _UNUSUAL_SHARE)
        return Familiarity(own, float(usual.mean()), bool(is_unlike))

    @cached_property
    def _usual_curve(self) -> Floats:
        return practice_curve(self._corpus, self.matrix.window, most_words=_MOST_WORDS_TO_JUDGE)[0]

    @cached_property
    def _profiles(self) -> tuple[Vocabulary, Floats, csr_array]:
        """The words of all documents' SCDs, the rarity of each, and a unit row a document."""
        vocabulary, texts = Vocabulary(self._keys_of), self._scd_words(self._documents)
        numbers = vocabulary.learn([*chain.from_iterable(texts)])
        rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
        kept = numbers != LEFT_OUT
        shape = (len(texts), len(vocabulary))
        counts = csr_array((np.ones(kept.sum()), (rows[kept], numbers[kept])), shape)
        rarity = np.log((len(texts) + 1) / np.bincount(counts.indices, minlength=len(vocabulary)))
        counts.data = np.log1p(counts.data) * rarity[counts.indices]
        return vocabulary, rarity, normalised(counts, 2)

    def _scd_words(self, documents: Sequence[Document]) -> list[list[str]]:
        """Of each document's commentary and notes or, if it has none, of its suggested glosses."""
        tokens = [words(document.text, document.signs) for document in documents]
        found = [
            [
                *compress(own.forms, own.voices(document.voices()) == Voice.COMMENTARY),
                *chain.from_iterable(words(note.text).forms for note in document.notes),
            ]
            for document, own in zip(documents, tokens, strict=True)
        ]
        bare = [at for at, forms in enumerate(found) if not forms]
        curves = self.matrix.slide([tokens[at].forms for at in bare])
        for at, (rows, similarity) in zip(bare, curves, strict=True):
            glosses = (self.matrix.scds[row].text for row in rows[_peaks(similarity)])
            found[at] = words(" ".join(glosses)).forms
        return found


def _peaks(similarity: Floats) -> list[int]:
    padded = np.pad(similarity, 1)
    highest = (similarity > padded[:-2]) & (similarity >= padded[2:])
    peaks: list[int] = np.flatnonzero(highest & (similarity >= _LEAST_SIMILARITY)).tolist()
    return peaks
