import json
from pathlib import Path
from typing import Any

import click

from scd_core.cli.files import files_argument, output_option, read_inputs, say, write_output
from scd_core.cli.paper_options import options_by_method, paper_options
from scd_core.cli.reporting import progress_bar, table
from scd_core.detectors.methods import METHODS


@click.command("evaluate")
@files_argument
@click.option(
    "--method",
    "methods",
    type=click.Choice(METHODS, case_sensitive=False),
    multiple=True,
    help="May be repeated.  [default: all]",
)
@click.option("--folds", type=click.IntRange(2), default=5, show_default=True)
@click.option("--all-text", is_flag=True, help="Do not sample a corpus of over 70,000 words or so.")
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each method.")
@paper_options
@output_option
def command(
    files: tuple[Path, ...],
    methods: tuple[str, ...],
    folds: int,
    all_text: bool,
    as_json: bool,
    output: Path | None,
    **given: Any,
) -> None:
    """Score methods on marked texts, each document held out from the model that judges it."""
    from scd_core.errors import UraiError
    from scd_core.evaluation import evaluate
    from scd_core.evaluation.trial import MOST_CHARACTERS

    options = options_by_method(methods or METHODS, given)
    documents = read_inputs(files)
    most = None if all_text else MOST_CHARACTERS
    with progress_bar() as progress:
        comparison = evaluate(documents, list(options), folds, progress, options, most)
    failures = [f"{method}: {reason}" for method, reason in comparison.failures.items()]
    if len(failures) == len(options):
        raise UraiError(failures[0])
    for message in (*failures, f"Measured on {comparison.describe()}."):
        say(message)
    rows = comparison.rows()
    lines = map(json.dumps, rows) if as_json else table(rows)
    write_output("".join(f"{line}\n" for line in lines).encode(), output)
