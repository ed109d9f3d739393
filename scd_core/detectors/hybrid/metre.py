"""Verses in one metre are of nearly one length, so a verse's base text must add up to that."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.detectors.hybrid import states
from scd_core.detectors.hybrid.passage import Passage, voices_of
from scd_core.sequence.features import bounds_of
from scd_core.sequence.totals import Total
from scd_core.text.spans import Voice
from scd_core.text.tokens import UNDECIDED

_FEWEST_VERSES, _MOST_UNDECIDED = 3, 0.1
# In sounds. Anything longer is no single verse, and the time to decode grows with both.
_LONGEST_VERSE, _LONGEST_TEXT = 300, 2000
# A few verses agree by chance, and a wide spread is no metre.
_LEAST_SPREAD, _MOST_SPREAD, _LEAST_TEXT_SPREAD = 0.08, 0.33, 0.2
# A commentator skips words, and a work changes its metre: no length is ruled out.
_ASTRAY, _ASTRAY_BY_FEW = 0.04, 0.5
_SPREADS_TO_ASTRAY = 4
_IS_BASE = states.VOICES == Voice.BASE


class Bell(NamedTuple):
    """A normal curve, fitted so that outliers do not move it."""

    middle: float
    spread: float

    @classmethod
    def of(cls, values: Floats, least_spread: float) -> Self:
        middle = float(np.median(values))
        return cls(middle, max(1.48 * float(np.median(np.abs(values - middle))), least_spread))

    def height(self, values: Floats | float) -> Floats:
        """1 at the middle."""
        return np.exp(-np.square((values - self.middle) / self.spread) / 2)


@dataclass(frozen=True)
class Metre:
    base: Bell
    """Of the number of sounds in a verse's base text."""
    text: Bell
    """Of the log of that number for the verse with its commentary."""
    verses: int

    def __post_init__(self) -> None:
        is_verse = 0 < self.base.spread <= self.base.middle <= _LONGEST_VERSE
        if not (is_verse and self.text.spread > 0 and self.verses > 0):
            raise ValueError("no verses have such lengths")

    @classmethod
    def of(cls, passages: Sequence[Passage], sizes: Ints) -> Self | None:
        """From whole documents and the sounds in each token. None for prose, or mixed metres."""
        voices, starts = voices_of(passages), bounds_of(map(len, passages))[:-1]
        counted = np.stack([voices == Voice.BASE, voices == UNDECIDED, np.ones(len(voices))])
        base, undecided, whole = np.add.reduceat(counted * sizes, starts, axis=1)
        known = undecided < _MOST_UNDECIDED * whole
        if known.sum() < _FEWEST_VERSES:
            return None
        verse = Bell.of(base[known], _LEAST_SPREAD * float(np.median(base[known])))
        if not 0 < verse.spread <= _MOST_SPREAD * verse.middle or verse.middle > _LONGEST_VERSE:
            return None
        return cls(verse, Bell.of(np.log(whole[known]), _LEAST_TEXT_SPREAD), int(known.sum()))

    def total(self, sizes: Ints) -> Total | None:
        """For a document with so many sounds in each token, as far as it looks like one verse."""
        length, astray = int(sizes.sum()), _ASTRAY + _ASTRAY_BY_FEW / self.verses
        with_commentary, without = self.text.height(math.log(length)), self.base.height(length)
        likeness = max(float(with_commentary), float(without))
        if likeness < astray or length > _LONGEST_TEXT:
            return None
        return Total(sizes, _IS_BASE, likeness * self._heights + astray)

    @cached_property
    def _heights(self) -> Floats:
        return self.base.height(np.arange(self.base.middle + _SPREADS_TO_ASTRAY * self.base.spread))

    def to_parts(self) -> list[Any]:
        return [self.base, self.text, self.verses]

    @classmethod
    def from_parts(cls, parts: list[Any]) -> Self:
        base, text, verses = parts
        return cls(Bell(*base), Bell(*text), verses)
