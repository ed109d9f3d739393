from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scd_core.cli.files import files_argument, read_inputs
from scd_core.cli.output import output_option, write_output
from scd_core.cli.paper_options import matrix_options, options_by_method
from scd_core.cli.reporting import json_lines, say_notices

if TYPE_CHECKING:
    from scd_core.scd.library import Library
    from scd_core.text.document import Document


@click.command("scds")
@files_argument
@click.option(
    "--corpus",
    metavar="FILE",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Texts with marked commentary or notes; may be repeated.  [default: the FILEs]",
)
@click.option(
    "--curve",
    type=click.Choice(["sliding", "tumbling"], case_sensitive=False),
    help="Also write the similarity and the most probably suited SCD of each window.",
)
@matrix_options
@output_option
def command(
    files: tuple[Path, ...],
    corpus: tuple[Path, ...],
    curve: str | None,
    output: Path | None,
    **given: Any,
) -> None:
    """Suggest glosses from a corpus, name its most similar documents, and tell what is unlike it.

    Writes a line of JSON for each document.
    """
    from scd_core.detectors.paper import PaperSettings
    from scd_core.errors import UraiError
    from scd_core.scd.library import Library

    settings = PaperSettings.from_json(options_by_method(["hmm"], given)["hmm"])
    documents = read_inputs(files)
    library = Library(read_inputs(corpus) if corpus else documents, settings.keys, settings.window)
    if not library.matrix.scds:
        raise UraiError("The corpus has no marked commentary or notes. Name one with --corpus.")
    records = [_record(library, document, curve) for document in documents]
    say_notices((each["id"], "unlike the corpus") for each in records if each["unlike"])
    write_output(json_lines(records), output)


def _record(library: "Library", document: "Document", curve: str | None) -> dict[str, Any]:
    familiarity = library.familiarity(document)
    glosses = [
        {**gloss._asdict(), "scd": gloss.scd._asdict()}
        for gloss in library.suggested_glosses(document)
    ]
    return {
        "id": document.id,
        "glosses": glosses,
        "similar": [found._asdict() for found in library.similar(document)],
        "unlike": familiarity and familiarity.is_unlike,
        **({"curve": list(_windows(library, document, curve))} if curve else {}),
    }


def _windows(library: "Library", document: "Document", curve: str) -> Iterator[dict[str, Any]]:
    """`start` is that of a sliding window's middle word, and of a tumbling window's first."""
    from scd_core.scd.search import NO_MATCH
    from scd_core.text.tokens import words

    tokens, matrix = words(document.text, document.signs), library.matrix
    if curve == "sliding":
        starts, [matches] = tokens.starts, matrix.slide([tokens.forms], document.id)
    else:
        firsts, matches = matrix.tumble(tokens.forms, without=document.id)
        starts = tokens.starts[firsts]
    for start, row, similarity in zip(starts.tolist(), *matches, strict=True):
        scd = None if row == NO_MATCH else matrix.scds[row].text
        yield {"start": start, "similarity": float(similarity), "scd": scd}
