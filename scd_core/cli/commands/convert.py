from pathlib import Path
from typing import Any

import click

from scd_core.cli.files import files_argument
from scd_core.cli.output import output_option
from scd_core.formats.options import Split
from scd_core.formats.targets import TARGETS

_MARKING = "dashes, brackets such as '[]', or a style: bold, colour:ff0000, 'hi[rend=caps]'"


def _one_of(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


@click.command("convert")
@files_argument
@click.option("--encoding", metavar="NAME", help="tscii, or for text that is not Unicode, cp1252…")
@click.option("--commentary", metavar="MARKING", help=f"What marks the commentary: {_MARKING}.")
@click.option("--base-text", metavar="MARKING", help="What marks the base text instead.")
@click.option(
    "--notes",
    multiple=True,
    type=_one_of("footnotes", "endnotes", "comments", "notes"),
    help="Take these as commentary located in the text.",
)
@click.option(
    "--split", type=_one_of(*(way.value for way in Split)), help="Divide each file into documents."
)
@click.option("--as-proposed", is_flag=True, help="Accept the marking and division that Urai sees.")
@click.option("--join-lines", is_flag=True, help="Line ends are not word ends.")
@click.option(
    "--to",
    type=_one_of(*TARGETS, "project"),
    default="jsonl",
    show_default=True,
    help="The format to write.",
)
@click.option("--script", type=_one_of("tamil", "iso"), help="Write Tamil script or ISO 15919.")
@click.option("--brackets", default="[]", show_default=True, help="For --to brackets.")
@click.option("--title", help="Of the edition, in TEI, Word and HTML.")
@click.option("--titles", is_flag=True, help="In plain text, put titles above the documents.")
@click.option(
    "--into",
    metavar="PROJECT",
    type=click.Path(path_type=Path),
    help="Import into this project instead, carrying decisions over to changed documents.",
)
@click.option("--keep-apart", is_flag=True, help="With --into: replace no earlier version.")
@click.option("--file-wins", is_flag=True, help="With --into: marks overrule earlier decisions.")
@output_option
def command(files: tuple[Path, ...], **choices: Any) -> None:
    """Read files, folders, zips or projects, and write them in another format."""
    from scd_core.cli.converting import Request, convert

    convert(files, Request(**choices))
