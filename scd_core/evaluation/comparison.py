"""Methods side by side, on the same held-out passages."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

import numpy as np

from scd_core.detectors.methods import ALL_METHODS, METHODS, detector_class
from scd_core.errors import UraiError
from scd_core.evaluation.trial import FOLDS, Trial
from scd_core.progress import Progress, portion, quiet
from scd_core.sequence.scores import Scores
from scd_core.text.document import Document

EVERYTHING = "everything is commentary"


@dataclass(frozen=True)
class Comparison:
    measured_on: str
    unit: str
    scores: dict[str, Scores]
    """By method, and always for `EVERYTHING`."""
    failures: dict[str, str] = field(default_factory=dict)
    """Why a method could not be measured."""

    @classmethod
    def begin(cls, trial: Trial) -> Self:
        """With no method measured yet."""
        floor = {EVERYTHING: trial.score(np.ones_like(trial.truth))}
        return cls(trial.describe(), trial.unit, floor)

    @contextmanager
    def noting_failure(self, method: str) -> Iterator[None]:
        """One method's lack of training data must not hide the others' scores."""
        try:
            yield
        except UraiError as error:
            self.failures[method] = str(error)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"method": method, **figures(scores, self.unit)}
            for method, scores in self.scores.items()
        ]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        scores = {method: Scores(**counts) for method, counts in values["scores"].items()}
        return replace(cls(**values), scores=scores)


def figures(scores: Scores, unit: str = "words") -> dict[str, float]:
    """The five figures that every report gives, under their headings."""
    return {
        "precision": round(scores.precision, 3),
        "recall": round(scores.recall, 3),
        "F1": round(scores.f1, 3),
        f"{unit} wrong in 100": round(scores.wrong_in_100, 1),
        "span F1": round(scores.run_f1, 3),
    }


def figure_format(heading: str) -> str:
    return "{:.1f}" if heading.endswith("in 100") else "{:.3f}"


def evaluate(
    documents: Sequence[Document], methods: Sequence[str] = tuple(METHODS), folds: int = FOLDS
) -> Comparison:
    """Cross-validate by document, with each method's usual settings."""
    return compare(Trial.of(documents, folds), methods)


def compare(
    trial: Trial,
    methods: Sequence[str],
    progress: Progress = quiet,
    options: Mapping[str, Mapping[str, Any]] | None = None,
) -> Comparison:
    """`options` holds, by method, what `train` takes."""
    for method in methods:
        detector_class(method)  # An unknown name is an error, not a failure to note.
    comparison = Comparison.begin(trial)
    for done, method in enumerate(methods):
        part = named(portion(progress, done / len(methods), (done + 1) / len(methods)), method)
        with comparison.noting_failure(method):
            lattices = trial.held_out(method, part, **(options or {}).get(method, {}))
            comparison.scores[method] = trial.score(trial.predicted(lattices))
    return comparison


def named(progress: Progress, method: str) -> Progress:
    """Progress whose every step is the measuring of one method."""
    return lambda share, _: progress(share, f"Measuring: {ALL_METHODS[method].title}")
