"""What is known about an open document, kept so that a correction need only decode again."""

import threading
from functools import cached_property, lru_cache

import numpy as np

from scd_core.alignment import Alignment, align
from scd_core.detectors.decoding import Detection
from scd_core.detectors.protocol import Lattice
from scd_core.project.queue import chance_wrong
from scd_core.project.suggesting import Suggester
from scd_core.text.document import Document
from scd_core.text.layers import Sign
from scd_core.text.style import Style
from scd_core.text.tokens import Tokens, letters, words

DOUBTFUL = 0.15
"""A word is shown as doubtful from this chance of being wrong."""


class Evidence:
    """Of a text with its signs and poem, whatever has been decided about it."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._lattices: dict[str, list[Lattice]] = {}
        self._weighing = threading.Lock()
        self._latest: tuple[Document, str, Detection] | None = None

    @staticmethod
    def of(document: Document) -> "Evidence":
        return _evidence(document.id, document.text, document.base, document.signs)

    @cached_property
    def words(self) -> Tokens:
        return words(self._document.text, self._document.signs)

    @cached_property
    def is_unspaced(self) -> bool:
        return Style.of(self.words).unspaced

    @cached_property
    def units(self) -> Tokens:
        """What a selection snaps to: words, or letters where no spaces part them."""
        return (
            letters(self._document.text, self._document.signs) if self.is_unspaced else self.words
        )

    @cached_property
    def alignment(self) -> Alignment:
        return align(self._document)

    def detect(self, document: Document, suggester: Suggester) -> Detection | None:
        """Suggestions around the document's decisions; None if there is nothing to go by."""
        latest = self._latest
        if latest and latest[0] is document and latest[1] == suggester.basis:
            return latest[2]
        with self._weighing:
            if suggester.basis not in self._lattices:
                # Room for the two detectors that an editor switches between.
                kept = list(self._lattices.items())[-1:]
                self._lattices = dict([*kept, (suggester.basis, suggester.weigh([self._document]))])
            lattices = self._lattices[suggester.basis]
        if not lattices:
            return None
        detection = suggester.decode(document, lattices[0])
        self._latest = document, suggester.basis, detection
        return detection


@lru_cache(maxsize=4)
def _evidence(name: str, text: str, base: str | None, signs: tuple[Sign, ...]) -> Evidence:
    return Evidence(Document(name, text, base=base, signs=signs))


def doubts(detection: Detection) -> list[tuple[int, int, float]]:
    """Each run of doubtful tokens, with how many of them are expected to be wrong."""
    wrong = chance_wrong(detection)
    edges = np.flatnonzero(np.diff(wrong >= DOUBTFUL, prepend=False, append=False))
    firsts, stops = edges[::2], edges[1::2]
    sums = np.concatenate([[0], wrong.cumsum()])
    starts, ends = detection.tokens.starts[firsts], detection.tokens.ends[stops - 1]
    expected = (sums[stops] - sums[firsts]).round(2)
    return list(zip(starts.tolist(), ends.tolist(), expected.tolist(), strict=True))
