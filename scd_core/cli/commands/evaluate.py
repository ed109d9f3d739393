from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scd_core.cli.encoder_option import Options, encoder_option, with_encoder
from scd_core.cli.files import files_argument, read_inputs, say
from scd_core.cli.output import output_option, write_output
from scd_core.cli.paper_options import options_by_method, paper_options
from scd_core.cli.reporting import json_lines, progress_bar, table
from scd_core.detectors.methods import ALL_METHODS, DEFAULT_METHOD, METHODS
from scd_core.errors import UraiError
from scd_core.progress import Progress

if TYPE_CHECKING:
    from scd_core.evaluation import Trial

Rows = list[dict[str, Any]]


@click.command("evaluate")
@files_argument
@click.option(
    "--method",
    "methods",
    type=click.Choice(ALL_METHODS, case_sensitive=False),
    multiple=True,
    help="May be repeated.  [default: all but neural for scores, otherwise hybrid]",
)
@click.option("--folds", type=click.IntRange(2), default=5, show_default=True)
@click.option(
    "--report",
    type=click.Choice(["scores", "progress", "slips"], case_sensitive=False),
    default="scores",
    show_default=True,
    help="Or: errors against documents reviewed; marked words that the model strongly disputes.",
)
@click.option("--all-text", is_flag=True, help="Do not sample a corpus of over 60,000 words or so.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON Lines instead of a table.")
@encoder_option
@paper_options
@output_option
def command(
    files: tuple[Path, ...],
    methods: tuple[str, ...],
    folds: int,
    report: str,
    all_text: bool,
    as_json: bool,
    output: Path | None,
    encoder: str | None,
    **given: Any,
) -> None:
    """Score methods on marked texts, each document held out from the model that judges it."""
    from scd_core.evaluation.trial import MOST_CHARACTERS, Trial

    usual = list(METHODS) if report == "scores" else [DEFAULT_METHOD]
    options = with_encoder(options_by_method(methods or usual, given), encoder)
    trial = Trial.of(read_inputs(files), folds, None if all_text else MOST_CHARACTERS)
    rows_of = {"scores": _scores, "progress": _curves, "slips": _slips}[report]
    with progress_bar() as progress:
        rows = rows_of(trial, options, progress)
    say(f"Measured on {trial.describe()}.")
    write_output(json_lines(rows) if as_json else table(rows), output)


def _scores(trial: "Trial", options: Options, progress: Progress) -> Rows:
    from scd_core.evaluation import compare

    comparison = compare(trial, list(options), progress, options)
    failures = [f"{method}: {reason}" for method, reason in comparison.failures.items()]
    if len(failures) == len(options):
        raise UraiError(failures[0])
    for failure in failures:
        say(failure)
    return comparison.rows()


def _curves(trial: "Trial", options: Options, progress: Progress) -> Rows:
    from scd_core.evaluation.learning_curve import learning_curve

    return [
        {"method": method, "reviewed": reviewed, f"{trial.unit} wrong in 100": round(wrong, 1)}
        for method, own in options.items()
        for reviewed, wrong in learning_curve(trial, method, progress, **own)
    ]


def _slips(trial: "Trial", options: Options, progress: Progress) -> Rows:
    from scd_core.evaluation.slips import likely_slips

    return [
        {
            "method": method,
            "id": slip.document,
            "start": slip.start,
            "end": slip.end,
            "marked": slip.decided.name.lower(),
            "against": round(slip.against, 3),
            "text": slip.text,
        }
        for method, own in options.items()
        for slip in likely_slips(trial, trial.held_out(method, progress, **own))
    ]
