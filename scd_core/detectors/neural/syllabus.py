"""What the encoder learns from: the default detector's lessons, and altered copies of them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np

from scd_core.detectors.hybrid.copies import run_together, with_copies
from scd_core.detectors.hybrid.lessons import passages_of
from scd_core.detectors.hybrid.passage import Manner, Passage, voices_of
from scd_core.text.document import Document
from scd_core.text.spans import Voice

# Each copy costs as much time as a lesson, so only one passage in so many is copied.
_COPIED = 5
# More than two shuffles taught no more, and a corpus of this many tokens gained nothing by them.
_MOST_SHUFFLES, _PLENTY = 2, 75_000


def syllabus(lessons: Sequence[Document], manner: Manner) -> tuple[list[Passage], list[Passage]]:
    """The passages; and copies without punctuation, joined, of base text alone, or shuffled."""
    without_poems = [replace(lesson, base=None) for lesson in lessons]
    passages = [run_together(each, manner) for each in passages_of(without_poems, manner)]
    sample = passages[::_COPIED]
    known = {_wording(passage) for passage in sample}
    copies = [copy for copy in with_copies(sample) if _wording(copy) not in known]
    chance = np.random.default_rng(0)
    for _ in range(min(_MOST_SHUFFLES, round(_PLENTY / sum(map(len, passages))) - 1)):
        copies += shuffled(passages, chance)
    return passages, copies


def shuffled(passages: Sequence[Passage], chance: np.random.Generator) -> list[Passage]:
    """Each lemma, with its gloss, among new neighbours. A passage keeps only its own ending."""
    entries = list(map(_entries, passages))
    movable = [entry for own in entries for entry in own[:-1]]
    drawn = (movable[at] for at in chance.permutation(len(movable)))
    return [_in_a_row([*islice(drawn, len(own) - 1), own[-1]]) for own in entries if own[:-1]]


def _entries(passage: Passage) -> list[Passage]:
    """Cut wherever base text follows commentary."""
    voices = voices_of([passage])
    resumes = (voices[:-1] == Voice.COMMENTARY) & (voices[1:] == Voice.BASE)
    edges = [0, *np.flatnonzero(resumes) + 1, len(passage)]
    return [passage.part(slice(*pair)) for pair in pairwise(edges)]


def _in_a_row(entries: Sequence[Passage]) -> Passage:
    forms = [form for entry in entries for form in entry.forms]
    gaps = [gap for entry in entries for gap in entry.gaps]
    return Passage(forms, gaps, voices=voices_of(entries))


def _wording(passage: Passage) -> tuple[str, ...]:
    return (*passage.forms, *passage.gaps)
