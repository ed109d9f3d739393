"""Noticing that a known poem lacks part of the base text, and would turn it into commentary."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scd_core.alignment.aligner import Alignment
from scd_core.alignment.poem import prepared
from scd_core.arrays import Floats
from scd_core.detectors.hybrid import states
from scd_core.detectors.hybrid.spelling import Spelling
from scd_core.sequence.folds import spread_sample
from scd_core.text.document import Document
from scd_core.text.spans import Voice

_FEWEST_VERSES, _SAMPLE_CHARACTERS = 20, 60_000
_LEAST_LENGTH = 0.72
_SURE, _UNLIKE = 0.85, 0.7
_LACKING_SHARE, _LACKING_TOKENS = 0.33, 3


class Shortest(NamedTuple):
    """The least that a work's verses come to; zeros where they are too few or too unlike."""

    share: float
    """Of a text's tokens that are base text."""
    poem: int = 0
    """In sounds."""
    text: int = 0
    """In tokens."""

    @classmethod
    def of(cls, lessons: Sequence[Document], spelling: Spelling) -> "Shortest":
        shares = [np.mean(passage.voices == Voice.BASE) for passage in spelling.passages]
        share, manner = _LEAST_LENGTH * float(np.median(shares)), spelling.manner
        verses = list({lesson.base: lesson for lesson in lessons if lesson.base}.values())
        if len(verses) < _FEWEST_VERSES:
            return cls(share)
        sample = spread_sample([len(verse.text) for verse in verses], _SAMPLE_CHARACTERS)
        poems = [len(prepared(verses[at].base, manner.leaf)) for at in sample]
        shortest, usual = np.percentile(poems, [5, 50])
        if shortest < _LEAST_LENGTH * usual:
            return cls(share)
        texts = [len(manner.cut(verses[at])) for at in sample]
        return cls(share, int(_LEAST_LENGTH * usual), int(np.percentile(texts, 2)))


def is_short(alignment: Alignment, by_text: Floats, shortest: Shortest) -> bool:
    """By the work's metre, or because much that reads as base text is not in the poem."""
    # A short poem in a short text is rather of another work.
    if len(alignment.poem) < shortest.poem and len(alignment.tokens) >= shortest.text:
        return True
    quoted = alignment.cover.gloss < 0.5
    if quoted.mean() >= shortest.share:  # Then what reads as verse is quoted from elsewhere.
        return False
    base = 1 - states.CHAIN.posteriors(by_text) @ states.VOICES
    lacking = np.sum((base > _SURE) & ~quoted & (alignment.cover.likeness < _UNLIKE))
    return bool(lacking >= max(_LACKING_TOKENS, _LACKING_SHARE * (lacking + quoted.sum())))
