"""A letter that holds the last consonant of one voice and the first vowel of the next."""

import unicodedata
from bisect import bisect_right
from operator import itemgetter
from typing import NamedTuple

from scd_core.text.document import Document
from scd_core.text.letters import snap_to_letters


class SharedLetter(NamedTuple):
    end: int
    consonant: str
    vowel: str


def shared_letter(document: Document, start: int) -> SharedLetter | None:
    """மறிவு's first letter as ம் and அ. Indian scripts share one layout, so offsets do it."""
    for layer in (document.decisions, document.suggestions):
        index = bisect_right(layer, start, key=itemgetter(1))
        if index < len(layer) and layer[index].start <= start:
            if not (layer[index].shared and layer[index].start == start):
                return None
            _, end = snap_to_letters(document.text, start, start + 1)
            letter = unicodedata.normalize("NFC", document.text[start:end])
            consonant, marks = letter[0], letter[1:]
            block, sign = ord(consonant) & ~0x7F, ord(marks[0]) & 0x7F if marks else 0x3D
            if 0x900 <= block < 0xD80 and 0x3D <= sign <= 0x4C:
                vowel = chr(block + sign - 0x38) + marks[1:]
                return SharedLetter(end, consonant + chr(block + 0x4D), vowel)
    return None
