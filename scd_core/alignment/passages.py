"""Finding the lines of a long poem that a commentary quotes."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np
import regex

from scd_core.arrays import Ints
from scd_core.compiled import compiled
from scd_core.text.keys import leaf_key, sound_keys
from scd_core.text.tokens import words

# A line of the poem, or a piece of one where the file has few line ends.
_LINE = regex.compile(r"[^\n]{1,100}(?=\n|$)|[^\n]{1,40}\S{0,20}")
_DOUBLED = regex.compile(r"(.)\1")
_GRAM = 4
_COMMONEST = 200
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
        self.line_of = np.repeat(np.arange(len(lines)), [len(sounds) for _, sounds in lines])
        gaps = [text[a[1] : b[0]] for a, b in zip(self.ranges, self.ranges[1:], strict=False)]
        self.opens_verse = np.array([True, *(gap.count("\n") > 1 for gap in gaps)])
        places: dict[str, list[int]] = {}
        for at, gram in enumerate(grams("".join(sounds for _, sounds in lines))):
            places.setdefault(gram, []).append(at + _GRAM // 2)
        # The commonest groups say little and cost much, so they count neither for nor against.
        self.places = {gram: found for gram, found in places.items() if len(found) <= _COMMONEST}
        counted = self.line_of[[at for found in self.places.values() for at in found]]
        self.sizes = np.bincount(counted, minlength=len(lines))

    def quoted(self, keys: Sequence[str], generously: bool = False) -> list[int]:
        """The lines that a short text quotes; `generously`, also a best guess that is weak."""
        unexplained = {
            gram: self.places[gram] for gram in grams(skeleton(keys)) if gram in self.places
        }
        found: set[int] = set()
        while unexplained:
            hits = self.line_of[[at for places in unexplained.values() for at in places]]
            lines, counts = np.unique(hits, return_counts=True)
            gain, first, last = _best_run(lines, counts, self.sizes, self.opens_verse)
            if gain <= (_FURTHER_GAIN if found else 0 if generously else _LEAST_GAIN):
                break
            found.update(range(first, last + 1))
            low, high = np.searchsorted(self.line_of, [first, last + 1]).tolist()
            unexplained = {
                gram: places
                for gram, places in unexplained.items()
                if not any(low <= at < high for at in places)
            }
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
