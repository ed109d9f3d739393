"""A project's settings for the paper's methods, and keeping its models in step with them."""

import time
from contextlib import suppress
from typing import cast

from scd_core.detectors.methods import METHODS
from scd_core.detectors.paper import PaperSettings, SimilarityDetector, WordDetector
from scd_core.errors import UraiError
from scd_core.progress import Progress, quiet
from scd_core.project import learning
from scd_core.project.shelves import Model
from scd_core.project.store import Project

PAPER_METHODS = [name for name, method in METHODS.items() if method.is_the_papers]
FROM_FILE = "file"
"""The fact that names the file of a model trained elsewhere. Tuning never replaces one."""

# An editor moves a slider several times in a row, and training would slow each move.
_PAUSE_SECONDS = 1.0


def paper_settings(project: Project) -> PaperSettings:
    return PaperSettings.from_json(project.settings.get("options:hmm", {}))


def set_paper_settings(project: Project, settings: PaperSettings) -> None:
    with project.transaction():
        for method in PAPER_METHODS:
            project.settings.set(f"options:{method}", settings.to_json())


def out_of_step(project: Project) -> list[Model]:
    """The newest model of each of the paper's methods, where it has other settings than these."""
    settings = paper_settings(project)
    newest = filter(None, map(project.models.latest, PAPER_METHODS))
    own = (model for model in newest if FROM_FILE not in model.facts)
    return [model for model in own if _settings_of(project, model) != settings]


def _settings_of(project: Project, model: Model) -> PaperSettings:
    return cast("SimilarityDetector | WordDetector", project.models.load(model.number)).settings


def apply_settings(project: Project, progress: Progress = quiet) -> None:
    """Replace those models with ones that have the project's settings."""
    for old in out_of_step(project):
        # With nothing reviewed any more, the old model is all there is.
        with suppress(UraiError):
            new = learning.train(project, old.method, progress, tuned=True)
            with project.transaction():
                if project.models.in_use() == old:
                    project.models.use(new.number)
                if old.facts.get("tuned"):
                    project.models.remove(old.number)


def apply_settings_soon(project: Project) -> None:
    """In the background, once the settings have been left alone for a moment."""

    def work(progress: Progress) -> None:
        seen = None
        while seen != (seen := paper_settings(project)):
            time.sleep(_PAUSE_SECONDS)
        apply_settings(project, progress)

    project.jobs.keep_up("tuning", work)
