"""The sounds of many tokens as one array, for code that compares them in bulk."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Bools, Ints


class Sounds(NamedTuple):
    """Token `i` is `symbols[starts[i]:ends[i]]`. A `SPACE` stands first and after spaced tokens."""

    symbols: Ints
    starts: Ints
    ends: Ints


SPACE = ord(" ")


def numbered(forms: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct forms, and each form's place among them, so that work is done once a form."""
    places: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, forms), np.int64, len(forms))
    return list(places), numbers


def spell(keys: Sequence[str], places: Ints, spaced: Bools) -> Sounds:
    """The sounds of the tokens whose keys are `keys[places]`."""
    spelled = " ".join(["", *keys, ""]).encode("utf-32-le", "surrogatepass")
    key_lengths = np.fromiter(map(len, keys), np.int64, len(keys))
    key_starts = np.cumsum(key_lengths + 1) - key_lengths
    lengths = key_lengths[places]
    steps = lengths + spaced
    starts = np.cumsum(steps) - steps + 1
    source = np.arange(steps.sum() + 1)
    source[1:] += np.repeat(key_starts[places] - starts, steps)
    return Sounds(np.frombuffer(spelled, np.int32)[source], starts, starts + lengths)
