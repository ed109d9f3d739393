"""Finding words in a document, whichever script either is written in."""

from collections.abc import Sequence

import numpy as np
import regex

from scd_core.project.review.evidence import Evidence
from scd_core.text.document import Document
from scd_core.text.scripts import to_iso
from scd_core.text.spans import Range
from scd_core.text.tokens import words


def find(document: Document, query: str, whole_words: bool = True) -> list[Range]:
    """Where the query's words stand in a row. A match inside a word gives the whole word."""
    evidence = Evidence.of(document)
    units, joint = evidence.units, "" if evidence.is_unspaced else " "
    wanted = regex.escape(joint.join(_spelled(words(query).forms)))
    if not wanted or not len(units):
        return []
    spellings = _spelled(units.forms)
    ends = np.cumsum([len(spelling) + len(joint) for spelling in spellings])
    pattern = rf"(?<![^ ]){wanted}(?![^ ])" if whole_words and joint else rf"{wanted}(?!\p{{M}})"
    found: list[Range] = []
    for match in regex.finditer(pattern, joint.join(spellings)):
        first, last = np.searchsorted(ends, [match.start(), match.end() - 1], side="right")
        if not found or found[-1][1] <= units.starts[first]:
            found.append((int(units.starts[first]), int(units.ends[last])))
    return found


def _spelled(forms: Sequence[str]) -> list[str]:
    """Not sound keys, by which a search for "bat" would find "pat"."""
    return to_iso("\0".join(forms).casefold(), hiatus="").split("\0")
