"""The default detector: a network's scores as the emissions of an eight-state HMM."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import ClassVar, Self

import numpy as np

from scd_core.batches import characters, in_batches
from scd_core.detectors.hybrid import lessons, states
from scd_core.detectors.hybrid.lattices import lattice
from scd_core.detectors.hybrid.passage import Manner
from scd_core.detectors.hybrid.reader import Reader
from scd_core.detectors.protocol import FINDING, Lattice, Parts
from scd_core.parallel import in_threads
from scd_core.progress import Progress, quiet
from scd_core.sequence.network import LINKS, MEMORY
from scd_core.sequence.training import Recipe
from scd_core.text.document import Document
from scd_core.text.style import Style
from scd_core.text.tokens import Tokens, words

_BATCH_CHARACTERS = 400_000


class HybridDetector:
    method: ClassVar[str] = "hybrid"
    recipe: ClassVar[Recipe] = Recipe(
        reaches=(1, MEMORY, LINKS, MEMORY),
        least_steps=200,
        rate=0.01,
        code_rate=0.03,
        code_dropout=0.5,
        position_dropout=0.1,
        value_dropout=0.15,
        dropout=0.25,
        least_count=15,
    )

    def __init__(self, reader: Reader, taught: list[Document]) -> None:
        self.manner = reader.manner
        self._readers = {self.manner: reader}
        self.lessons = taught
        self._learning = threading.Lock()

    @property
    def taught(self) -> int:
        """How many tokens it learnt from."""
        return self._readers[self.manner].trust.taught

    @classmethod
    def fit(cls, documents: Sequence[Document], progress: Progress = quiet) -> Self:
        taught = lessons.choose(documents)
        return cls(Reader.fit(taught, lessons.manner_of(taught), cls.recipe, progress), taught)

    def weigh(self, documents: Sequence[Document], progress: Progress = quiet) -> list[Lattice]:
        batches = in_batches(documents, characters, _BATCH_CHARACTERS)
        return list(chain.from_iterable(in_threads(self._weigh_batch, batches, progress, FINDING)))

    def to_parts(self) -> Parts:
        taught = [lessons.to_json(lesson) for lesson in self.lessons]
        return {"reader": self._readers[self.manner].to_parts(), "lessons": taught}

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        taught = [lessons.from_json(lesson) for lesson in parts["lessons"]]
        return cls(Reader.from_parts(parts["reader"]), taught)

    def _reader(self, manner: Manner) -> Reader:
        """For a text without spaces or puḷḷi, learn the same lessons again without them."""
        with self._learning:
            if manner not in self._readers:
                self._readers[manner] = Reader.fit(self.lessons, manner, self.recipe, quiet)
            return self._readers[manner]

    def _weigh_batch(self, documents: Sequence[Document]) -> list[Lattice]:
        found: dict[int, Lattice] = {}
        by_manner: dict[Manner, dict[int, Tokens]] = defaultdict(dict)
        for index, document in enumerate(documents):
            tokens = words(document.text, document.signs)
            manner = self.manner.suited_to(Style.of(tokens))
            if not len(tokens):
                found[index] = lattice(tokens, np.zeros((0, len(states.VOICES))), False, ())
            else:
                by_manner[manner][index] = manner.cut(document) if manner.by_letter else tokens
        for manner, cut in by_manner.items():
            poems = [documents[index].base for index in cut]
            found |= zip(cut, self._reader(manner).read(list(cut.values()), poems), strict=True)
        return [found[index] for index in range(len(documents))]


class CrfDetector(HybridDetector):
    """The same evidence in a linear-chain CRF, for comparison."""

    method = "crf"
    recipe = replace(HybridDetector.recipe, width=24, reaches=(1,), linear=True, dropout=0.0)
