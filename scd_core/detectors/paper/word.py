"""The paper's word-based baseline: each word's voice is drawn by how often it had that voice."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar, Self

import numpy as np

from scd_core.arrays import Floats
from scd_core.detectors.paper.lattices import settled_lattice
from scd_core.detectors.paper.settings import PAPER_SETTINGS, PaperSettings
from scd_core.detectors.paper.similarity import read_corpus
from scd_core.detectors.protocol import FINDING, Lattice, Parts
from scd_core.progress import Progress, quiet
from scd_core.scd.vocabulary import LEFT_OUT, Vocabulary
from scd_core.text.document import Document
from scd_core.text.spans import Voice
from scd_core.text.tokens import words


@dataclass(frozen=True)
class WordDetector:
    method: ClassVar[str] = "word"
    vocabulary: Vocabulary
    shares: Floats
    """Of each word's occurrences, those in commentary."""
    settings: PaperSettings

    @classmethod
    def fit(
        cls,
        documents: Sequence[Document],
        progress: Progress = quiet,
        settings: PaperSettings = PAPER_SETTINGS,
    ) -> Self:
        progress(0, "Counting words")
        corpus = read_corpus(documents, settings)
        in_base = corpus.words[corpus.voices == Voice.BASE]
        in_scds = np.append(corpus.words[corpus.voices == Voice.COMMENTARY], corpus.note_words)
        base, commentary = (
            np.bincount(seen[seen != LEFT_OUT], minlength=len(corpus.vocabulary))
            for seen in (in_base, in_scds)
        )
        total = base + commentary
        shares = np.divide(commentary, total, out=np.full(len(total), 0.5), where=total > 0)
        return cls(corpus.vocabulary, shares, settings)

    def weigh(self, documents: Sequence[Document], progress: Progress = quiet) -> list[Lattice]:
        progress(0, FINDING)
        tokens = [words(document.text, document.signs) for document in documents]
        numbers = self.vocabulary.look_up([*chain.from_iterable(each.forms for each in tokens)])
        # Unknown words land on the even chance at the end.
        shares = np.append(self.shares, 0.5)[np.minimum(numbers, len(self.shares))]
        lattices, first = [], 0
        for own in tokens:
            stop = first + len(own)
            # Seeded by the words, so that a document comes out the same each time.
            chance = np.random.default_rng(zlib.crc32(" ".join(own.forms).encode()))
            drawn = chance.random(len(own)) < shares[first:stop]
            # A stop word goes with the word before it.
            kept = np.maximum.accumulate(np.arange(len(own)) * (numbers[first:stop] != LEFT_OUT))
            lattices.append(settled_lattice(own, drawn[kept], shares[first:stop][kept]))
            first = stop
        return lattices

    def to_parts(self) -> Parts:
        return {
            "vocabulary": self.vocabulary.keys,
            "shares": self.shares,
            "settings": self.settings.to_json(),
        }

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        settings = PaperSettings.from_json(parts["settings"])
        vocabulary = Vocabulary(settings.keys, parts["vocabulary"])
        return cls(vocabulary, parts["shares"].reshape(len(vocabulary)), settings)
