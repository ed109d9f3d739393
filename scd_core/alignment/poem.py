"""A known poem as sounds, with the ways back from sounds to its letters and lines."""

from functools import cached_property, lru_cache

import numpy as np

from scd_core.alignment.passages import Work, grams, skeleton
from scd_core.arrays import Ints
from scd_core.text.sounds import Sounds, spell
from scd_core.text.spans import Range
from scd_core.text.style import Style
from scd_core.text.tokens import Tokens, letters, words

# With less of the poem plainly in the text, the lines that are quoted must be searched for.
_GRAM, _PLAIN_SHARE = 3, 0.5


class Poem:
    def __init__(self, text: str, leaf: bool) -> None:
        self.text = text
        self._words = words(text)
        self.style = Style(leaf=leaf or Style.of(self._words).leaf)
        self._keys = self.style.keys(self._words.forms)
        self.sounds = run_together(self._keys)

    def __len__(self) -> int:
        return len(self.sounds.symbols) - 1

    def is_plainly_in(self, keys: list[str]) -> bool:
        """By its letter groups, beyond what the poem read backwards would find by chance."""
        text = skeleton(keys)
        if len(self._skeleton) > 2 * len(text):
            return False
        wanted, present = grams(self._skeleton, _GRAM), set(grams(text, _GRAM))
        if not wanted:
            return self._skeleton in text
        found = sum(gram in present for gram in wanted)
        chance = sum(gram[::-1] in present for gram in wanted if gram[0] != gram[-1])
        return found - chance >= _PLAIN_SHARE * max(1, len(wanted) - chance)

    def places_quoted(self, keys: list[str]) -> Ints:
        """The places, among `sounds`, of the lines that a short text quotes."""
        runs = np.searchsorted(
            self._words.starts, [self._lines.ranges[line] for line in self._lines.quoted(keys)]
        ).reshape(-1, 2)
        starts, ends = self.sounds.starts, self.sounds.ends
        places = [np.arange(starts[first], ends[stop - 1]) for first, stop in runs if first < stop]
        return np.concatenate([np.zeros(0, np.int64), *places])

    def sounds_by_line(self) -> list[Ints]:
        """The sounds of each line's words, counted from 0, less verse numbers."""
        lines: list[list[int]] = [[] for _ in range(self.text.count("\n") + 1)]
        line = 0
        for key, gap, start in zip(self._keys, self._words.gaps, self.sounds.starts, strict=False):
            line += gap.count("\n")
            lines[line] += () if key.isdigit() else range(start - 1, start - 1 + len(key))
        return [np.array(sounds, np.int64) for sounds in lines]

    def spelt(self, start: int, end: int) -> Range:
        """The letters that make the sounds from `start` to `end`, with any mute ones after."""
        first, last = np.searchsorted(self._sounds_through, [start + 1, end]).tolist()
        through, gaps = self._sounds_through, self.letters.gaps
        while last + 1 < len(through) and through[last + 1] == through[last] and not gaps[last + 1]:
            last += 1
        return int(self.letters.starts[first]), int(self.letters.ends[last])

    @cached_property
    def letters(self) -> Tokens:
        return letters(self.text)

    @cached_property
    def _skeleton(self) -> str:
        return skeleton(self._keys)

    @cached_property
    def _lines(self) -> Work:
        return Work(self.text)

    @cached_property
    def _sounds_through(self) -> Ints:
        """How many sounds there are up to the end of each letter.

        Letters can share a sound, as t and h do, so each is measured with the one before.
        """
        forms = self.letters.forms
        inside_word = (~np.isin(self.letters.starts, self._words.starts)).tolist()
        before = [form * inside for form, inside in zip(["", *forms], inside_word, strict=False)]
        pairs = self.style.keys([one + other for one, other in zip(before, forms, strict=True)])
        alone = self.style.keys(before)
        through = np.cumsum([len(pair) - len(key) for pair, key in zip(pairs, alone, strict=True)])
        through[-1] = len(self)
        return through


# Many documents may carry one long poem.
prepared = lru_cache(maxsize=4)(Poem)


def run_together(keys: list[str]) -> Sounds:
    return spell(keys, np.arange(len(keys)), np.zeros(len(keys), bool))
