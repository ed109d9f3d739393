"""Training and using a project's thorough model, each in a process of its own.

The model in use stays a default detector, which retrains in seconds. The thorough model reads each
document once, and its stored scores are added to those of whichever default detector is in use.
"""

import json
import os
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

import scd_core
from scd_core.detectors.methods import DEFAULT_METHOD
from scd_core.detectors.neural import NeuralDetector, supply
from scd_core.errors import UraiError
from scd_core.progress import Progress
from scd_core.project import learning
from scd_core.project.jobs import Job
from scd_core.project.second_opinion import EXPERIENCE, READINGS
from scd_core.project.shelves import Model
from scd_core.project.store import Project
from scd_core.project.suggesting import refresh

TRAINING, READING = "thorough training", "thorough reading"
"""The names of its jobs."""

_HEED_STOP_SECONDS = 0.2


def start_training(project: Project, encoder: str | None = None) -> Job:
    """`encoder` is a folder, or a name on the Hugging Face hub, which permits its download."""
    supply.require_libraries()
    return project.jobs.start(TRAINING, partial(_train, project, encoder))


def start_reading(project: Project) -> None:
    """Have the thorough model in use read what it has not, and suggest anew."""
    project.jobs.keep_up(READING, partial(_read, project))


def catch_up(project: Project) -> None:
    """Read new and edited documents, unless the last reading was stopped or failed."""
    job = project.jobs.get(READING)
    halted = job and (job.running or job.stopped or job.error)
    if project.encoder_scores.missed and not halted and supply.is_installed():
        start_reading(project)


def keep(project: Project, detector: NeuralDetector, facts: dict[str, Any]) -> Model:
    """Store a thorough model and put it in use."""
    return project.thorough_models.add(detector, facts | {EXPERIENCE: detector.encoder.experience})


def use(project: Project, number: int | None) -> None:
    """With None, the default detector works alone."""
    project.thorough_models.use(number)
    start_reading(project)


def remove(project: Project, number: int) -> None:
    project.jobs.forget(READING)
    project.thorough_models.remove(number)
    # Otherwise the file would stay as large as before.
    project.database.rows("VACUUM")
    start_reading(project)


def _train(project: Project, encoder: str | None, progress: Progress) -> None:
    _in_own_process(project, ["train", encoder or ""], progress)
    # The editor may have gone on reviewing, so the default detector learns afresh.
    project.jobs.keep_up(learning.TRAINING, partial(learning.retrain, project, DEFAULT_METHOD))
    start_reading(project)


def _read(project: Project, progress: Progress) -> None:
    model, scores = project.thorough_models.in_use(), project.encoder_scores
    scores.missed = False
    if model and scores.unread(model.number, project.documents()):
        try:
            _in_own_process(project, ["read", str(model.number)], progress)
        finally:
            project.settings.set(READINGS, project.settings.get(READINGS, 0) + 1)
    project.jobs.keep_up(learning.SUGGESTING, partial(refresh, project))


def _in_own_process(project: Project, task: list[str], progress: Progress) -> None:
    """The worker ends when this does, however it does: it waits on its input for that."""
    supply.require_libraries()
    command = [sys.executable, "-P", "-m", f"{__name__}_worker", str(project.path), *task]
    paths = [str(Path(scd_core.__file__).parent.parent), os.environ.get("PYTHONPATH")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as worker:
        try:
            _follow(worker, progress)
        finally:
            worker.kill()


def _follow(worker: subprocess.Popen[bytes], progress: Progress) -> None:
    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_pass_on, args=(worker.stdout, lines), daemon=True).start()
    report: dict[str, Any] = {"share": 0, "step": "Starting"}
    while "step" in report:
        progress(report["share"], report["step"])
        try:
            report = json.loads(lines.get(timeout=_HEED_STOP_SECONDS))
        except Empty:
            continue
    if "error" in report:
        raise UraiError(report["error"])
    if "done" not in report:
        raise UraiError(
            f"The thorough model's process ended early, with status {worker.wait()}. Memory may "
            "have run out: close other programs and try again. Your work is safe."
        )


def _pass_on(output: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    for line in output:
        lines.put(line)
    lines.put(b"{}")
