from pathlib import Path

import click

from scd_core.cli.files import files_argument, read_inputs
from scd_core.cli.output import output_option, write_output
from scd_core.cli.reporting import progress_bar, say_notices
from scd_core.cli.word_options import make_analyser, train_option, word_list_option
from scd_core.errors import UraiError


@click.command("variants")
@files_argument
@train_option
@word_list_option
@output_option
def command(
    files: tuple[Path, ...], train: tuple[Path, ...], word_list: Path | None, output: Path | None
) -> None:
    """List where the commentator's reading differs from the known poem by more than sandhi.

    Writes CSV, or an Excel file if --output ends in .xlsx.
    """
    from scd_core.glossary import collate
    from scd_core.glossary.exports import export_variants

    documents = read_inputs(files)
    if not any(document.base for document in documents):
        raise UraiError('No document has a known poem ("base"); urai detect --base adds it.')
    analyser = make_analyser(documents, train, word_list)
    with progress_bar() as progress:
        collation = collate(documents, analyser, progress)
    say_notices((name, f"not compared: {why}") for name, why in collation.obstacles.items())
    to = "xlsx" if output and output.suffix.lower() == ".xlsx" else "csv"
    write_output(export_variants(collation.variants, to), output)
