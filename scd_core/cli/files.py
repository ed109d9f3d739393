"""Input and output that all commands share. Importing this module is cheap."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scd_core.atomic import write_atomically

if TYPE_CHECKING:
    from scd_core.text.document import Document

FORMATS = (
    "jsonl base commentary brackets table glosses xlsx poem html "
    "docx docx-notes tei tei-notes source"
).split()

files_argument = click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
output_option = click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="Write to this file instead of standard output.",
)
to_option = click.option(
    "--to",
    type=click.Choice(FORMATS, case_sensitive=False),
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


def write_output(data: bytes, output: Path | None) -> None:
    """To standard output, or to a file that appears whole or not at all."""
    if output is None or str(output) == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        write_atomically(output, data)
