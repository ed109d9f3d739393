"""Whether a document marks its sentences and its words."""

from enum import Enum

import regex

from scd_core.segmentation.sentences.rules import (
    STOPS,
    scanned,
)
from scd_core.text.document import Document

MARK = regex.compile(f"[{STOPS}]")
# In characters. With fewer marks than this, a text does not mark its sentences.
_SPARSEST_MARKS, _LONGEST_WORDS = 1000, 25


class Style(Enum):
    """How a document is written. Each style has a model of its own."""

    PUNCTUATED = "punctuated"
    BARE = "unpunctuated"
    UNSPACED = "unspaced"

    @classmethod
    def of(cls, document: Document) -> "Style":
        text = scanned(document)
        is_short_with_capitals = len(text) < _SPARSEST_MARKS / 2 and text != text.lower()
        if is_short_with_capitals or len(MARK.findall(text)) * _SPARSEST_MARKS >= len(text):
            return cls.PUNCTUATED
        return cls.UNSPACED if len(text) > _LONGEST_WORDS * len(text.split()) else cls.BARE
