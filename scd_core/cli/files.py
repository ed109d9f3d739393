"""Input and output that all commands share. Importing this module is cheap."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scd_core.cli.output import write_output
from scd_core.formats.targets import TARGETS

if TYPE_CHECKING:
    from scd_core.detectors.decoding import Detection
    from scd_core.text.document import Document

files_argument = click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
to_option = click.option(
    "--to",
    type=click.Choice(list(TARGETS), case_sensitive=False),
    default="jsonl",
    show_default=True,
    help="The format to write.",
)


def say(message: str) -> None:
    """Tell the user something, away from the results."""
    click.echo(f"urai: {message}", err=True)


def read_inputs(paths: Iterable[Path]) -> "list[Document]":
    """All the documents in files, folders and zips. Notices go to standard error."""
    from scd_core.formats import read_documents

    return read_documents(paths, notify=say)


def write_documents(
    detections: "Sequence[Detection]", to: str, output: Path | None, files: Iterable[Path]
) -> None:
    """`files` are those that the documents were read from, for writing back into them."""
    from scd_core.formats.reading import Batch
    from scd_core.formats.writing import export

    batch = Batch()
    for file in files if to == "source" else ():
        batch.add_path(file)
    sources = {parsed.digest: parsed.data for parsed in batch.files}
    documents = [detection.document for detection in detections]
    exported = export(documents, to, sources=sources.get, detections=detections)
    for notice in exported.notices if to != "jsonl" else ():
        say(notice)
    write_output(exported.data, output)
