"""Training on what a project holds, on request or in the background."""

from typing import NamedTuple

from scd_core.detectors import methods
from scd_core.errors import UraiError
from scd_core.progress import Progress, portion, quiet
from scd_core.project.jobs import Job
from scd_core.project.shelves import Model
from scd_core.project.store import Project
from scd_core.project.suggesting import Suggester, out_of_date, refresh
from scd_core.project.summary import State

TRAINING = "training"
"""The name of the job that trains, whoever starts it."""
SUGGESTING = "suggesting"
KEEP_LEARNING = "keep learning"
"""The setting that allows training in the background."""

_AUTOMATIC_MODELS_KEPT = 8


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
    if method == methods.THOROUGH_METHOD:
        raise UraiError("A project's thorough model is trained by `thorough.start_training`.")
    facts |= lessons(project)
    options = project.settings.get(f"options:{method}", {})
    detector = methods.train(project.documents(), method, progress, **options)
    progress(1, "Storing the model")
    return project.models.add(detector, facts, use=False)


def learn_in_background(project: Project) -> Job | None:
    """Retrain the method in use, unless the editor has forbidden that or gone back to a model."""
    if not _may_learn(project):
        return None
    return project.jobs.keep_up(TRAINING, lambda progress: _learn(project, progress))


def catch_up(project: Project) -> None:
    """In the background, learn what has been reviewed since the last training, and suggest anew."""
    if running(project) or (_is_behind(project) and learn_in_background(project)):
        return
    if out_of_date(project, Suggester.in_use(project)):
        project.jobs.start(SUGGESTING, lambda progress: refresh(project, progress))


def running(project: Project) -> list[Job]:
    """The jobs that are about to change the suggestions."""
    jobs = map(project.jobs.get, (TRAINING, SUGGESTING))
    return [job for job in jobs if job and job.running]


def _is_behind(project: Project) -> bool:
    if project.models.in_use() is None:
        return any(s.has_base or s.state is State.REVIEWED for s in project.summaries())
    reviewed = lessons(project)["reviewed"]
    models = [project.models.latest(method) for method in methods_offered(project)]
    return any((m.facts.get("reviewed", reviewed) if m else 0) != reviewed for m in models)


def is_held_back(project: Project) -> bool:
    """The editor has gone back to an earlier model."""
    return project.models.in_use() != project.models.latest(methods_offered(project)[0])


def _may_learn(project: Project) -> bool:
    return not is_held_back(project) and project.settings.get(KEEP_LEARNING, True)


def methods_offered(project: Project) -> tuple[str, str]:
    """The method in use, and the other that the review desk offers beside it."""
    model = project.models.in_use()
    method = model.method if model else methods.DEFAULT_METHOD
    return method, methods.DEFAULT_METHOD if methods.METHODS[method].is_the_papers else "hmm"


def _learn(project: Project, progress: Progress) -> None:
    before, (method, other) = project.models.in_use(), methods_offered(project)
    if not _may_learn(project):
        return
    if model := _train_anew(project, method, portion(progress, 0, 0.7)):
        with project.transaction():
            if project.models.in_use() == before:
                project.models.use(model.number)
    refresh(project, portion(progress, 0.7, 0.9))
    _train_anew(project, other, portion(progress, 0.9, 1))


def _train_anew(project: Project, method: str, progress: Progress) -> Model | None:
    latest = project.models.latest(method)
    if latest and latest.facts.get("edited") == list(project.edited):
        return None
    try:
        model = train(project, method, progress, automatic=True)
    except UraiError:  # Too little to learn from is no fault when nobody has asked.
        return None
    automatic = [m for m in project.models.all() if m.method == method and m.facts.get("automatic")]
    for old in automatic[_AUTOMATIC_MODELS_KEPT:]:
        if old != project.models.in_use():
            project.models.remove(old.number)
    return model


def lessons(project: Project) -> dict[str, object]:
    """What there is to learn from, as a model's facts."""
    reviewed = [summary for summary in project.summaries() if summary.state is State.REVIEWED]
    words = sum(summary.words for summary in reviewed)
    return {"reviewed": len(reviewed), "words": words, "edited": project.edited}
