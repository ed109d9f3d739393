"""The evidence on a batch of sequences, laid end to end."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from scd_core.arrays import Floats, Ints

MIXER = 0x2545F4914F6CDD1D
"""Multiplying by it scatters the bits of a code. Stored models depend on its value."""


@dataclass(frozen=True)
class Features:
    codes: Ints
    """(positions, columns) of int64, each naming a category, such as the hash of a suffix."""
    values: Floats
    """(positions, columns) of measurements."""
    bounds: Ints
    """Sequence `i` is the positions from `bounds[i]` to `bounds[i + 1]`."""
    links: Ints | None = None
    """(positions, columns): how far off a related position is, or 0 for none."""

    def __len__(self) -> int:
        return len(self.codes)

    @classmethod
    def joined(cls, batches: Sequence["Features"]) -> "Features":
        links = [batch.links for batch in batches if batch.links is not None]
        return cls(
            np.concatenate([batch.codes for batch in batches]),
            np.concatenate([batch.values for batch in batches]),
            bounds_of(np.concatenate([np.diff(batch.bounds) for batch in batches])),
            np.concatenate(links) if links else None,
        )


def bounds_of(lengths: Iterable[int]) -> Ints:
    return np.cumsum([0, *lengths])


def hashed(names: Sequence[str]) -> Ints:
    """A code for each name, the same in every process."""
    codes = {name: zlib.crc32(name.encode(errors="surrogatepass")) for name in set(names)}
    return np.fromiter(map(codes.__getitem__, names), np.int64, len(names))


def combined(*columns: Ints) -> Ints:
    """One code for each combination of codes."""
    code: Ints = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        code = (code ^ (code >> 29)) * MIXER + column + 1
    return code


def shifted(column: Ints, by: int, bounds: Ints) -> Ints:
    """What the column holds `by` positions on, or -1 beyond the ends of the sequence."""
    moved = np.roll(column, -by)
    for step in range(abs(by)):
        outside = bounds[1:] - 1 - step if by > 0 else bounds[:-1] + step
        moved[outside[(outside >= 0) & (outside < len(column))]] = -1
    return moved
