from pathlib import Path
from typing import Any

import click

from scd_core.cli.encoder_option import encoder_option, with_encoder
from scd_core.cli.files import files_argument, read_inputs, say
from scd_core.cli.output import sparing_work, write_output
from scd_core.cli.paper_options import options_by_method, paper_options
from scd_core.cli.reporting import progress_bar
from scd_core.detectors.methods import ALL_METHODS, DEFAULT_METHOD, train


@click.command("train")
@files_argument
@click.option(
    "--output",
    "-o",
    metavar="MODEL",
    required=True,
    type=click.Path(path_type=Path, dir_okay=False),
    help="The model file to write.",
)
@click.option(
    "--method",
    type=click.Choice(ALL_METHODS, case_sensitive=False),
    default=DEFAULT_METHOD,
    show_default=True,
)
@encoder_option
@paper_options
@sparing_work
def command(
    files: tuple[Path, ...], output: Path, method: str, encoder: str | None, **given: Any
) -> None:
    """Learn from texts whose commentary is marked or whose poem is known."""
    from scd_core.detectors import model_file

    options = with_encoder(options_by_method([method], given), encoder)[method]
    documents = read_inputs(files)
    with progress_bar() as progress:
        detector = train(documents, method, progress, **options)
    write_output(model_file.dumps(detector), output)
    say(f"{output}: the {method} model is saved.")
