from pathlib import Path

import click

from scd_core.cli.files import files_argument, read_inputs, say
from scd_core.cli.output import output_option, write_output
from scd_core.cli.reporting import progress_bar
from scd_core.cli.word_options import make_analyser, train_option, word_list_option

_BY_SUFFIX = {".docx": "docx", ".xml": "tei", ".xlsx": "xlsx"}


@click.command("glossary")
@files_argument
@train_option
@word_list_option
@click.option("--search", "query", default="", help="Only the entries that a word finds.")
@click.option(
    "--to",
    type=click.Choice(["csv", "xlsx", "docx", "tei"], case_sensitive=False),
    help="The format to write.  [default: by the name of --output, or csv]",
)
@output_option
def command(
    files: tuple[Path, ...],
    train: tuple[Path, ...],
    word_list: Path | None,
    query: str,
    to: str | None,
    output: Path | None,
) -> None:
    """Compile every lemma of the base text, with its forms, places, contexts and glosses."""
    from scd_core.glossary import compile_glossary, search
    from scd_core.glossary.entries import caveats
    from scd_core.glossary.exports import export_glossary

    documents = read_inputs(files)
    analyser = make_analyser(documents, train, word_list)
    with progress_bar() as progress:
        entries = search(compile_glossary(documents, analyser, progress), query, analyser)
    for notice in caveats(documents):
        say(notice)
    to = to or _BY_SUFFIX.get(output.suffix.lower() if output else "", "csv")
    write_output(export_glossary(entries, to), output)
