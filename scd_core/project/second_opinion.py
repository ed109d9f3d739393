"""Adding the thorough model's stored scores to those of the default detector in use."""

from dataclasses import dataclass
from typing import Self, cast

from scd_core.detectors.hybrid import HybridDetector
from scd_core.detectors.methods import DEFAULT_METHOD
from scd_core.detectors.neural.experience import Experience
from scd_core.detectors.neural.joining import joined, with_notice
from scd_core.detectors.protocol import Lattice
from scd_core.project.encoder_scores import EncoderScores
from scd_core.project.shelves import Model
from scd_core.project.store import Project
from scd_core.text.document import Document

EXPERIENCE = "experience"
"""Among a thorough model's facts."""
READINGS = "thorough readings"
"""The setting that counts how often a thorough model has added to its stored scores."""
UNREAD = "The thorough model has not read this text yet, so the default detector alone was used."


@dataclass(frozen=True)
class SecondOpinion:
    scores: EncoderScores
    number: int
    readings: int
    experience: Experience
    taught: int
    """How many tokens the default detector learnt from."""

    @classmethod
    def beside(cls, project: Project, model: Model | None) -> Self | None:
        thorough = project.thorough_models.in_use()
        if not (thorough and model and model.method == DEFAULT_METHOD):
            return None
        hybrid = cast("HybridDetector", project.models.load(model.number))
        readings, experience = project.settings.get(READINGS, 0), thorough.facts[EXPERIENCE]
        return cls(
            project.encoder_scores,
            thorough.number,
            readings,
            Experience(*experience),
            hybrid.taught,
        )

    @property
    def basis(self) -> str:
        return f"{self.number} {self.readings}"

    def added(self, document: Document, lattice: Lattice) -> Lattice:
        scores = self.scores.get(self.number, document, lattice.tokens)
        if scores is None:
            return with_notice(lattice, UNREAD)
        return joined(document, lattice, scores, self.experience.say(len(scores), self.taught))
