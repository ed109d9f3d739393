"""Cutting passages of any length into windows that the encoder can read, and batching them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.detectors.neural.pieces import Pieces
from scd_core.detectors.neural.rendering import Rendering
from scd_core.sequence.features import Features

LONGEST = 400
"""In pieces."""


class Window(NamedTuple):
    pieces: Ints
    spans: Ints
    """(tokens, 2): each token's first and last piece."""
    values: Floats
    links: Ints
    tokens: slice
    """Among those of all passages."""
    own: slice
    """The tokens that it speaks for. The others are there as context."""


def windows_of(
    renderings: Sequence[Rendering], features: Features, pieces: Pieces, longest: int
) -> Iterator[Window]:
    assert features.links is not None
    opening, closing = pieces.brackets
    room = longest - 2
    for rendering, origin in zip(renderings, features.bounds.tolist(), strict=False):
        rows, ranges = pieces.cut(rendering.text)
        spans, fit = _spans(rendering, ranges, room // 4)
        for first, stop, own in _stretches(spans, room):
            low = spans[first, 0]
            high = min(_after(spans, stop, rows), low + room)
            tokens = slice(origin + first, origin + stop)
            yield Window(
                np.concatenate([[opening], rows[low:high], [closing]]),
                spans[first:stop] - low + 1,
                np.column_stack([features.values[tokens], fit[first:stop]]).astype(np.float32),
                features.links[tokens],
                tokens,
                own,
            )


def _after(spans: Ints, stop: int, rows: Ints) -> int:
    """Where the pieces of the tokens before `stop` end, with the punctuation that follows."""
    return len(rows) if stop == len(spans) else int(max(spans[stop, 0], spans[stop - 1, 1] + 1))


def _spans(rendering: Rendering, ranges: Ints, most: int) -> tuple[Ints, Floats]:
    """Each token's first and last piece, and where in them it stands if it is only a letter."""
    firsts = np.searchsorted(ranges[:, 1], rendering.starts, "right").clip(max=len(ranges) - 1)
    lasts = (np.searchsorted(ranges[:, 0], rendering.ends) - 1).clip(firsts, firsts + most)
    inside = [rendering.starts - ranges[firsts, 0], ranges[lasts, 1] - rendering.ends]
    margins = np.column_stack(inside).clip(0, 6)
    return np.column_stack([firsts, lasts]), np.column_stack([margins, margins > 0])


def _stretches(spans: Ints, room: int) -> Iterator[tuple[int, int, slice]]:
    """The first and stop token of each window. They overlap, so that every token has context."""
    firsts, lasts, margin = spans[:, 0], spans[:, 1], room // 12
    length = int(lasts[-1] - firsts[0]) + 1
    parts = 1 if length <= room else -(-length // (room - 3 * margin))
    done = 0
    while done < len(spans):
        first = int(np.searchsorted(firsts, firsts[done] - margin))
        reach = room if parts == 1 else min(room, length // parts + 3 * margin)
        stop = max(done + 1, int(np.searchsorted(lasts, firsts[first] + reach)))
        settled = max(done + 1, int(np.searchsorted(lasts, lasts[stop - 1] - margin)))
        settled = stop if stop == len(spans) else settled
        yield first, stop, slice(done - first, settled - first)
        done = settled


def batches(lengths: Floats | Ints, size: int) -> list[Ints]:
    """Windows of about one length together, so that little work is spent on padding."""
    order = np.argsort(lengths, kind="stable")
    filled = np.cumsum(lengths[order]) // size
    return np.split(order, np.flatnonzero(np.diff(filled)) + 1)
