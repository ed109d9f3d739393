"""The two methods that read the similarity curve: the paper's HMM, and a plain threshold."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from scd_core.arrays import Floats
from scd_core.detectors.paper.hmm import Hmm
from scd_core.detectors.paper.lattices import hmm_lattice, threshold_lattice
from scd_core.detectors.paper.settings import PAPER_SETTINGS, PaperSettings
from scd_core.detectors.protocol import FINDING, Lattice, Parts
from scd_core.errors import UraiError
from scd_core.progress import Progress, quiet
from scd_core.scd.corpus import Corpus
from scd_core.scd.held_out import practice_curve
from scd_core.scd.matrix import ScdMatrix
from scd_core.text.document import Document
from scd_core.text.tokens import Tokens, words


def read_corpus(documents: Sequence[Document], settings: PaperSettings) -> Corpus:
    """Raises `UraiError` if the documents hold no SCD."""
    corpus = Corpus.read(documents, settings.keys)
    if not corpus.scds:
        raise UraiError(
            "There is nothing to learn from: the paper's method needs a reviewed passage in which "
            "commentary follows at least one whole word of base text."
        )
    return corpus


@dataclass(frozen=True)
class SimilarityDetector(ABC):
    matrix: ScdMatrix
    settings: PaperSettings

    def weigh(self, documents: Sequence[Document], progress: Progress = quiet) -> list[Lattice]:
        progress(0, FINDING)
        tokens = [words(document.text, document.signs) for document in documents]
        curves = self.matrix.slide([each.forms for each in tokens])
        return list(map(self.lattice, tokens, (curve.similarity for curve in curves)))

    @abstractmethod
    def lattice(self, tokens: Tokens, similarity: Floats) -> Lattice:
        """The evidence in a similarity curve that is already at hand."""

    def to_parts(self) -> Parts:
        return {"matrix": self.matrix.to_parts(), "settings": self.settings.to_json()}


def _shared_parts(parts: Parts) -> tuple[ScdMatrix, PaperSettings]:
    settings = PaperSettings.from_json(parts["settings"])
    return ScdMatrix.from_parts(parts["matrix"], settings.keys), settings


@dataclass(frozen=True)
class ThresholdDetector(SimilarityDetector):
    method: ClassVar[str] = "threshold"

    @classmethod
    def fit(
        cls,
        documents: Sequence[Document],
        progress: Progress = quiet,
        settings: PaperSettings = PAPER_SETTINGS,
    ) -> Self:
        progress(0, "Building the SCD matrix")
        return cls(ScdMatrix.build(read_corpus(documents, settings), settings.window), settings)

    def lattice(self, tokens: Tokens, similarity: Floats) -> Lattice:
        return threshold_lattice(tokens, similarity, self.settings)

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        return cls(*_shared_parts(parts))


@dataclass(frozen=True)
class HmmDetector(SimilarityDetector):
    method: ClassVar[str] = "hmm"
    hmm: Hmm

    @classmethod
    def fit(
        cls,
        documents: Sequence[Document],
        progress: Progress = quiet,
        settings: PaperSettings = PAPER_SETTINGS,
    ) -> Self:
        progress(0, "Building the SCD matrix")
        corpus = read_corpus(documents, settings)
        progress(0.5, "Training the HMM")
        hmm = Hmm.learnt(*practice_curve(corpus, settings.window), settings)
        return cls(ScdMatrix.build(corpus, settings.window), settings, hmm)

    def lattice(self, tokens: Tokens, similarity: Floats) -> Lattice:
        return hmm_lattice(tokens, similarity, self.hmm, self.settings)

    def to_parts(self) -> Parts:
        return super().to_parts() | {"steps": self.hmm.steps, "emissions": self.hmm.emissions}

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        matrix, settings = _shared_parts(parts)
        emissions = parts["emissions"].reshape(2, len(settings.boundaries) + 1)
        return cls(matrix, settings, Hmm(parts["steps"].reshape(2, 2), emissions))
