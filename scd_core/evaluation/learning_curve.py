"""How a method's errors fall as more documents are reviewed."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from scd_core.errors import UraiError
from scd_core.evaluation.trial import Trial
from scd_core.progress import Progress, portion, quiet

_MOST_POINTS = 5
# If the first fold has fewer tokens than this, the second is held out in turn.
_ENOUGH_HELD_OUT = 2_000


class Point(NamedTuple):
    reviewed: int
    """Documents learnt from; passages, where documents are long."""
    wrong_in_100: float


def learning_curve(
    trial: Trial, method: str, progress: Progress = quiet, **options: Any
) -> list[Point]:
    """Every point is scored on the same held-out text. One with too little to learn is left out."""
    folds = 1 if np.diff(trial.bounds)[trial.folds == 0].sum() >= _ENOUGH_HELD_OUT else 2
    most = len(trial.passages) - np.bincount(trial.folds)[:folds].max()
    counts = np.unique(np.geomspace(1, most, _MOST_POINTS).round().astype(int)).tolist()
    points = []
    for done, count in enumerate(counts):
        part = portion(progress, done / len(counts), (done + 1) / len(counts))
        lattices = []
        with suppress(UraiError):
            for fold in range(folds):
                share = portion(part, fold / folds, (fold + 1) / folds)
                lattices += trial.weigh_fold(fold, method, share, count, **options)
            points.append(Point(count, trial.score(trial.predicted(lattices)).wrong_in_100))
    return points
