"""What an encoder has learnt from, and so how much it should count on a document."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from scd_core.detectors.hybrid.passage import Passage, voices_of
from scd_core.text.tokens import UNDECIDED

# From fewer tokens than this it learns by heart, and is surer than it should be.
_WELL_TAUGHT = 9000
# Lessons this long fill whole windows, and so prepare it for any length.
_ANY_LENGTH = 200
# It expects the build of its lessons, which a whole chapter does not have, nor a bare poem.
_TOO_LONG, _ALWAYS_ENOUGH = 0.5, 20


class Experience(NamedTuple):
    """In tokens: all that it learnt from, and the lengths of document that it is used to."""

    taught: int
    shortest: float
    longest: float

    @classmethod
    def of(cls, passages: Sequence[Passage]) -> Self:
        shortest, longest = np.percentile(list(map(len, passages)), [1, 99]).tolist()
        taught = int(np.sum(voices_of(passages) != UNDECIDED))
        return cls(taught, min(shortest / 2, _ALWAYS_ENOUGH), longest * 2)

    @property
    def damping(self) -> float:
        return math.pow(min(self.taught / _WELL_TAUGHT, 1), 0.25)

    def say(self, length: int, taught_since: int) -> float:
        """From 0 to 1. It fades as the default detector goes on to learn from more."""
        if length < self.shortest:
            return 0
        is_used_to = length <= self.longest or self.longest >= 2 * _ANY_LENGTH
        return math.sqrt(min(self.taught / taught_since, 1)) * (1 if is_used_to else _TOO_LONG)
