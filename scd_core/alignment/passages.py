"""Finding the lines of a long poem that a commentary quotes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import regex

from scd_core.arrays import Ints
from scd_core.compiled import compiled
from scd_core.text.document import Document
from scd_core.text.keys import leaf_key, sound_keys
from scd_core.text.spans import Range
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
_LONGEST_QUERY = 3000


def skeleton(keys: Sequence[str]) -> str:
    """The keys run together, without what word division and palm-leaf spelling would change."""
    return _DOUBLED.sub(r"\1", leaf_key("".join(keys)))


def grams(skeleton: str, size: int = _GRAM) -> list[str]:
    return [skeleton[at : at + size] for at in range(len(skeleton) - size + 1)]


class Work:
    """An index of a poem's lines by their letter groups."""

    def __init__(self, text: str) -> None:
        self.text = text
        spelled = [(line, _skeleton_of(line[0])) for line in _LINE.finditer(text)]
        lines = [(line, sounds) for line, sounds in spelled if sounds and not sounds.isdigit()]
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

    def quoted(self, keys: Sequence[str]) -> list[Range]:
        """The passages that a short text quotes, in the poem's order."""
        unexplained = {
            gram: self.places[gram] for gram in grams(skeleton(keys)) if gram in self.places
        }
        found: list[Range] = []
        while unexplained:
            hits = self.line_of[[at for places in unexplained.values() for at in places]]
            lines, counts = np.unique(hits, return_counts=True)
            gain, first, last = _best_run(lines, counts, self.sizes, self.opens_verse)
            if gain < (_FURTHER_GAIN if found else _LEAST_GAIN):
                break
            found.append((self.ranges[first][0], self.ranges[last][1]))
            low, high = np.searchsorted(self.line_of, [first, last + 1]).tolist()
            unexplained = {
                gram: places
                for gram, places in unexplained.items()
                if not any(low <= at < high for at in places)
            }
        return _merged(found)


def locate(documents: Sequence[Document], work: str) -> list[Document]:
    """Give each document that has no poem of its own its passage of the work, if it has one."""
    index = Work(work)
    return [
        document if document.base else replace(document, base=_passage(document, index))
        for document in documents
    ]


def _passage(document: Document, work: Work) -> str | None:
    sounds = "".join(sound_keys(words(document.text, document.signs).forms))
    found = [
        passage
        for at in range(0, len(sounds), _LONGEST_QUERY // 2)
        if at == 0 or at + _LONGEST_QUERY // 2 < len(sounds)
        for passage in work.quoted([sounds[at : at + _LONGEST_QUERY]])
    ]
    return "\n".join(work.text[start:end].strip() for start, end in _merged(found)) or None


def _skeleton_of(text: str) -> str:
    return skeleton(sound_keys(words(text).forms))


def _merged(ranges: list[Range]) -> list[Range]:
    merged: list[Range] = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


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
