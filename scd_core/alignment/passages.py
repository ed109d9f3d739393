"""Finding the lines of a long poem that a commentary quotes."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np
import regex

from scd_core.arrays import Ints
from scd_core.compiled import compiled
from scd_core.text.keys import leaf_key, sound_keys
from scd_core.text.sounds import numbered
from scd_core.text.tokens import words

# A line of the poem, or a piece of one where the file has few line ends.
_LINE = regex.compile(r"[^\n]{1,100}(?=\n|$)|[^\n]{1,40}\S{0,20}")
_DOUBLED = regex.compile(r"(.)\1")
_GRAM = 4
_COMMONEST = 200
_NO_LINES = np.zeros(0, np.int64)
# A line must have this share of its letter groups in the text to be worth taking, and a passage
# must clear that by so many groups. A further passage for one text must be much surer.
_LEAST_SHARE, _LEAST_GAIN, _FURTHER_GAIN = 0.3, 3.0, 10.0
_VERSE_BREAK_COST = 4.0


def skeleton(keys: Sequence[str]) -> str:
    """The keys run together, without verse numbers, word division or what palm leaves omit."""
    return _DOUBLED.sub(r"\1", leaf_key("".join(key for key in keys if not key.isdigit())))


def grams(skeleton: str, size: int = _GRAM) -> list[str]:
    return [skeleton[at : at + size] for at in range(len(skeleton) - size + 1)]


class Work:
    """An index of a poem's lines by their letter groups."""

    def __init__(self, text: str) -> None:
        self.text = text
        spelled = [(line, _skeleton_of(line[0])) for line in _LINE.finditer(text)]
        lines = [(line, sounds) for line, sounds in spelled if sounds]
        self.ranges = [line.span() for line, _ in lines]
        line_of = np.repeat(np.arange(len(lines)), [len(sounds) for _, sounds in lines])
        gaps = [text[a[1] : b[0]] for a, b in zip(self.ranges, self.ranges[1:], strict=False)]
        self.opens_verse = np.array([True, *(gap.count("\n") > 1 for gap in gaps)])
        distinct, numbers = numbered(grams("".join(sounds for _, sounds in lines)))
        counts = np.bincount(numbers, minlength=len(distinct))
        places = np.argsort(numbers, kind="stable")
        by_gram = np.split(line_of[places + _GRAM // 2], counts.cumsum()[:-1])
        # The commonest groups say little and cost much, so they count neither for nor against.
        self._lines_with = {
            gram: found
            for gram, found in zip(distinct, by_gram, strict=False)
            if len(found) <= _COMMONEST
        }
        counted = np.concatenate([_NO_LINES, *self._lines_with.values()])
        self.sizes = np.bincount(counted, minlength=len(lines))

    def quoted(self, keys: Sequence[str], generously: bool = False) -> list[int]:
        """The lines that a short text quotes; `generously`, also a best guess that is weak."""
        own = [self._lines_with.get(gram, _NO_LINES) for gram in set(grams(skeleton(keys)))]
        hits = np.concatenate([_NO_LINES, *own])
        gram_of = np.repeat(np.arange(len(own)), list(map(len, own)))
        explained = np.zeros(len(own), bool)
        found: set[int] = set()
        while len(unexplained := hits[~explained[gram_of]]):
            lines, counts = np.unique(unexplained, return_counts=True)
            gain, first, last = _best_run(lines, counts, self.sizes, self.opens_verse)
            if gain <= (_FURTHER_GAIN if found else 0 if generously else _LEAST_GAIN):
                break
            found.update(range(first, last + 1))
            explained[gram_of[(first <= hits) & (hits <= last)]] = True
        return sorted(found)

    def passage(self, lines: Iterable[int]) -> str:
        """Neighbouring lines keep what stands between them."""
        runs = groupby(enumerate(sorted(lines)), lambda pair: pair[1] - pair[0])
        members = ([self.ranges[line] for _, line in run] for _, run in runs)
        return "\n".join(self.text[run[0][0] : run[-1][1]].strip() for run in members)


def _skeleton_of(text: str) -> str:
    return skeleton(sound_keys(words(text).forms))


@compiled
def _best_run(lines: Ints, counts: Ints, sizes: Ints, opens_verse: Ints) -> tuple[float, int, int]:
    """The gain, first line and last line of the run of lines that has most hits to spare."""
    best, gain, first = (0.0, 0, 0), 0.0, 0
    for index, line in enumerate(lines):
        skipped = lines[index - 1] + 1 if index else line
        while skipped < line and gain > 0:
            gain -= _LEAST_SHARE * sizes[skipped]
            skipped += 1
        gain -= _VERSE_BREAK_COST * opens_verse[line]
        if gain <= 0:
            gain, first = 0.0, line
        gain += counts[index] - _LEAST_SHARE * sizes[line]
        if gain > best[0]:
            best = (gain, first, line)
    return best
