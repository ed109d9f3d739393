from pathlib import Path
from typing import Any

import click

from scd_core.cli.files import files_argument, read_inputs
from scd_core.cli.output import output_option, write_output
from scd_core.cli.paper_options import options_by_method, paper_options
from scd_core.cli.reporting import json_lines, progress_bar
from scd_core.detectors.methods import DEFAULT_METHOD, METHODS


@click.command("tune")
@files_argument
@click.option(
    "--method",
    type=click.Choice([method for method in METHODS if method != "word"], case_sensitive=False),
    default=DEFAULT_METHOD,
    show_default=True,
)
@paper_options
@output_option
def command(files: tuple[Path, ...], method: str, output: Path | None, **given: Any) -> None:
    """Find the settings that leave the fewest held-out words wrong, and write them as JSON."""
    from scd_core.detectors.paper import PaperSettings
    from scd_core.evaluation import Trial, tuning
    from scd_core.evaluation.comparison import figures
    from scd_core.evaluation.paper_evidence import PaperEvidence

    options = options_by_method([method], given)[method]
    trial = Trial.of(read_inputs(files))
    with progress_bar() as progress:
        if METHODS[method].is_the_papers:
            evidence, start = PaperEvidence(trial), PaperSettings.from_json(options)
            settings = tuning.best_settings(evidence, method, start, progress)
            best, scores = settings.to_json(), evidence.score(method, settings)
        else:
            lattices = trial.held_out(method, progress)
            best = {"threshold": tuning.best_threshold(trial, lattices)}
            scores = trial.score(trial.predicted(lattices, best["threshold"]))
    write_output(json_lines([{"settings": best, **figures(scores, trial.unit)}]), output)
