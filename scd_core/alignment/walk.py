"""The HMM of a commentator's walk through a poem.

Its state is the voice and the place in the poem where quotation last stopped, so that reading on
is cheap, also after a gloss, and jumping is dear. Tables are (tokens read, place).
"""

from typing import NamedTuple

import numpy as np

from scd_core.alignment.candidates import Candidates
from scd_core.arrays import Floats
from scd_core.compiled import compiled

# How far from its last stop a quotation may go on: sandhi shares, adds and drops a few sounds.
_NEAR, _NEAR_FROM = np.array([0.02, 0.15, 1.0, 0.4, 0.08, 0.02]), -2
_OPEN_WITH_GLOSS, _CLOSE_WITH_BASE = 0.1, 0.3
# Keeps long-abandoned places clear of denormal numbers, which are slow.
_FLOOR = 1e-150


class Habits(NamedTuple):
    """The weights of the moves from one token to the next."""

    gloss: float
    resume: float
    jump: float
    resume_elsewhere: float
    stray: float
    """Base text that the known poem does not have."""


WORD_BY_WORD = Habits(gloss=0.6, resume=0.15, jump=0.01, resume_elsewhere=0.01, stray=0.05)
LETTER_BY_LETTER = Habits(
    gloss=0.008, resume=0.0015, jump=0.008, resume_elsewhere=0.0005, stray=0.01
)


@compiled
def walk(
    candidates: Candidates, weights: Floats, habits: Habits, base: Floats, note: Floats
) -> tuple[Floats, Floats]:
    """The probability of each candidate, and of each token's being commentary."""
    arriving, scales = _forward(candidates, weights, habits, base, note)
    starts, ends, _, bounds = candidates
    places = base.shape[1]
    ending = 1 / (_CLOSE_WITH_BASE * base[-1].sum() + note[-1].sum())
    after_base, after_note = np.full(places, _CLOSE_WITH_BASE * ending), np.full(places, ending)
    near, glossing = np.zeros(places), np.zeros(len(scales))
    for token in range(len(scales) - 1, -1, -1):
        jumping, scale = 0.0, scales[token]
        for index in range(bounds[token], bounds[token + 1]):
            onward = after_base[ends[index]] * scale
            arriving[index] *= onward
            jumping += weights[index] * onward
            for step in range(len(_NEAR)):
                place = starts[index] - step - _NEAR_FROM
                if 0 <= place < places:
                    near[place] += _NEAR[step] * weights[index] * onward
        now_note, total = note[token + 1], 0.0
        for place in range(places):
            total += now_note[place] * after_note[place]
        glossing[token] = total
        for place in range(places):
            to_base = near[place] + habits.stray * scale * after_base[place]
            to_note = scale * after_note[place]
            after_base[place] = (
                (1 - habits.gloss) * to_base + habits.gloss * to_note + habits.jump * jumping
            )
            after_note[place] = (
                habits.resume * to_base
                + (1 - habits.resume) * to_note
                + habits.resume_elsewhere * jumping
            )
            near[place] = 0
    return arriving, glossing


@compiled
def _forward(
    candidates: Candidates, weights: Floats, habits: Habits, base: Floats, note: Floats
) -> tuple[Floats, Floats]:
    """Fill both tables. Returns the weight that arrives at each candidate, and each row's scale."""
    starts, ends, _, bounds = candidates
    tokens, places = len(bounds) - 1, base.shape[1]
    arriving, scales, resuming = np.empty(len(weights)), np.empty(tokens), np.empty(places)
    base[0], note[0] = 0, 0
    base_total = base[0, 0] = 1 - _OPEN_WITH_GLOSS
    note_total = note[0, 0] = _OPEN_WITH_GLOSS
    for token in range(tokens):
        was_base, was_note = base[token], note[token]
        now_base, now_note = base[token + 1], note[token + 1]
        gloss = habits.gloss * (_OPEN_WITH_GLOSS if token == 0 else 1)
        for place in range(places):
            resuming[place] = (1 - habits.gloss) * was_base[place] + habits.resume * was_note[place]
            now_base[place] = habits.stray * resuming[place]
            now_note[place] = gloss * was_base[place] + (1 - habits.resume) * was_note[place]
        jumping = habits.jump * base_total + habits.resume_elsewhere * note_total
        base_total, note_total = (
            habits.stray * ((1 - habits.gloss) * base_total + habits.resume * note_total),
            gloss * base_total + (1 - habits.resume) * note_total,
        )
        for index in range(bounds[token], bounds[token + 1]):
            weight = jumping
            for step in range(len(_NEAR)):
                place = starts[index] - step - _NEAR_FROM
                if 0 <= place < places:
                    weight += _NEAR[step] * resuming[place]
            arriving[index] = weight * weights[index]
            now_base[ends[index]] += arriving[index]
            base_total += arriving[index]
        scale = scales[token] = 1 / (base_total + note_total)
        base_total, note_total = base_total * scale, note_total * scale
        for place in range(places):
            now_base[place] = now_base[place] * scale + _FLOOR
            now_note[place] = now_note[place] * scale + _FLOOR
    return arriving, scales
