"""One of two texts under comparison, and which of its sounds the other has too."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

from scd_core.alignment import Link
from scd_core.morphology import Word
from scd_core.morphology.runs import Run
from scd_core.morphology.sandhi import restored, spellings
from scd_core.morphology.sounds import bare_sounds
from scd_core.text.document import Document
from scd_core.text.spans import Range

# In sounds: how far from where the alignment puts it a word is looked for.
_REACH = 400


class Witness:
    def __init__(
        self, document: Document, run: Run, words: Sequence[Word], links: Sequence[Link]
    ) -> None:
        """Each link's `text` is a range of this witness, and its `poem` one of the other."""
        self.document, self._run, self._words, self._links = document, run, words, sorted(links)
        self._matched = np.zeros(len(run.sounds), bool)
        self._word_starts = [word.start for word in words]
        self._link_starts = [link.text[0] for link in self._links]
        self._written_starts = [start for start, _, _ in run.written]

    def find_in(self, other: "Witness") -> None:
        """Look for each written word whole, and failing that for all the words in it."""
        bounds = [*self._run.offsets, len(self._run.sounds)]
        for (start, end, _), first, last in zip(
            self._run.written, bounds, bounds[1:], strict=False
        ):
            if self._matched[first:last].all():
                continue
            whole, near = self._run.sounds[first:last], other._sound_at(self.counterpart(end)[0])
            inside = self._words[
                bisect_left(self._word_starts, start) : bisect_left(self._word_starts, end)
            ]
            readings = [
                [whole],
                *([word] for word, _ in restored(whole)),
                [bare_sounds(word.form) for word in inside],
            ]
            self._matched[first:last] |= any(other._take(words, near) for words in readings)

    def leftovers(self) -> list[Range]:
        """The words with unmatched sounds, run together where they are neighbours."""
        found: list[Range] = []
        for at in np.flatnonzero(~self._matched).tolist():
            start, end = self._run.place(at, at + 1)
            nearest = bisect_left(self._word_starts, end) - 1
            if nearest >= 0 and start < (word := self._words[nearest]).end:
                start, end = min(start, word.start), max(end, word.end)
            if found and not self.document.text[found[-1][1] : start].strip():
                start, end = found[-1][0], max(end, found.pop()[1])
            found.append((start, end))
        return found

    def is_partly_matched(self, place: Range) -> bool:
        return bool(self._matched[self._sound_at(place[0]) + 1 : self._sound_at(place[1])].any())

    def linked(self, place: Range) -> list[Range]:
        """What the alignment pairs with a range, the closest match first."""
        first, last = (bisect_left(self._link_starts, at) for at in place)
        links = sorted(
            self._links[max(first - 2, 0) : last], key=lambda link: -overlap(link.text, place)
        )
        return [link.poem for link in links if overlap(link.text, place)]

    def counterpart(self, offset: int) -> Range:
        """Of the last link that begins before an offset."""
        index = bisect_left(self._link_starts, offset) - 1
        return self._links[max(index, 0)].poem if self._links else (0, 0)

    def cite(self, places: Sequence[Range]) -> str:
        """The written words that hold these places."""
        numbers = {
            number
            for start, end in places
            for number in range(
                max(bisect_right(self._written_starts, start) - 1, 0),
                bisect_left(self._written_starts, end),
            )
        }
        return " ".join(self._run.written[number][2] for number in sorted(numbers))

    def _sound_at(self, offset: int) -> int:
        index = max(bisect_right(self._written_starts, offset) - 1, 0)
        before = self.document.text[self._written_starts[index] : offset]
        return self._run.offsets[index] + len(bare_sounds(before))

    def _take(self, words: Sequence[str], near: int) -> bool:
        """If all the words are here, mark for each a place that is free and close to `near`."""

        def cost(place: Range) -> tuple[float, int, int]:
            return round(self._matched[slice(*place)].mean()), abs(place[0] - near), -place[1]

        within = max(near - _REACH, 0), near + _REACH
        places = [list(spellings(word, self._run.sounds, *within)) for word in words]
        if not places or not all(places):
            return False
        for choices in places:
            self._matched[slice(*min(choices, key=cost))] = True
        return True


def overlap(one: Range, other: Range) -> int:
    return max(min(one[1], other[1]) - max(one[0], other[0]), 0)
