"""Altered copies of the lessons, so that the network leans on nothing the next text may lack."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby

import numpy as np

from scd_core.detectors.hybrid.passage import Manner, Passage, poem_values, voices_of
from scd_core.text.keys import sound_key
from scd_core.text.spans import Voice

_VOWELS = tuple("aāiīuūeēoō")


def with_copies(passages: Sequence[Passage]) -> list[Passage]:
    without_poems = [replace(passage, poem=None) for passage in passages]
    plain = [_unpunctuated(passage) for passage in without_poems]
    # Alternate passages take each kind of copy, which keeps training short.
    return [
        *passages,
        *plain[::2],
        *without_poems[1::2],
        *_joined(plain[1::2]),
        *_joined([_unpunctuated(p) for p in passages[::2] if p.poem is not None]),
        *filter(len, map(_base_alone, plain[::3])),
    ]


def run_together(passage: Passage, manner: Manner) -> Passage:
    """Without word spaces, a final consonant and the next word's vowel are one letter."""
    if not manner.unspaced or not any(passage.gaps[:-1]):
        return passage
    forms, kept = list(passage.forms), np.ones(len(passage), bool)
    for at in range(len(forms) - 1):
        key, following = sound_key(forms[at]), sound_key(forms[at + 1])
        if (
            passage.gaps[at].isspace()
            and following.startswith(_VOWELS)
            and not key.endswith(_VOWELS)
        ):
            forms[at + 1], kept[at] = key + following, False
    return replace(passage, forms=forms).part(np.flatnonzero(kept))


def _unpunctuated(passage: Passage) -> Passage:
    space = " " if passage.gaps.count(" ") * 20 >= len(passage) else ""
    return replace(passage, gaps=[*(gap and space for gap in passage.gaps[:-1]), ""])


def _joined(passages: Sequence[Passage]) -> list[Passage]:
    """One long run for each fold."""
    runs = []
    for fold, members in groupby(passages, lambda passage: passage.fold):
        group = list(members)
        forms = list(chain.from_iterable(passage.forms for passage in group))
        gaps = [gap for p in group for gap in (*p.gaps[:-1], " " if " " in p.gaps else "")]
        runs.append(Passage(forms, gaps, poem_values(group), voices_of(group), fold))
    return runs


def _base_alone(passage: Passage) -> Passage:
    return passage.part(np.flatnonzero(voices_of([passage]) == Voice.BASE))
