from pathlib import Path

import click

from scd_core.cli.files import files_argument, read_inputs, to_option, write_documents
from scd_core.cli.output import output_option
from scd_core.cli.reporting import progress_bar, say_notices


@click.command("detect")
@files_argument
@click.option(
    "--model",
    metavar="MODEL",
    type=click.Path(path_type=Path),
    help="Made by `urai train`. Without one, the known poems alone are used.",
)
@click.option(
    "--base",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="The poems of the whole work; each document's passage is looked for in it.",
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    default=0.5,
    show_default=True,
    help="Higher favours base text; lower, commentary.",
)
@to_option
@output_option
def command(
    files: tuple[Path, ...],
    model: Path | None,
    base: Path | None,
    threshold: float,
    to: str,
    output: Path | None,
) -> None:
    """Find the commentary. What the files already mark is kept."""
    from scd_core.detectors import model_file
    from scd_core.detectors.methods import detect

    detector = model_file.load(model) if model else None
    documents = read_inputs(files)
    if base:
        from scd_core.alignment import locate

        work = "\n\n".join(poem.text for poem in read_inputs([base]))
        with progress_bar() as progress:
            documents = locate(documents, work, progress)
        unfound = (document.id for document in documents if not document.base)
        say_notices((name, f"no passage of {base} was found in it") for name in unfound)
    with progress_bar() as progress:
        detections = detect(documents, detector, threshold, progress)
    say_notices((each.document.id, notice) for each in detections for notice in each.notices)
    write_documents(detections, to, output, files)
