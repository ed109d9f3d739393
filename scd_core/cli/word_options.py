"""What the commands about words share. Importing this module is cheap."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scd_core.cli.files import read_inputs
from scd_core.cli.reporting import progress_bar
from scd_core.errors import UraiError

if TYPE_CHECKING:
    from scd_core.morphology import Analyser
    from scd_core.text.document import Document

train_option = click.option(
    "--train",
    metavar="FILE",
    multiple=True,
    type=click.Path(path_type=Path),
    help='Texts with corrected "words" to learn from; may be repeated.',
)
word_list_option = click.option(
    "--word-list",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your own lemmas: one a line, then its pattern unless it is a noun.",
)


def make_analyser(
    documents: "Sequence[Document]",
    train: Sequence[Path],
    word_list: Path | None,
    method: str = "grammar",
) -> "Analyser":
    from scd_core.formats.encoding import decode
    from scd_core.morphology import Analyser, Method, read_word_list

    teachers = read_inputs(train) if train else []
    if train and not any(document.word_splits for document in teachers):
        raise UraiError(
            f'{train[0]} has no corrected splits to learn from: give each text its "words".'
        )
    listed = read_word_list(decode(word_list.read_bytes()), word_list.name) if word_list else []
    with progress_bar() as progress:
        return Analyser([*teachers, *documents], listed, Method(method), progress)
