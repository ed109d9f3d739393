"""Numbering the codes that training has seen."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scd_core.arrays import Ints
from scd_core.compiled import compiled
from scd_core.sequence.features import MIXER

UNKNOWN = 0


@dataclass(frozen=True)
class Vocabulary:
    """Numbers its codes from 1."""

    codes: Ints

    @classmethod
    def of(cls, codes: Ints, least_count: int = 1) -> "Vocabulary":
        distinct, counts = np.unique(codes, return_counts=True)
        return cls(distinct[counts >= least_count])

    def __len__(self) -> int:
        return len(self.codes) + 1

    def numbers(self, codes: Ints) -> Ints:
        """In the shape of `codes`. A hash table, as binary search is ten times slower."""
        return _look_up(self._slots, self.codes, codes.ravel()).reshape(codes.shape)

    @cached_property
    def _slots(self) -> Ints:
        slots = np.zeros(4 << len(self.codes).bit_length(), np.int32)
        _fill(slots, self.codes)
        return slots


@compiled
def _slot(slots: Ints, known: Ints, code: int) -> int:
    mask = len(slots) - 1
    slot = ((code ^ (code >> 31)) * MIXER >> 32) & mask
    while slots[slot] != UNKNOWN and known[slots[slot] - 1] != code:
        slot = (slot + 1) & mask
    return slot


@compiled
def _fill(slots: Ints, known: Ints) -> None:
    for index in range(len(known)):
        slots[_slot(slots, known, known[index])] = index + 1


@compiled
def _look_up(slots: Ints, known: Ints, codes: Ints) -> Ints:
    numbers = np.empty(len(codes), np.int32)
    for index in range(len(codes)):
        numbers[index] = slots[_slot(slots, known, codes[index])]
    return numbers
