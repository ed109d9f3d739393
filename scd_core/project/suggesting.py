"""Keeping a project's stored suggestions in step with its model, settings and decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scd_core.detectors import methods
from scd_core.detectors.decoding import Detection, decode
from scd_core.detectors.protocol import Detector, Lattice
from scd_core.errors import UraiError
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
    stale = out_of_date(project, suggester)
    changed, done = [], 0
    for batch in _batches(stale):
        progress(done / len(stale), "Finding commentary")
        revision, documents = project.revision, project.documents(summary.id for summary in batch)
        detections = list(map(suggester.decode, documents, suggester.weigh(documents)))
        doubts = [doubt(found, s.words) for found, s in zip(detections, batch, strict=False)]
        suggested = [found.document for found in detections]
        project.suggest(zip(suggested, doubts, strict=True), suggester.basis, revision)
        changed += [
            new.id for old, new in zip(documents, suggested, strict=False) if _differ(old, new)
        ]
        done += len(batch)
    return changed


def _differ(old: Document, new: Document) -> bool:
    return [span[:3] for span in old.suggestions] != [span[:3] for span in new.suggestions]


def _batches(summaries: Sequence[Summary]) -> Iterator[list[Summary]]:
    batch, words = [], 0
    for summary in summaries:
        batch.append(summary)
        words += summary.words
        if words >= _WORDS_AT_ONCE or summary is summaries[-1]:
            yield batch
            batch, words = [], 0
