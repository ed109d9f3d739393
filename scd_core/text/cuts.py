"""Where the sentences, or the topics, of a text begin: decisions apart from suggestions."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from scd_core.text.spans import Range


@dataclass(frozen=True, slots=True)
class Cuts:
    """A cut is the offset at which a segment other than the first begins. All are sorted."""

    made: tuple[int, ...] = ()
    """The cuts that a person made or confirmed."""
    settled: tuple[Range, ...] = ()
    """Where a person has decided that there is no cut but those made."""
    suggested: tuple[int, ...] = ()

    @classmethod
    def decided(cls, starts: Iterable[int], length: int) -> "Cuts":
        """These are all the cuts of a text of this length."""
        return cls().decide(0, length, [start for start in starts if 0 < start < length])

    def __bool__(self) -> bool:
        return bool(self.made or self.settled or self.suggested)

    def starts(self) -> tuple[int, ...]:
        """Decisions laid over suggestions."""
        standing = (start for start in self.suggested if not self.is_settled(start))
        return tuple(sorted({*self.made, *standing}))

    def is_settled(self, offset: int) -> bool:
        before = bisect_right(self.settled, offset, key=itemgetter(0))
        return before > 0 and offset < self.settled[before - 1][1]

    def decide(self, start: int, end: int, cuts: Iterable[int] = ()) -> "Cuts":
        """With the decision that there is no cut from `start` to before `end` but these."""
        kept = (cut for cut in self.made if not start <= cut < end)
        made = _ordered([*kept, *cuts])
        return replace(self, made=made, settled=_merged([*self.settled, (start, end)]))

    def withdraw(self, start: int, end: int) -> "Cuts":
        """With nothing decided from `start` to before `end`, so that the suggestions show again."""
        before = ((low, min(high, start)) for low, high in self.settled)
        after = ((max(low, end), high) for low, high in self.settled)
        return replace(self.decide(start, end), settled=_merged([*before, *after]))

    def moved(self, move: Callable[[int], int]) -> "Cuts":
        """With every offset moved, as by an edit of the text."""
        return Cuts(
            _ordered(map(move, self.made)),
            _merged((max(move(start), 0), move(end)) for start, end in self.settled),
            _ordered(map(move, self.suggested)),
        )

    def within(self, start: int, end: int) -> "Cuts":
        """The cuts of that part of the text, counted from its beginning."""
        first = bisect_right(self.settled, start, key=itemgetter(1))
        settled = self.settled[first : bisect_left(self.settled, end, key=itemgetter(0))]
        return Cuts(
            tuple(between(self.made, start, end)),
            tuple((low, min(high, end)) for low, high in settled),
            tuple(between(self.suggested, start, end)),
        ).moved(lambda offset: offset - start)


def between(cuts: Sequence[int], start: int, end: int) -> Sequence[int]:
    """Those of the sorted cuts that are strictly inside a range."""
    return cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]


def segments(text: str, starts: Iterable[int]) -> list[str]:
    """The pieces of a text between its cuts. They rejoin to it exactly."""
    edges = [0, *starts]
    return [text[start:end] for start, end in zip(edges, [*edges[1:], len(text)], strict=True)]


def _ordered(cuts: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({cut for cut in cuts if cut > 0}))


def _merged(ranges: Iterable[Range]) -> tuple[Range, ...]:
    merged: list[Range] = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        elif start < end:
            merged.append((start, end))
    return tuple(merged)
