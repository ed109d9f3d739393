"""Verses in one metre are of nearly one length, so a verse's base text must add up to that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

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
# As shares of the usual length. A few verses agree by chance; a wide spread is no metre.
_LEAST_SPREAD, _MOST_SPREAD = 0.08, 0.33
# A commentator skips words, and a work changes its metre: no length is ruled out.
_ASTRAY, _ASTRAY_IN_ONE = 0.02, 0.5
_REACH = 4
_DEVIATIONS_PER_MEDIAN_DEVIATION = 1.48
_IS_BASE = states.VOICES == Voice.BASE


@dataclass(frozen=True)
class Metre:
    """How many sounds of base text a document holds, as its work's reviewed verses tell."""

    usual: float
    spread: float
    verses: int
    longest_text: float
    """In sounds of both voices. A longer document is taken for several verses."""

    def __post_init__(self) -> None:
        if not (0 < self.spread <= self.usual <= _LONGEST_VERSE and self.verses > 0):
            raise ValueError("no verses have such lengths")

    @classmethod
    def of(cls, passages: Sequence[Passage], sizes: Ints) -> Self | None:
        """From whole documents and the sounds in each token. None for prose, or mixed metres."""
        voices, starts = voices_of(passages), bounds_of(map(len, passages))[:-1]
        counted = np.stack([voices == Voice.BASE, voices == UNDECIDED, np.ones(len(voices))])
        base, undecided, whole = np.add.reduceat(counted * sizes, starts, axis=1)
        is_known = undecided < _MOST_UNDECIDED * whole
        base, whole = base[is_known], whole[is_known]
        if len(base) < _FEWEST_VERSES:
            return None
        usual = float(np.median(base))
        spread = _DEVIATIONS_PER_MEDIAN_DEVIATION * float(np.median(np.abs(base - usual)))
        if not 0 < usual <= _LONGEST_VERSE or spread > _MOST_SPREAD * usual:
            return None
        longest = 1.5 * float(np.percentile(whole, 95))
        return cls(usual, max(spread, _LEAST_SPREAD * usual), len(base), longest)

    def total(self, sizes: Ints) -> Total | None:
        """For a document with so many sounds in each token, unless it is too long for one verse."""
        is_one_verse = sizes.sum() <= min(self.longest_text, _LONGEST_TEXT)
        return Total(sizes, _IS_BASE, self._weights) if is_one_verse else None

    @cached_property
    def _weights(self) -> Floats:
        deviations = (np.arange(self.usual + _REACH * self.spread) - self.usual) / self.spread
        return np.exp(-(deviations**2) / 2) + _ASTRAY + _ASTRAY_IN_ONE / self.verses
