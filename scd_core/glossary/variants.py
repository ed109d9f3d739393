"""Where the commentator's reading differs from the known poem by more than sandhi.

Each word of either text is looked for in the other, in every shape that sandhi can give it. What
is left over on both sides is a variant.
"""

from bisect import bisect_left
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from scd_core.alignment import Alignment, Link, align
from scd_core.glossary.witness import Witness, overlap
from scd_core.morphology import Analyser, Word
from scd_core.morphology.runs import Run, run_of
from scd_core.morphology.sounds import bare_sounds, lacks_pulli
from scd_core.progress import Progress, quiet
from scd_core.text.document import Document
from scd_core.text.spans import Range, Voice
from scd_core.text.tokens import words

_NEARBY = 8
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


def collate(
    documents: Sequence[Document], analyser: Analyser, progress: Progress = quiet
) -> Collation:
    """Compare each document that has a known poem with it."""
    known = [document for document in documents if document.base]
    poems = [Document(document.id, document.base or "") for document in known]
    texts_words = analyser.words_of_each(known, base_only=True, progress=progress)
    collation = Collation([], {})
    for document, poem, *found in zip(
        known, poems, texts_words, analyser.words_of_each(poems), strict=True
    ):
        alignment = align(document)
        quoted = _quoted(document, alignment.links)
        if not alignment.fits or not quoted.sounds:
            collation.obstacles[document.id] = "the poem does not fit the base text"
        elif lacks_pulli(document.text) != lacks_pulli(poem.text):
            collation.obstacles[document.id] = "only one of the two is written with puḷḷi"
        else:
            text = Witness(document, quoted, found[0], alignment.links)
            collation.variants.extend(_compared(text, _known(poem, found[1], alignment), alignment))
    return collation


def _quoted(document: Document, links: Sequence[Link]) -> Run:
    """The base text; where nothing is marked yet, what the alignment takes for it."""
    tokens = words(document.text, document.signs)
    if document.decisions or document.suggestions:
        base = np.flatnonzero(tokens.voices(document.voices()) == Voice.BASE)
    else:
        base = np.unique(tokens.ends.searchsorted([link.text[0] for link in links], side="right"))
    return run_of(tokens, base.tolist())


def _known(poem: Document, found: Sequence[Word], alignment: Alignment) -> Witness:
    tokens, links = words(poem.text), [Link(link.poem, link.text) for link in alignment.links]
    return Witness(poem, run_of(tokens, range(len(tokens))), found, links)


def _compared(text: Witness, poem: Witness, alignment: Alignment) -> list[Variant]:
    text.find_in(poem)
    poem.find_in(text)
    lone = poem.leftovers()
    variants = [_from_the_text(text, poem, place, lone) for place in text.leftovers()]
    variants += [_from_the_poem(text, poem, place) for place in lone]
    # A text that quotes only part of its poem omits nothing by that.
    wanted = (
        each for each in variants if each.kind is not Kind.OMITTED or alignment.fit == "whole"
    )
    return sorted(wanted, key=lambda each: each.start)


def _from_the_text(text: Witness, poem: Witness, place: Range, lone: list[Range]) -> Variant:
    """Paired by the alignment, or else by likeness, with leftovers that it takes out of `lone`."""
    reading, linked = text.cite([place]), text.linked(place)
    middle = bisect_left(lone, text.counterpart(place[1]))
    near = lone[max(middle - _NEARBY, 0) : middle + _NEARBY]
    partners = [each for each in near if any(overlap(each, link) for link in linked)]
    partners = partners or [each for each in near if _are_alike(reading, poem.cite([each]))][:1]
    for partner in partners:
        lone.remove(partner)
    other = poem.cite(partners or linked)
    return Variant(text.document, Kind.DIFFERS if other else Kind.ADDED, reading, other, *place)


def _from_the_poem(text: Witness, poem: Witness, place: Range) -> Variant:
    """The text has a shorter form of these words, or nothing of them."""
    linked, other = poem.linked(place)[:1], poem.cite([place])
    if linked and poem.is_partly_matched(place):
        return Variant(text.document, Kind.DIFFERS, text.cite(linked), other, *linked[0])
    _, at = poem.counterpart(place[0])
    return Variant(text.document, Kind.OMITTED, "", other, at, at)


def _are_alike(one: str, other: str) -> bool:
    return fuzz.ratio(bare_sounds(one), bare_sounds(other)) >= _ALIKE
