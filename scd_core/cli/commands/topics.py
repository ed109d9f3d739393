from pathlib import Path
from typing import Any

import click

from scd_core.cli.cuts import to_option, written
from scd_core.cli.files import files_argument, read_inputs
from scd_core.cli.output import output_option, write_output
from scd_core.cli.reporting import progress_bar
from scd_core.segmentation.methods import DEFAULT_TOPIC_METHOD, TOPIC_METHODS


@click.command("topics")
@files_argument
@click.option(
    "--method",
    type=click.Choice(list(TOPIC_METHODS), case_sensitive=False),
    default=DEFAULT_TOPIC_METHOD,
    show_default=True,
    help="None is told the number of sections.",
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="Cut where cohesion dips below this: higher cuts more. Without it, the method chooses.",
)
@click.option("--curve", is_flag=True, help='Add "cohesion", a list of [offset, value].')
@to_option
@output_option
def command(
    files: tuple[Path, ...],
    method: str,
    threshold: float | None,
    curve: bool,
    to: str,
    output: Path | None,
) -> None:
    """Cut texts where the topic changes. Texts of one kind are best given together."""
    from scd_core.segmentation.topics import measure_cohesion

    documents = read_inputs(files)
    with progress_bar() as progress:
        curves = measure_cohesion(documents, method, progress)
    cut = [
        own.suggest(document, threshold) for own, document in zip(curves, documents, strict=True)
    ]
    keys: list[dict[str, Any]] = [{"starts": document.topics.starts()} for document in cut]
    for added, own in zip(keys, curves if curve else (), strict=False):
        added["cohesion"] = list(
            zip(own.offsets.tolist(), own.values.round(3).tolist(), strict=True)
        )
    write_output(written(cut, keys, to), output)
