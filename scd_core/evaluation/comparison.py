"""Methods side by side, on the same held-out passages."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

import numpy as np

from scd_core.detectors.methods import METHODS, detector_class
from scd_core.errors import UraiError
from scd_core.evaluation.trial import FOLDS, MOST_CHARACTERS, Trial
from scd_core.progress import Progress, portion, quiet
from scd_core.sequence.scores import Scores
from scd_core.text.document import Document

EVERYTHING = "everything is commentary"


@dataclass(frozen=True)
class Comparison:
    documents: int
    folds: int
    unit: str
    share: float
    """How much of the reviewed text was used."""
    scores: dict[str, Scores]
    """By method, and always for `EVERYTHING`."""
    failures: dict[str, str] = field(default_factory=dict)
    """Why a method could not be measured."""

    @classmethod
    def begin(cls, trial: Trial) -> Self:
        """With no method measured yet."""
        documents = len({document.id for document in trial.documents})
        floor = {EVERYTHING: trial.score(np.ones_like(trial.truth))}
        return cls(documents, trial.fold_count, trial.unit, trial.share, floor)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"method": method, **figures(scores, self.unit)}
            for method, scores in self.scores.items()
        ]

    def describe(self) -> str:
        count = self.scores[EVERYTHING].items
        documents = "1 document" if self.documents == 1 else f"{self.documents:,} documents"
        sample = f", a sample of {self.share:.0%} of the reviewed text" if self.share < 1 else ""
        return f"{count:,} {self.unit} of {documents} in {self.folds} folds{sample}"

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


def evaluate(
    documents: Sequence[Document],
    methods: Sequence[str] = tuple(METHODS),
    folds: int = FOLDS,
    progress: Progress = quiet,
    options: Mapping[str, Mapping[str, Any]] | None = None,
    most_characters: int | None = MOST_CHARACTERS,
) -> Comparison:
    """Cross-validate by document. `options` holds, by method, what `train` takes."""
    for method in methods:
        detector_class(method)
    trial = Trial.of(documents, folds, most_characters)
    comparison = Comparison.begin(trial)
    for done, method in enumerate(methods):
        part = named(portion(progress, done / len(methods), (done + 1) / len(methods)), method)
        try:
            lattices = trial.held_out(method, part, **(options or {}).get(method, {}))
            comparison.scores[method] = trial.score(trial.predicted(lattices))
        except UraiError as error:
            comparison.failures[method] = str(error)
    return comparison


def named(progress: Progress, method: str) -> Progress:
    """Progress whose every step is the measuring of one method."""
    return lambda share, _: progress(share, f"Measuring: {METHODS[method].title}")
