"""Codes for the sounds of tokens: whole, by their ends, and in overlapping groups."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from scd_core.arrays import Ints
from scd_core.compiled import compiled
from scd_core.detectors.hybrid.passage import Manner, Passage
from scd_core.sequence.features import MIXER, bounds_of, hashed
from scd_core.text.sounds import SPACE, Sounds, numbered, spell

_AFFIX_LENGTHS = np.array([1, 2, 3, 4, 6, 9])
_SPACES = re.compile(r"[^\S\n]+")


@dataclass(frozen=True)
class Spelling:
    """A batch of passages, laid end to end."""

    passages: Sequence[Passage]
    manner: Manner
    bounds: Ints
    sounds: Sounds
    words: Ints
    gaps: Ints
    """Twice the code of the punctuation after each token, 0 for none, plus 1 for a space."""
    prefixes: Ints
    """(lengths, tokens). An affix ends at a space, but runs on through unspaced tokens."""
    suffixes: Ints

    @classmethod
    def of(cls, passages: Sequence[Passage], manner: Manner) -> "Spelling":
        bounds = bounds_of(map(len, passages))
        forms, form_places = numbered(list(chain.from_iterable(p.forms for p in passages)))
        gaps, gap_places = numbered(list(chain.from_iterable(p.gaps for p in passages)))
        keys = [key or "a" for key in manner.style.keys(forms)]
        spaced = np.array([bool(gap) and not manner.unspaced for gap in gaps])[gap_places]
        spaced[bounds[1:] - 1] = True
        sounds = spell(keys, form_places, spaced)
        marks = hashed([_SPACES.sub("", gap) for gap in gaps])
        return cls(
            passages,
            manner,
            bounds,
            sounds,
            hashed(keys)[form_places],
            2 * marks[gap_places] + spaced,
            _affixes(sounds.symbols, sounds.starts, 1),
            _affixes(sounds.symbols, sounds.ends - 1, -1),
        )

    @cached_property
    def sizes(self) -> Ints:
        """The number of sounds in each token."""
        return self.sounds.ends - self.sounds.starts

    def nearest_marks(self) -> tuple[Ints, Ints]:
        """The last punctuation before each token in its passage, and the first after it."""
        return _nearest_marks(self.gaps // 2, self.bounds)

    def grams(self, size: int) -> Ints:
        """For each sound, the code of the group around it."""
        symbols, starts, _ = self.sounds
        return _grams(symbols, np.append(starts[self.bounds[:-1]], len(symbols)), size)

    def by_sound(self, column: Ints) -> Ints:
        """A token's entry for each of its sounds and the space after."""
        return np.repeat(
            column, np.diff(self.sounds.starts[1:], prepend=0, append=len(self.sounds.symbols))
        )


@compiled
def _nearest_marks(marks: Ints, bounds: Ints) -> tuple[Ints, Ints]:
    before, after = np.zeros_like(marks), marks.copy()
    for passage in range(len(bounds) - 1):
        for at in range(bounds[passage] + 1, bounds[passage + 1]):
            before[at] = marks[at - 1] or before[at - 1]
        for at in range(bounds[passage + 1] - 2, bounds[passage] - 1, -1):
            after[at] = marks[at] or after[at + 1]
    return before, after


@compiled
def _affixes(symbols: Ints, origins: Ints, direction: int) -> Ints:
    codes = np.empty((len(_AFFIX_LENGTHS), len(origins)), np.int64)
    for token, origin in enumerate(origins):
        code, length = 0, 0
        for row, wanted in enumerate(_AFFIX_LENGTHS):
            while length < wanted and symbols[origin + direction * max(length - 1, 0)] != SPACE:
                code = (code ^ (code >> 29)) * MIXER + symbols[origin + direction * length]
                length += 1
            codes[row, token] = code
    return codes


@compiled
def _grams(symbols: Ints, edges: Ints, size: int) -> Ints:
    """Spaces stand in for what lies beyond a passage, so that its neighbours do not sway it."""
    codes = np.zeros(len(symbols), np.int64)
    for passage in range(len(edges) - 1):
        own = codes[edges[passage] : edges[passage + 1]]
        padded = np.full(len(own) + size, SPACE, np.int64)
        padded[size // 2 : size // 2 + len(own)] = symbols[edges[passage] : edges[passage + 1]]
        for offset in range(size):
            following = padded[offset:]
            for at in range(len(own)):
                own[at] = (own[at] + following[at]) * MIXER
    return codes
