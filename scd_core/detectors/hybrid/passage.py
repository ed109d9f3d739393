"""A document as the hybrid reads it: tokens, and what the known poem says of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scd_core.alignment.aligner import Alignment
from scd_core.arrays import Floats, Ints
from scd_core.text.document import Document
from scd_core.text.style import Style
from scd_core.text.tokens import Tokens, letters, words

POEM_VALUES = 6
# The aligner's odds are far too sure, as it knows nothing of slips and variant readings.
_LEAST_DOUBT = 0.01


class Manner(NamedTuple):
    """How a text is read: each manner has its own network."""

    by_letter: bool = False
    unspaced: bool = False
    leaf: bool = False

    @property
    def style(self) -> Style:
        return Style(self.unspaced, self.leaf)

    def suited_to(self, style: Style) -> "Manner":
        """The nearest manner that asks no more of a text than it has."""
        unspaced = self.unspaced or style.unspaced
        return Manner(self.by_letter or unspaced, unspaced, self.leaf or style.leaf)

    def cut(self, document: Document) -> Tokens:
        return (letters if self.by_letter else words)(document.text, document.signs)


@dataclass(frozen=True, slots=True)
class Passage:
    forms: list[str]
    gaps: list[str]
    """What follows each token."""
    poem: Floats | None = None
    """(tokens, POEM_VALUES)"""
    voices: Ints | None = None
    folds: Ints | None = None
    """Of each token, in training."""

    @classmethod
    def of(cls, tokens: Tokens, alignment: Alignment | None = None) -> "Passage":
        poem = _poem_values(alignment) if alignment and alignment.fits else None
        return cls(tokens.forms, tokens.gaps[1:], poem)

    def __len__(self) -> int:
        return len(self.forms)

    def part(self, which: slice | Ints) -> "Passage":
        def chosen(texts: list[str]) -> list[str]:
            return texts[which] if isinstance(which, slice) else [texts[at] for at in which]

        return Passage(
            chosen(self.forms),
            chosen(self.gaps),
            None if self.poem is None else self.poem[which],
            None if self.voices is None else self.voices[which],
            None if self.folds is None else self.folds[which],
        )


def gloss_odds(alignment: Alignment) -> Floats:
    """The log odds of commentary by the poem alone."""
    gloss = alignment.cover.gloss
    return np.log((gloss + _LEAST_DOUBT) / (1 - gloss + _LEAST_DOUBT))


def poem_values(passages: Sequence[Passage]) -> Floats:
    """Zeros where there is no poem."""
    if all(passage.poem is None for passage in passages):
        return np.zeros((sum(map(len, passages)), POEM_VALUES), np.float32)
    return np.concatenate(
        [
            np.zeros((len(each), POEM_VALUES)) if each.poem is None else each.poem
            for each in passages
        ]
    )


def voices_of(passages: Sequence[Passage]) -> Ints:
    return np.concatenate([passage.voices for passage in passages if passage.voices is not None])


def folds_of(passages: Sequence[Passage]) -> Ints:
    return np.concatenate([passage.folds for passage in passages if passage.folds is not None])


def _poem_values(alignment: Alignment) -> Floats:
    cover = alignment.cover
    free = cover.likeness * (1 - cover.claimed.clip(0, 1))
    columns = [cover.gloss, 1 - cover.gloss, gloss_odds(alignment) / 4, cover.likeness, free]
    return np.column_stack([*columns, cover.likeness > 0.9])
