"""Ranges of one voice, and how one layer of them is laid over another."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypeVar

Row = TypeVar("Row", bound=tuple[Any, ...])
Range = tuple[int, int]
"""Half-open, in code points."""


class Voice(IntEnum):
    BASE = 0
    COMMENTARY = 1


class By(StrEnum):
    """Who gave a range its voice."""

    MODEL = "model"
    EDITOR = "editor"
    MARKUP = "markup"
    BULK = "bulk"

    @property
    def has_read_it(self) -> bool:
        """Only what a person has read may teach a model."""
        return self in (By.EDITOR, By.MARKUP)


class Span(NamedTuple):
    start: int
    end: int
    voice: Voice = Voice.COMMENTARY
    by: By = By.EDITOR
    probability: float | None = None
    """How sure the model was of this voice."""
    shared: bool = False
    """The consonant of the first letter belongs to the range before, as in கெடு|மறிவு."""
    kind: str = ""
    remark: str = ""
    lemma: Range | None = None
    """What a gloss explains. None means the base words just before it; an empty range, nothing."""

    def clipped(self, start: int, end: int) -> "Span":
        """The part between `start` and `end`, which must overlap this span."""
        return self._replace(
            start=max(self.start, start),
            end=min(self.end, end),
            shared=self.shared and start <= self.start,
        )


def within(layer: Sequence[Span], start: int, end: int) -> list[Span]:
    """What a layer (sorted spans that do not overlap) holds between `start` and `end`."""
    if start >= end:
        return []
    first = bisect_right(layer, start, key=attrgetter("end"))
    last = bisect_left(layer, end, key=attrgetter("start"))
    spans = list(layer[first:last])
    if spans:
        spans[0] = spans[0].clipped(start, end)
        spans[-1] = spans[-1].clipped(start, end)
    return spans


def lay_over(lower: Sequence[Span], upper: Iterable[Span]) -> tuple[Span, ...]:
    """The layer `upper`, with `lower` showing wherever it leaves a gap."""
    spans: list[Span] = []
    reached = 0
    for span in upper:
        spans += within(lower, reached, span.start)
        spans.append(span)
        reached = span.end
    if lower:
        spans += within(lower, reached, lower[-1].end)
    return tuple(spans)


def trimmed(text: str, start: int, end: int) -> Range:
    """Without spaces at either end."""
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return start, start + len(part.strip())


def overlapping(layer: Sequence[Row], start: int, end: int) -> Sequence[Row]:
    """The items of a layer that reach into a range, unclipped."""
    first = bisect_right(layer, start, key=itemgetter(1))
    return layer[first : bisect_left(layer, end, key=itemgetter(0))]
