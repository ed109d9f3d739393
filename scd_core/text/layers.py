"""The layers of a document other than its voices."""

from enum import StrEnum
from typing import NamedTuple

from scd_core.text.spans import By


class SignKind(StrEnum):
    FOLIO = "folio"
    PAGE = "page"
    LINE = "line"
    VERSE = "verse"
    LACUNA = "lacuna"
    EDITORIAL = "editorial"
    BREAK = "break"
    HEADING = "heading"
    POEM = "poem"
    """The verse, printed in full above the lemmata that repeat it."""
    SEPARATOR = "separator"
    """The dash or semicolon that a printed edition sets between the voices."""
    MARK = "mark"
    """A bracket that told the voices apart in the source file."""


WORDED = (SignKind.HEADING, SignKind.POEM)
"""The signs that have words of their own, which may be corrected or transliterated."""


class Sign(NamedTuple):
    """Characters that stay in the text but are no words."""

    start: int
    end: int
    kind: SignKind
    inside_word: bool = False
    """The letters on either side are one word."""


class Note(NamedTuple):
    """A located SCD: commentary kept outside the text, on the range it explains (may be empty)."""

    start: int
    end: int
    text: str
    by: By = By.MARKUP
    probability: float | None = None


class WordSplit(NamedTuple):
    """The words of a range once sandhi is undone."""

    start: int
    end: int
    words: tuple[str, ...]
    analyses: tuple[str, ...] = ()
    """For each word, the analysis that the editor chose, or an empty string."""


class Anchor(NamedTuple):
    """A range that still reads as it does from `offset` on in the text of the source file."""

    start: int
    end: int
    offset: int


class Source(NamedTuple):
    """The file that a document came from, and the map back into it."""

    name: str
    digest: str
    anchors: tuple[Anchor, ...] = ()
    """Between two anchors lies a correction. The first and last may be empty, to hold the ends."""
    takes_marks: bool = False
    """It is a TEI or Word file, into which the commentary can be written back."""
