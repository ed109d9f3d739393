"""The thorough model as a detector."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from scd_core.arrays import Floats
from scd_core.detectors.hybrid import HybridDetector
from scd_core.detectors.neural import supply
from scd_core.detectors.neural.joining import joined
from scd_core.detectors.protocol import Lattice, Parts
from scd_core.progress import Progress, portion, quiet
from scd_core.text.document import Document

if TYPE_CHECKING:
    from scd_core.detectors.neural.encoder import Encoder


@dataclass(frozen=True)
class NeuralDetector:
    method: ClassVar[str] = "neural"

    hybrid: HybridDetector
    encoder: Encoder

    @classmethod
    def fit(
        cls, documents: Sequence[Document], progress: Progress = quiet, encoder: str | None = None
    ) -> Self:
        """`encoder` is a folder, or a name on the Hugging Face hub, which permits its download."""
        kind = _encoder_class()
        # The quick part comes first: it finds out if there is nothing to learn from.
        hybrid = HybridDetector.fit(documents, portion(progress, 0, 0))
        folder = supply.obtain(encoder, progress)
        return cls(hybrid, kind.fit(hybrid.lessons, hybrid.manner, folder, progress))

    def weigh(self, documents: Sequence[Document], progress: Progress = quiet) -> list[Lattice]:
        return self.weigh_with(documents, self.encoder.read(documents, progress))

    def weigh_with(self, documents: Sequence[Document], scores: Sequence[Floats]) -> list[Lattice]:
        """Given what the encoder has read, which depends on neither poems nor decisions."""
        says = (self.encoder.experience.say(len(each), self.hybrid.taught) for each in scores)
        return list(map(joined, documents, self.hybrid.weigh(documents), scores, says))

    def to_parts(self) -> Parts:
        return {"hybrid": self.hybrid.to_parts(), "encoder": self.encoder.to_parts()}

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        encoder = _encoder_class().from_parts(parts["encoder"])
        return cls(HybridDetector.from_parts(parts["hybrid"]), encoder)


def _encoder_class() -> type[Encoder]:
    supply.require_libraries()
    from scd_core.detectors.neural.encoder import Encoder

    return Encoder
