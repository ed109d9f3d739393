"""Altered copies of the lessons, so that the network leans on nothing the next text may lack."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise

import numpy as np

from scd_core.batches import in_batches
from scd_core.detectors.hybrid.passage import Manner, Passage, folds_of, poem_values, voices_of
from scd_core.sequence.folds import spread_sample
from scd_core.text.keys import sound_key
from scd_core.text.spans import Voice

_VOWELS = tuple("aāiīuūeēoō")
# In tokens. Only a small corpus gains by shuffling.
_MOST_SHUFFLED = 8000
_RUN = 1000


def with_copies(passages: Sequence[Passage]) -> list[Passage]:
    plain = list(map(_bare, passages))
    # Alternate passages take each kind of copy, which keeps training short.
    return [
        *passages,
        *plain[::2],
        *(replace(passage, poem=None) for passage in passages[1::2]),
        *_joined(plain[1::2]),
        *_joined([_unpunctuated(p) for p in passages[::2] if p.poem is not None]),
        *_base_alone(plain[::3]),
        *_joined(_base_alone(plain[1::2])),
    ]


def shuffled(passages: Sequence[Passage], chance: np.random.Generator) -> list[Passage]:
    """Each lemma, with its gloss, among new neighbours. A passage keeps only its own ending."""
    entries = list(map(_entries, passages))
    movable = [entry for own in entries for entry in own[:-1]]
    drawn = (movable[at] for at in chance.permutation(len(movable)))
    return [_in_a_row([*islice(drawn, len(own) - 1), own[-1]]) for own in entries if own[:-1]]


def shuffled_copies(passages: Sequence[Passage]) -> list[Passage]:
    """A sample, once bare and once as written."""
    sample = [passages[at] for at in spread_sample(list(map(len, passages)), _MOST_SHUFFLED // 2)]
    chance = np.random.default_rng(0)
    return shuffled(list(map(_bare, sample)), chance) + shuffled(sample, chance)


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


def _bare(passage: Passage) -> Passage:
    return _unpunctuated(replace(passage, poem=None))


def _unpunctuated(passage: Passage) -> Passage:
    space = " " if passage.gaps.count(" ") * 20 >= len(passage) else ""
    return replace(passage, gaps=[*(gap and space for gap in passage.gaps[:-1]), ""])


def _joined(passages: Sequence[Passage]) -> list[Passage]:
    """Long runs, as of many verses."""
    spaced = [replace(p, gaps=[*p.gaps[:-1], " " if " " in p.gaps else ""]) for p in passages]
    return list(map(_in_a_row, in_batches(spaced, len, _RUN)))


def _entries(passage: Passage) -> list[Passage]:
    """Cut wherever base text follows commentary."""
    voices = voices_of([passage])
    resumes = (voices[:-1] == Voice.COMMENTARY) & (voices[1:] == Voice.BASE)
    edges = [0, *np.flatnonzero(resumes) + 1, len(passage)]
    return [passage.part(slice(*pair)) for pair in pairwise(edges)]


def _in_a_row(parts: Sequence[Passage]) -> Passage:
    forms = list(chain.from_iterable(part.forms for part in parts))
    gaps = list(chain.from_iterable(part.gaps for part in parts))
    return Passage(forms, gaps, poem_values(parts), voices_of(parts), folds_of(parts))


def _base_alone(passages: Sequence[Passage]) -> list[Passage]:
    parts = (each.part(np.flatnonzero(voices_of([each]) == Voice.BASE)) for each in passages)
    return list(filter(len, parts))
