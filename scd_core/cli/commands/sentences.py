from dataclasses import replace
from pathlib import Path

import click

from scd_core.cli.cuts import to_option, written
from scd_core.cli.files import files_argument, read_inputs, say
from scd_core.cli.output import output_option, write_output
from scd_core.cli.reporting import progress_bar
from scd_core.segmentation.methods import DEFAULT_SENTENCE_METHOD, SENTENCE_METHODS


@click.command("sentences")
@files_argument
@click.option(
    "--train",
    metavar="FILE",
    multiple=True,
    type=click.Path(path_type=Path),
    help='Learn from these too: JSON Lines with "starts", or any punctuated text. Repeatable.',
)
@click.option(
    "--method",
    type=click.Choice(list(SENTENCE_METHODS), case_sensitive=False),
    default=DEFAULT_SENTENCE_METHOD,
    show_default=True,
    help="With too little to learn from, the rules are used.",
)
@click.option(
    "--abbreviation",
    metavar="WORD",
    multiple=True,
    help="A further word whose full stop ends no sentence. Repeatable.",
)
@click.option("--afresh", is_flag=True, help="Ignore the sentence cuts that FILE already has.")
@to_option
@output_option
def command(
    files: tuple[Path, ...],
    train: tuple[Path, ...],
    method: str,
    abbreviation: tuple[str, ...],
    afresh: bool,
    to: str,
    output: Path | None,
) -> None:
    """Cut texts into sentences, with or without punctuation."""
    from scd_core.segmentation.sentences.segmenter import SentenceSegmenter
    from scd_core.text.cuts import Cuts

    documents, teachers = read_inputs(files), read_inputs(train) if train else []
    if afresh:
        documents = [replace(document, sentences=Cuts()) for document in documents]
    if decided := sum(bool(document.sentences.settled) for document in documents):
        say(f"Cuts already decided in {decided:,} of the documents stay; --afresh ignores them.")
    with progress_bar() as progress:
        segmenter = SentenceSegmenter.fit(teachers, documents, method, abbreviation, progress)
    for notice in segmenter.notices:
        say(notice)
    readings = segmenter.read(documents)
    cut = [reading.suggest(document) for reading, document in zip(readings, documents, strict=True)]
    keys = [
        {"starts": document.sentences.starts(), "abbreviations": reading.abbreviations()}
        for document, reading in zip(cut, readings, strict=True)
    ]
    write_output(written(cut, keys, to), output)
