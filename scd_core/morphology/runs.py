"""Runs of written words as one string of sounds, with the way back to their places in the text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from scd_core.morphology.lattice import FOOT_END, HIATUS, LINE_END, NO_GAP, WORD_END
from scd_core.morphology.sounds import GRANTHA, VOWELS, sounds_of
from scd_core.text.spans import Range
from scd_core.text.tokens import Tokens

_LONG_RUN = 300
_NEVER_FIRST, _FIRST_IN_LOANS = set("ṟṉṇḷḻṅ"), set("ṭrl")
_HIATUS = regex.compile(f"(?<=[{VOWELS}])[{VOWELS}]")
_LETTER = regex.compile(r".\p{M}*")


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
        return [(max(min(start, len(self.sounds) - 1), 0), end) for start, end in pairwise(bounds)]


@lru_cache(maxsize=1 << 16)
def _letters_by_sound(form: str) -> list[Range]:
    return [each.span() for each in _LETTER.finditer(form) for _ in sounds_of(each[0])]


def run_of(tokens: Tokens, chosen: Sequence[int]) -> Run:
    written = [(int(tokens.starts[at]), int(tokens.ends[at]), tokens.forms[at]) for at in chosen]
    spelled = [sounds_of(form) for _, _, form in written]
    *offsets, size = accumulate(map(len, spelled), initial=0)
    sounds, line_ends = "".join(spelled), [_ends_a_line(tokens.gaps[at]) for at in chosen[1:]]
    space = FOOT_END if _is_verse(spelled, sum(line_ends)) else WORD_END
    gaps = [LINE_END] + [NO_GAP] * size
    for offset, line_end in zip(offsets[1:], line_ends, strict=True):
        is_hiatus = _HIATUS.match(sounds, offset)
        gaps[offset] = (
            HIATUS if is_hiatus else LINE_END if line_end and space == FOOT_END else space
        )
    return Run(sounds, gaps[:size], offsets, written)


def runs(tokens: Tokens, first: int, last: int) -> Iterator[Run]:
    """These tokens, cut at punctuation, and in a long stretch without any at a line end."""
    start = first
    for at in range(first + 1, last):
        gap = tokens.gaps[at]
        if not gap.isspace() or at - start >= _LONG_RUN * (1 if _ends_a_line(gap) else 2):
            yield run_of(tokens, range(start, at))
            start = at
    if start < last:
        yield run_of(tokens, range(start, last))


def _is_verse(spelled: Sequence[str], line_ends: int) -> bool:
    """Verse has short lines, and is spaced by its feet, which may begin as no word does."""
    odd = sum(word[:1] in _NEVER_FIRST for word in spelled[1:])
    has_loans = not set(GRANTHA).isdisjoint("".join(spelled))
    foreign = 0 if has_loans else sum(word[:1] in _FIRST_IN_LOANS for word in spelled[1:])
    count = len(spelled)
    return odd > count / 30 or foreign >= max(2, count / 3) or line_ends >= count / 9


def _ends_a_line(gap: str) -> bool:
    return "\n" in gap or "\r" in gap
