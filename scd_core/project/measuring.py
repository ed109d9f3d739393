"""Held-out measurements of a project, shared by all who ask until its documents change."""

import threading
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self
from weakref import WeakKeyDictionary

from scd_core.detectors.methods import DEFAULT_METHOD, METHODS
from scd_core.detectors.paper import Training
from scd_core.detectors.protocol import Lattice
from scd_core.errors import UraiError
from scd_core.evaluation import Comparison, Trial
from scd_core.evaluation.comparison import named
from scd_core.evaluation.learning_curve import Point, learning_curve
from scd_core.evaluation.paper_evidence import PaperEvidence
from scd_core.evaluation.slips import Slip, likely_slips
from scd_core.progress import Progress, portion, quiet
from scd_core.project.store import Project
from scd_core.project.suggesting import THRESHOLD
from scd_core.project.tuning import paper_settings
from scd_core.text.spans import Voice, within

MEASURING = "measuring"
"""The name of the job that makes a `Report`."""
UNTRAINED_HMM = "hmm before training"

_REPORT = "measurements"
_UPHELD = "slips upheld"
_MOST_SLIPS = 300


class HeldOut:
    """The evidence on a project's reviewed passages, gathered a fold at a time."""

    def __init__(self, project: Project) -> None:
        with project.database.transaction(writing=False):
            self.edited, documents = project.edited, project.documents()
        self.trial = Trial.of(documents)
        self._folds: dict[str, list[list[Lattice]]] = {method: [] for method in METHODS}
        self._gathering = {method: threading.Lock() for method in METHODS}

    @cached_property
    def paper(self) -> PaperEvidence:
        return PaperEvidence(self.trial)

    def gather(self, method: str, progress: Progress = quiet, folds: int | None = None) -> Self:
        """Go on until this many folds, or all, are measured. The method must need no options."""
        folds, done = folds or self.trial.fold_count, self._folds[method]
        for fold in range(folds):
            with self._gathering[method]:
                if fold == len(done):
                    part = portion(named(progress, method), fold / folds, (fold + 1) / folds)
                    done.append(self.trial.weigh_fold(fold, method, part))
        return self

    def lattices(self, method: str) -> list[Lattice]:
        """Those gathered so far."""
        return [lattice for fold in self._folds[method] for lattice in fold]


_latest: WeakKeyDictionary[Project, HeldOut] = WeakKeyDictionary()


def held_out(project: Project) -> HeldOut:
    if project not in _latest or _latest[project].edited != project.edited:
        _latest[project] = HeldOut(project)
    return _latest[project]


@dataclass
class Report:
    """Kept in the project, so that it is there at once when the app is next opened."""

    basis: list[Any]
    comparison: Comparison
    curve: list[Point]
    slips: list[Slip]

    @classmethod
    def stored(cls, project: Project) -> Self | None:
        if not (values := project.settings.get(_REPORT)):
            return None
        comparison = Comparison.from_json(values["comparison"])
        curve = [Point(*point) for point in values["curve"]]
        return cls(values["basis"], comparison, curve, [Slip(*slip) for slip in values["slips"]])

    def store(self, project: Project) -> None:
        project.settings.set(_REPORT, vars(self) | {"comparison": self.comparison.to_json()})

    def is_current(self, project: Project) -> bool:
        return self.basis == _basis(project, project.edited)


def measure(project: Project, progress: Progress = quiet) -> Report:
    """Compare all methods as they are tuned, and study the default one. Stores each result."""
    evidence = held_out(project)
    report = Report([], Comparison.begin(evidence.trial), [], [])
    basis = _basis(project, evidence.edited)
    _compare_paper(project, evidence.trial, report.comparison, portion(progress, 0, 0.1))
    report.store(project)
    for method, start, end in ((DEFAULT_METHOD, 0.1, 0.45), ("crf", 0.45, 0.8)):
        with report.comparison.noting_failure(method):
            lattices = evidence.gather(method, portion(progress, start, end)).lattices(method)
            predicted = evidence.trial.predicted(lattices, project.settings.get(THRESHOLD, 0.5))
            report.comparison.scores[method] = evidence.trial.score(predicted)
            if method == DEFAULT_METHOD:
                report.slips = likely_slips(evidence.trial, lattices)[:_MOST_SLIPS]
        report.store(project)
    drawing = portion(lambda share, _: progress(share, "Learning from fewer documents"), 0.8, 1)
    report.curve, report.basis = learning_curve(evidence.trial, DEFAULT_METHOD, drawing), basis
    report.store(project)
    return report


def _compare_paper(
    project: Project, trial: Trial, comparison: Comparison, progress: Progress
) -> None:
    options = paper_settings(project).to_json()
    runs = {
        "word": ("word", options),
        "threshold": ("threshold", options),
        UNTRAINED_HMM: ("hmm", options | {"training": Training.NONE}),
        "hmm": ("hmm", options),
    }
    for done, (name, (method, own)) in enumerate(runs.items()):
        part = portion(named(progress, method), done / len(runs), (done + 1) / len(runs))
        with comparison.noting_failure(name):
            predicted = trial.predicted(trial.held_out(method, part, **own))
            comparison.scores[name] = trial.score(predicted)


def _basis(project: Project, edited: tuple[int, int]) -> list[Any]:
    return [*edited, project.settings.get(THRESHOLD, 0.5), repr(paper_settings(project))]


def open_slips(project: Project, report: Report) -> list[Slip]:
    """Those that the editor has neither corrected nor upheld."""
    upheld = {tuple(place) for place in project.settings.get(_UPHELD, [])}
    return [slip for slip in report.slips if slip[:4] not in upheld and _stands(project, slip)]


def uphold(project: Project, slip: Slip) -> None:
    """The decision is right: do not list it again."""
    with project.transaction():
        project.settings.set(_UPHELD, [*project.settings.get(_UPHELD, []), slip[:4]])


def _stands(project: Project, slip: Slip) -> bool:
    try:
        document = project.document(slip.document)
    except UraiError:
        return False
    voices = {span.voice for span in within(document.decisions, slip.start, slip.end)}
    return document.text[slip.start : slip.end] == slip.text and voices == {Voice(slip.decided)}
