"""The encoder's word pieces, less those of scripts that the lessons are not written in."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from tokenizers import Tokenizer

from scd_core.arrays import Ints
from scd_core.detectors.protocol import Parts

FOREIGN = 0
"""The row of a piece that was left out."""

_LEAST_SCRIPT_SHARE = 0.02


@dataclass(frozen=True)
class Pieces:
    tokenizer: Tokenizer
    rows: Ints
    """For each of the tokenizer's pieces, its row in the table of embeddings."""

    @classmethod
    def suited_to(cls, texts: Sequence[str], tokenizer: Tokenizer) -> Self:
        """Most of a multilingual encoder is embeddings of which one corpus can use few."""
        letters: Counter[str] = Counter()
        for character, count in Counter("".join(texts)).items():
            letters[_script(character)] += count
        least = _LEAST_SCRIPT_SHARE * letters.total()
        scripts = {"", *(script for script, count in letters.items() if count >= least)}
        vocabulary = tokenizer.get_vocab()
        kept = np.zeros(max(vocabulary.values()) + 1, bool)
        kept[
            [at for piece, at in vocabulary.items() if scripts.issuperset(map(_script, piece))]
        ] = 1
        for text in texts:
            kept[tokenizer.encode(text).ids] = True
        return cls(tokenizer, kept.cumsum() * kept)

    @property
    def kept(self) -> Ints:
        return np.flatnonzero(self.rows)

    @property
    def brackets(self) -> Ints:
        """The rows of the two pieces between which the encoder expects a text."""
        return self.rows.take(np.array(self.tokenizer.encode("").ids))

    def cut(self, text: str) -> tuple[Ints, Ints]:
        """The pieces' rows, and their ranges in the text as (pieces, 2)."""
        found = self.tokenizer.encode(text, add_special_tokens=False)
        if not found.ids:
            return np.array([FOREIGN]), np.array([[0, len(text)]])
        return self.rows[found.ids], np.array(found.offsets)

    def to_parts(self) -> Parts:
        return {"tokenizer": self.tokenizer.to_str(), "rows": self.rows}

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        return cls(Tokenizer.from_str(parts["tokenizer"]), parts["rows"])


@cache
def _script(character: str) -> str:
    """Empty for what is no letter."""
    return unicodedata.name(character, "").partition(" ")[0] if character.isalpha() else ""
