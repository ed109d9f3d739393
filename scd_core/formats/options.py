"""What an editor may say about the files to be read."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from scd_core.text.spans import Voice

DASHES = "dashes"


class Convention(NamedTuple):
    """How a file tells the voices apart."""

    marking: str
    """`dashes`, brackets such as `[]` or `<<…>>`, or a style such as `bold` or `hi[rend=caps]`."""
    voice: Voice = Voice.COMMENTARY
    """The voice that is so marked. The rest is the other."""


class Split(StrEnum):
    HEADING = "heading"
    NUMBER = "number"
    BLANK_LINE = "blank-line"
    LINE = "line"
    DIVISION = "division"
    OUTER_DIVISION = "outer-division"


@dataclass(frozen=True, slots=True)
class Options:
    encoding: str | None = None
    convention: Convention | None = None
    notes: tuple[str, ...] = ()
    """The kinds of note that are commentary: footnotes, endnotes, comments, or TEI's notes."""
    split: Split | None = None
    join_lines: bool = False
    """Line ends are not word ends."""
    proposed_convention: bool = False
    """With no `convention`, each file is read by the one that it seems to follow."""
    proposed_split: bool = False
