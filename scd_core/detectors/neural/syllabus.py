"""What the encoder learns from: the default detector's lessons, and altered copies of them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scd_core.detectors.hybrid.copies import shuffled, with_copies
from scd_core.detectors.hybrid.lessons import in_folds, passages_of
from scd_core.detectors.hybrid.passage import Manner, Passage
from scd_core.text.document import Document

# Each copy costs as much time as a lesson, so only one passage in so many is copied.
_COPIED = 5
# More than two shuffles taught no more, and a corpus of this many tokens gained nothing by them.
_MOST_SHUFFLES, _PLENTY = 2, 75_000


def syllabus(lessons: Sequence[Document], manner: Manner) -> tuple[list[Passage], list[Passage]]:
    """The passages; and copies without punctuation, joined, of base text alone, or shuffled."""
    without_poems = [replace(lesson, base=None) for lesson in lessons]
    passages = in_folds(passages_of(without_poems, manner))
    sample = passages[::_COPIED]
    known = {_wording(passage) for passage in sample}
    copies = [copy for copy in with_copies(sample) if _wording(copy) not in known]
    chance = np.random.default_rng(0)
    for _ in range(min(_MOST_SHUFFLES, round(_PLENTY / sum(map(len, passages))) - 1)):
        copies += shuffled(passages, chance)
    return passages, copies


def _wording(passage: Passage) -> tuple[str, ...]:
    return (*passage.forms, *passage.gaps)
