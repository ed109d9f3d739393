"""What the encoder learns from: the default detector's lessons, and a few altered copies."""

from collections.abc import Sequence
from dataclasses import replace

from scd_core.detectors.hybrid.copies import run_together, with_copies
from scd_core.detectors.hybrid.lessons import passages_of
from scd_core.detectors.hybrid.passage import Manner, Passage
from scd_core.text.document import Document

# Each copy costs as much time as a lesson, so only one passage in so many is copied.
_COPIED = 5


def syllabus(lessons: Sequence[Document], manner: Manner) -> tuple[list[Passage], list[Passage]]:
    """The passages; and copies without punctuation, joined together, or of base text alone."""
    without_poems = [replace(lesson, base=None) for lesson in lessons]
    passages = [run_together(each, manner) for each in passages_of(without_poems, manner)]
    sample = passages[::_COPIED]
    known = {_wording(passage) for passage in sample}
    return passages, [copy for copy in with_copies(sample) if _wording(copy) not in known]


def _wording(passage: Passage) -> tuple[str, ...]:
    return (*passage.forms, *passage.gaps)
