"""Training on what a project holds, on request or in the background."""

from typing import NamedTuple

from scd_core.detectors import methods
from scd_core.progress import Progress, portion, quiet
from scd_core.project.jobs import Job
from scd_core.project.shelves import Model
from scd_core.project.store import Project
from scd_core.project.suggesting import refresh
from scd_core.project.summary import State

TRAINING = "training"
"""The name of the job that trains, whoever starts it."""
KEEP_LEARNING = "keep learning"
"""The setting that allows training in the background."""

_AUTOMATIC_MODELS_KEPT = 10


class Retrained(NamedTuple):
    model: Model
    changed: list[str]
    """The documents whose suggestions are now different."""


def retrain(
    project: Project, method: str = methods.DEFAULT_METHOD, progress: Progress = quiet
) -> Retrained:
    """Train a model on the whole project, put it in use, and suggest again with it."""
    model = train(project, method, portion(progress, 0, 0.8))
    project.models.use(model.number)
    return Retrained(model, refresh(project, portion(progress, 0.8, 1)))


def train(project: Project, method: str, progress: Progress = quiet, **facts: object) -> Model:
    """Train and store a model, without putting it in use."""
    facts |= _lessons(project)
    options = project.settings.get(f"options:{method}", {})
    detector = methods.train(project.documents(), method, progress, **options)
    progress(1, "Storing the model")
    return project.models.add(detector, facts, use=False)


def is_behind(project: Project) -> bool:
    """There is no model and something to learn from, or documents have been reviewed since."""
    model = project.models.in_use()
    if model is None:
        return any(s.has_base or s.state is not State.NEW for s in project.summaries())
    reviewed = _lessons(project)["reviewed"]
    return bool(model.facts.get("reviewed", reviewed) != reviewed)


def learn_in_background(project: Project) -> Job | None:
    """Retrain the method in use, unless the editor has forbidden that or gone back to a model."""
    return project.jobs.keep_up(TRAINING, lambda p: _learn(project, p)) if _may(project) else None


def _may(project: Project) -> bool:
    model = project.models.in_use()
    newest = project.models.latest(model.method if model else methods.DEFAULT_METHOD)
    return model == newest and project.settings.get(KEEP_LEARNING, True)


def _learn(project: Project, progress: Progress) -> Retrained | None:
    before = project.models.in_use()
    if not _may(project) or (before and before.facts.get("edited") == list(project.edited)):
        return None
    method = before.method if before else methods.DEFAULT_METHOD
    model = train(project, method, portion(progress, 0, 0.8), automatic=True)
    with project.transaction():
        if project.models.in_use() != before:
            return None
        project.models.use(model.number)
        automatic = [old for old in project.models.all() if old.facts.get("automatic")]
        for old in automatic[_AUTOMATIC_MODELS_KEPT:]:
            project.models.remove(old.number)
    return Retrained(model, refresh(project, portion(progress, 0.8, 1)))


def _lessons(project: Project) -> dict[str, object]:
    reviewed = [summary for summary in project.summaries() if summary.state is State.REVIEWED]
    words = sum(summary.words for summary in reviewed)
    return {"reviewed": len(reviewed), "words": words, "edited": project.edited}
