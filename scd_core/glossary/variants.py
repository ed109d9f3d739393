"""Where the commentator's reading differs from the known poem by more than sandhi.

Each word of either text is looked for in the other, in every shape that sandhi can give it. What
is left over on both sides is a variant.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from scd_core.alignment import Alignment, Link, align
from scd_core.morphology import Analyser, Word
from scd_core.morphology.runs import Run, run_of
from scd_core.morphology.sandhi import restored, spellings
from scd_core.morphology.sounds import bare_sounds, lacks_pulli
from scd_core.progress import Progress, quiet
from scd_core.text.document import Document
from scd_core.text.spans import Range, Voice
from scd_core.text.tokens import words

_REACH = 400
_ALIKE = 55


class Kind(StrEnum):
    DIFFERS = "differs"
    ADDED = "only in the text"
    OMITTED = "only in the poem"


class Variant(NamedTuple):
    document: Document
    kind: Kind
    reading: str
    """The commentator's."""
    poem_reading: str
    start: int
    end: int
    """In the document's text; empty, near the place, where it lacks the poem's words."""


class Collation(NamedTuple):
    variants: list[Variant]
    obstacles: dict[str, str]
    """For the id of each document that could not be compared with its poem, the reason."""


class _Witness:
    """One of the two texts, and which of its sounds the other has too."""

    def __init__(self, document: Document, run: Run, found: Sequence[Word]) -> None:
        self.document, self.text, self.run, self.words = document, document.text, run, found
        self.matched = np.zeros(len(run.sounds), bool)
        self._word_starts = [word.start for word in found]
        self._written_starts = [start for start, _, _ in run.written]

    def sound_at(self, offset: int) -> int:
        index = max(bisect_right(self._written_starts, offset) - 1, 0)
        return self.run.offsets[index] + len(
            bare_sounds(self.text[self._written_starts[index] : offset])
        )

    def words_in(self, start: int, end: int) -> Sequence[Word]:
        return self.words[
            bisect_left(self._word_starts, start) : bisect_left(self._word_starts, end)
        ]

    def leftovers(self) -> list[Range]:
        """The words with unmatched sounds, run together where they are neighbours."""
        found: list[Range] = []
        for at in np.flatnonzero(~self.matched).tolist():
            start, end = self.run.place(at, at + 1)
            near = self.words[max(bisect_left(self._word_starts, end) - 1, 0) :][:1]
            if near and start < near[0].end:
                start, end = min(start, near[0].start), max(end, near[0].end)
            if found and not self.text[found[-1][1] : start].strip():
                start, end = found[-1][0], max(end, found.pop()[1])
            found.append((start, end))
        return found


def collate(
    documents: Sequence[Document], analyser: Analyser, progress: Progress = quiet
) -> Collation:
    """Compare each document that has a known poem with it."""
    known = [document for document in documents if document.base]
    poems = [Document(document.id, document.base or "") for document in known]
    found = (
        analyser.words_of_each(known, base_only=True, progress=progress),
        analyser.words_of_each(poems),
    )
    collation = Collation([], {})
    for document, poem, text_words, poem_words in zip(known, poems, *found, strict=True):
        alignment, tokens = align(document), words(poem.text)
        text = _Witness(document, _quoted(document, alignment.links), text_words)
        if not alignment.fits or not text.run.sounds:
            collation.obstacles[document.id] = "the poem does not fit the base text"
        elif lacks_pulli(document.text) != lacks_pulli(poem.text):
            collation.obstacles[document.id] = "only one of the two is written with puḷḷi"
        else:
            other = _Witness(poem, run_of(tokens, range(len(tokens))), poem_words)
            collation.variants.extend(_compared(text, other, alignment))
    return collation


def _quoted(document: Document, links: Sequence[Link]) -> Run:
    """The base text; where nothing is marked yet, what the alignment takes for it."""
    tokens = words(document.text, document.signs)
    if document.decisions or document.suggestions:
        base = np.flatnonzero(tokens.voices(document.voices()) == Voice.BASE)
    else:
        base = np.unique(
            np.searchsorted(tokens.ends, [link.text[0] for link in links], side="right")
        )
    return run_of(tokens, base.tolist())


def _compared(text: _Witness, poem: _Witness, alignment: Alignment) -> list[Variant]:
    _match(text, poem, alignment.links)
    _match(poem, text, sorted(Link(link.poem, link.text) for link in alignment.links))
    variants = _paired(text, poem, alignment.links)
    wanted = [
        each for each in variants if each.kind is not Kind.OMITTED or alignment.fit == "whole"
    ]
    return sorted(wanted, key=lambda each: each.start)


def _match(one: _Witness, other: _Witness, links: Sequence[Link]) -> None:
    """Look for each written word of `one` whole, and failing that for the words in it."""
    starts = [link.text[0] for link in links]
    bounds = [*one.run.offsets[1:], len(one.run.sounds)]
    for (start, end, _), first, last in zip(one.run.written, one.run.offsets, bounds, strict=True):
        if one.matched[first:last].all():
            continue
        near = other.sound_at(links[max(bisect_left(starts, end) - 1, 0)].poem[0]) if links else 0
        whole = one.run.sounds[first:last]
        if any(
            _take(word, other, near) for word in [whole, *(word for word, _ in restored(whole))]
        ):
            one.matched[first:last] = True
        elif (parts := one.words_in(start, end)) and all(
            _take(bare_sounds(part.form), other, near, dry=True) for part in parts
        ):
            for part in parts:
                _take(bare_sounds(part.form), other, near)
            one.matched[first:last] = True


def _take(word: str, other: _Witness, near: int, dry: bool = False) -> bool:
    """Mark the word's best place in the other text: one not yet taken, and close to `near`."""
    places = list(spellings(word, other.run.sounds, max(near - _REACH, 0), near + _REACH))
    if places and not dry:
        start, end = min(
            places,
            key=lambda at: (other.matched[slice(*at)].mean().round(), abs(at[0] - near), -at[1]),
        )
        other.matched[start:end] = True
    return bool(places)


def _paired(text: _Witness, poem: _Witness, links: Sequence[Link]) -> Iterator[Variant]:
    """Leftovers are paired by the alignment's links or, where it has none, by their likeness."""
    lone = poem.leftovers()
    for start, end in text.leftovers():
        reading = text.text[start:end]
        linked = [link.poem for link in links if link.text[0] < end and start < link.text[1]]
        partners = [each for each in lone if any(_overlap(each, place) for place in linked)]
        partners = (
            partners
            or [each for each in lone if _likeness(reading, poem.text[slice(*each)]) >= _ALIKE][:1]
        )
        lone = [each for each in lone if each not in partners]
        other = _cited(poem, partners or linked)
        yield Variant(
            text.document,
            Kind.DIFFERS if other else Kind.ADDED,
            _cited(text, [(start, end)]),
            other,
            start,
            end,
        )
    for place in lone:
        yield _from_the_poem(text, poem, place, links)


def _from_the_poem(text: _Witness, poem: _Witness, place: Range, links: Sequence[Link]) -> Variant:
    """The text has a shorter form of these words, or nothing of them."""
    first, last = poem.sound_at(place[0]), poem.sound_at(place[1])
    linked = [link for link in links if _overlap(link.poem, place)]
    if linked and poem.matched[first + 1 : last].any():
        start, end = max(
            linked, key=lambda link: min(link.poem[1], place[1]) - max(link.poem[0], place[0])
        ).text
        return Variant(
            text.document,
            Kind.DIFFERS,
            text.text[start:end],
            _cited(poem, [place]),
            start,
            end,
        )
    before = [link for link in links if link.poem[0] < place[0]]
    at = max(before, key=lambda link: link.poem).text[1] if before else 0
    return Variant(text.document, Kind.OMITTED, "", _cited(poem, [place]), at, at)


def _cited(witness: _Witness, places: Sequence[Range]) -> str:
    """The written words that hold these places."""
    return " ".join(
        form
        for start, end, form in witness.run.written
        if any(_overlap((start, end), place) for place in places)
    )


def _overlap(one: Range, other: Range) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _likeness(one: str, other: str) -> float:
    return fuzz.ratio(bare_sounds(one), bare_sounds(other))
