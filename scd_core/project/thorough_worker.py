"""The process in which a thorough model learns or reads. It reports in JSON Lines."""

import json
import os
import sys
from typing import cast

from scd_core.batches import characters, in_batches
from scd_core.detectors.neural import NeuralDetector
from scd_core.errors import UraiError
from scd_core.parallel import end_after
from scd_core.progress import Progress, portion, with_time_left
from scd_core.project import learning, thorough
from scd_core.project.store import Project

_BATCH_CHARACTERS = 60_000


def train(project: Project, encoder: str, progress: Progress) -> None:
    facts = learning.lessons(project)
    detector = NeuralDetector.fit(project.documents(), progress, encoder or None)
    progress(1, "Storing the model")
    thorough.keep(project, detector, facts)


def read(project: Project, number: str, progress: Progress) -> None:
    """Scores are stored as they come, so that a stop loses little."""
    model, scores = int(number), project.encoder_scores
    encoder = cast("NeuralDetector", project.thorough_models.load(model)).encoder
    scores.forget_deleted()
    unread = scores.unread(model, project.documents())
    unread.sort(key=lambda document: document.is_reviewed)
    whole, done = 1 + sum(map(characters, unread)), 0
    for batch in in_batches(unread, characters, _BATCH_CHARACTERS):
        size = sum(map(characters, batch))
        found = encoder.read(batch, portion(progress, done / whole, (done + size) / whole))
        scores.keep(model, list(zip(batch, map(encoder.manner.cut, batch), found, strict=True)))
        done += size


def main(path: str, task: str, argument: str) -> None:
    # What libraries print must not mix with the reports.
    reports, sys.stdout = sys.stdout, sys.stderr

    def report(**message: object) -> None:
        print(json.dumps(message), file=reports, flush=True)

    end_after(lambda: os.read(sys.stdin.fileno(), 1))
    if sys.platform != "win32":
        os.nice(10)  # The editor's corrections come first.
    progress = with_time_left(lambda share, step: report(share=share, step=step))
    try:
        with Project(path) as project:
            {"train": train, "read": read}[task](project, argument, progress)
    except UraiError as error:
        report(error=str(error))
    except Exception as error:
        report(error=f"The thorough model met a fault, and your work is safe: {error!r}")
    else:
        report(done=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
