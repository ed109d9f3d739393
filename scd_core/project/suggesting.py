"""Keeping a project's stored suggestions in step with its model, settings and decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from scd_core.batches import in_batches
from scd_core.detectors import methods
from scd_core.detectors.decoding import Detection, decode
from scd_core.detectors.protocol import FINDING, Detector, Lattice
from scd_core.errors import UraiError
from scd_core.parallel import in_threads
from scd_core.progress import Progress, quiet
from scd_core.project.queue import doubt
from scd_core.project.second_opinion import SecondOpinion
from scd_core.project.shelves import Model
from scd_core.project.store import Project
from scd_core.project.summary import Summary
from scd_core.text.document import Document

THRESHOLD = "threshold"
"""The setting that biases the default detector toward either voice."""

_WORDS_AT_ONCE = 30_000


@dataclass(frozen=True)
class Suggester:
    """A model, or with none the known poems, and the threshold that goes with it."""

    model: Model | None
    detector: Detector | None
    threshold: float
    second_opinion: SecondOpinion | None = None

    @classmethod
    def in_use(cls, project: Project) -> "Suggester":
        return cls.of(project, project.models.in_use())

    @classmethod
    def of(cls, project: Project, model: Model | None) -> "Suggester":
        detector = project.models.load(model.number) if model else None
        if model and methods.METHODS[model.method].is_the_papers:
            return cls(model, detector, 0.5)
        threshold = project.settings.get(THRESHOLD, 0.5)
        return cls(model, detector, threshold, SecondOpinion.beside(project, model))

    @property
    def basis(self) -> str:
        """Stored with suggestions, to tell when they are out of date."""
        own = f"{self.model.number if self.model else 0} {self.threshold}"
        return f"{own} {self.second_opinion.basis}" if self.second_opinion else own

    def weigh(self, documents: Sequence[Document]) -> list[Lattice]:
        """None at all if there is neither a model nor a fitting poem to go by."""
        if self.detector:
            lattices, second = self.detector.weigh(documents), self.second_opinion
            return list(map(second.added, documents, lattices)) if second else lattices
        try:
            return methods.weigh(documents) if any(each.base for each in documents) else []
        except UraiError:
            return []

    def decode(self, document: Document, lattice: Lattice) -> Detection:
        return decode(document, lattice, self.threshold)


def out_of_date(project: Project, suggester: Suggester) -> list[Summary]:
    return [
        summary
        for summary in project.summaries()
        if summary.state.is_open
        and summary.basis != suggester.basis
        and (suggester.model or summary.has_base)
    ]


def refresh(project: Project, progress: Progress = quiet) -> list[str]:
    """Bring all stored suggestions up to date. Returns the documents that now read differently."""
    suggester = Suggester.in_use(project)
    batches = in_batches(out_of_date(project, suggester), attrgetter("words"), _WORDS_AT_ONCE)
    changed = []
    for found in in_threads(partial(_find, project, suggester), batches, progress, FINDING):
        project.suggest(found.suggested, suggester.basis, found.revision)
        changed += found.changed
    return changed


class _Found(NamedTuple):
    revision: int
    """The project's, before the documents were read."""
    suggested: list[tuple[Document, float]]
    changed: list[str]


def _find(project: Project, suggester: Suggester, batch: list[Summary]) -> _Found:
    found = _Found(project.revision, [], [])
    documents = project.documents(summary.id for summary in batch)
    for summary, old, lattice in zip(batch, documents, suggester.weigh(documents), strict=False):
        detection = suggester.decode(old, lattice)
        found.suggested.append((detection.document, doubt(detection, summary.words)))
        if _differ(old, detection.document):
            found.changed.append(old.id)
    return found


def _differ(old: Document, new: Document) -> bool:
    return [span[:3] for span in old.suggestions] != [span[:3] for span in new.suggestions]
