from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scd_core.cli.files import files_argument, read_inputs, say
from scd_core.cli.output import output_option, write_output
from scd_core.cli.reporting import json_lines, progress_bar
from scd_core.cli.word_options import make_analyser, train_option, word_list_option

if TYPE_CHECKING:
    from scd_core.morphology import Analyser, Word
    from scd_core.text.document import Document


@click.command("words")
@files_argument
@train_option
@word_list_option
@click.option(
    "--method",
    type=click.Choice(["grammar", "dictionary", "morfessor"], case_sensitive=False),
    default="grammar",
    show_default=True,
    help="The whole analyser, listed words without paradigms, or induced morphs.",
)
@click.option("--analyses", is_flag=True, help="Also write each word's ranked analyses.")
@click.option("--keep", is_flag=True, help='Keep the "words" that FILE has, and only analyse them.')
@output_option
def command(
    files: tuple[Path, ...],
    train: tuple[Path, ...],
    word_list: Path | None,
    method: str,
    analyses: bool,
    keep: bool,
    output: Path | None,
) -> None:
    """Undo sandhi and clitics, and give each word its place and lemma.

    Writes a line of JSON for each document. Splits that you corrected in the app stay.
    """
    documents = read_inputs(files)
    if not keep and (listed := sum(map(_has_only_a_list, documents))):
        say(f'The "words" of {listed:,} of the documents are found afresh; --keep keeps them.')
        documents = [
            replace(each, word_splits=()) if _has_only_a_list(each) else each for each in documents
        ]
    analyser = make_analyser(documents, train, word_list, method)
    with progress_bar() as progress:
        found = zip(documents, analyser.words_of_each(documents, progress=progress), strict=True)
        lines = json_lines(_record(*each, analyser, analyses) for each in found)
    write_output(lines, output)


def _has_only_a_list(document: "Document") -> bool:
    """As this command writes it, which does not say that a person has read it."""
    splits = [(split.start, split.end, split.analyses) for split in document.word_splits]
    return splits == [(0, len(document.text), ())]


def _record(
    document: "Document", words: "list[Word]", analyser: "Analyser", in_full: bool
) -> dict[str, object]:
    ranked = [analyser.analyses(word) for word in words]
    return {
        "id": document.id,
        "text": document.text,
        "words": [word.form for word in words],
        "places": [[word.start, word.end] for word in words],
        "lemmas": [analyses[0].lemma for analyses in ranked],
        "guessed": [number for number, each in enumerate(ranked) if each[0].basis.is_guess],
        **({"analyses": [[one.to_json() for one in each] for each in ranked]} if in_full else {}),
    }
