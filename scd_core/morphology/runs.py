"""Runs of written words as one string of sounds, with the way back to their places in the text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from scd_core.morphology.lattice import LINE_END, NO_GAP, PUNCTUATION, SPACE
from scd_core.morphology.sounds import sounds_of
from scd_core.text.spans import Range
from scd_core.text.tokens import Tokens, letters

_LONG_RUN = 300


class Run(NamedTuple):
    sounds: str
    gaps: list[int]
    """What stands before each sound."""
    offsets: list[int]
    """Where each written word begins among the sounds."""
    written: list[tuple[int, int, str]]
    """Each written word's range in the text, and its form."""

    def place(self, start: int, end: int) -> Range:
        """The letters of the text that hold these sounds. Two words may share a letter."""
        return self._letter(start)[0], self._letter(max(start, end - 1))[1]

    def _letter(self, at: int) -> Range:
        index = bisect_right(self.offsets, at) - 1
        start, end, form = self.written[index]
        inside = _letters_by_sound(form)
        if end - start != len(form) or at - self.offsets[index] >= len(inside):
            return start, end
        first, last = inside[at - self.offsets[index]]
        return start + first, start + last

    def align(self, words: Sequence[str]) -> list[Range]:
        """Where among the sounds each of these words most likely stands."""
        places = []
        for block in Levenshtein.opcodes("".join(words), self.sounds):
            steps = range(block.src_end - block.src_start)
            places += [min(block.dest_start + step, block.dest_end) for step in steps]
        places.append(len(self.sounds))
        bounds = [places[at] for at in accumulate(map(len, words), initial=0)]
        return [(min(start, len(self.sounds) - 1), end) for start, end in pairwise(bounds)]


@lru_cache(maxsize=1 << 16)
def _letters_by_sound(form: str) -> list[Range]:
    cut = letters(form)
    spelled = zip(cut.starts.tolist(), cut.ends.tolist(), cut.forms, strict=True)
    return [(start, end) for start, end, letter in spelled for _ in sounds_of(letter)]


def run_of(tokens: Tokens, chosen: Sequence[int]) -> Run:
    written = [(int(tokens.starts[at]), int(tokens.ends[at]), tokens.forms[at]) for at in chosen]
    spelled = [sounds_of(form) for _, _, form in written]
    *offsets, size = accumulate(map(len, spelled), initial=0)
    gaps = [NO_GAP] * (size + 1)
    for offset, at in zip(offsets, chosen, strict=True):
        gaps[offset] = _kind(tokens.gaps[at]) if offset else LINE_END
    return Run("".join(spelled), gaps[:size], offsets, written)


def runs(tokens: Tokens, first: int, last: int) -> Iterator[Run]:
    """These tokens in runs of a bounded length, cut where sandhi is least likely to be."""
    start = first
    for at in range(first + 1, last):
        length, kind = at - start, _kind(tokens.gaps[at])
        if length >= _LONG_RUN * (1 if kind == PUNCTUATION else 2 if kind == LINE_END else 3):
            yield run_of(tokens, range(start, at))
            start = at
    if start < last:
        yield run_of(tokens, range(start, last))


def _kind(gap: str) -> int:
    if not gap.isspace():
        return PUNCTUATION
    return LINE_END if "\n" in gap or "\r" in gap else SPACE
