"""Choosing among the candidates so that the commentary quotes each part of the poem once.

The walk cannot remember what is used up. So each sound of the poem has a price, which moves until
the sound is claimed about once, and the later of two claimants pays more: glosses follow lemmas.
"""

from typing import NamedTuple

import numpy as np

from scd_core.alignment.candidates import MATCH, Candidates
from scd_core.alignment.walk import Habits, walk
from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled

_ROUNDS, _AVERAGED_ROUNDS = 12, 4
_FIRST_STRIDE, _REPEAT_COST = 0.4 * MATCH, 0.4 * MATCH
_GREATEST_GAIN = 200


class Cover(NamedTuple):
    """For each token. Its range in the poem is that of its likeliest candidate, or empty."""

    gloss: Floats
    """The probability of commentary."""
    starts: Ints
    ends: Ints
    likeness: Floats
    """1 where the token is the very sounds of its range."""
    claimed: Floats
    """How much of its range other tokens quote."""


@compiled
def cover(candidates: Candidates, lengths: Ints, size: int, habits: Habits) -> Cover:
    """`lengths` are the tokens', and `size` is the poem's, in sounds."""
    price, stride, last_excess = np.zeros(size), np.full(size, _FIRST_STRIDE), np.zeros(size)
    chosen: Floats = np.zeros(len(candidates.gains))
    mean_chosen = np.zeros(len(chosen))
    mean_gloss = np.zeros(len(lengths))
    base, note = np.empty((len(lengths) + 1, size + 1)), np.empty((len(lengths) + 1, size + 1))
    for turn in range(_ROUNDS):
        chosen, gloss = walk(candidates, _weights(candidates, chosen, price), habits, base, note)
        if turn >= _ROUNDS - _AVERAGED_ROUNDS:
            mean_chosen += chosen / _AVERAGED_ROUNDS
            mean_gloss += gloss / _AVERAGED_ROUNDS
        claims = _claims(candidates, chosen, size)
        for at in range(size):
            excess = claims[at] - 1
            if excess * last_excess[at] < 0:
                stride[at] *= 0.5
            price[at] += stride[at] * max(-1.0, min(1.0, 3 * excess))
            price[at], last_excess[at] = max(0.0, min(price[at], MATCH)), excess
    return _summary(candidates, mean_chosen, mean_gloss, lengths, size)


@compiled
def _weights(candidates: Candidates, chosen: Floats, price: Floats) -> Floats:
    starts, ends, gains, bounds = candidates
    weights, quoted = np.empty(len(gains)), np.zeros(len(price))
    for token in range(len(bounds) - 1):
        for index in range(bounds[token], bounds[token + 1]):
            gain = gains[index]
            for at in range(starts[index], ends[index]):
                gain -= price[at] + _REPEAT_COST * min(quoted[at], 1)
            weights[index] = np.exp(min(gain, _GREATEST_GAIN))
        for index in range(bounds[token], bounds[token + 1]):
            for at in range(starts[index], ends[index]):
                quoted[at] += chosen[index]
    return weights


@compiled
def _claims(candidates: Candidates, chosen: Floats, size: int) -> Floats:
    """How many times each sound of the poem is quoted."""
    change = np.zeros(size + 1)
    for index in range(len(chosen)):
        change[candidates.starts[index]] += chosen[index]
        change[candidates.ends[index]] -= chosen[index]
    return np.cumsum(change)


@compiled
def _summary(
    candidates: Candidates, chosen: Floats, gloss: Floats, lengths: Ints, size: int
) -> Cover:
    claims = _claims(candidates, chosen, size)
    starts, ends = np.zeros(len(gloss), np.int64), np.zeros(len(gloss), np.int64)
    likeness, claimed = np.zeros(len(gloss)), np.zeros(len(gloss))
    for token in range(len(gloss)):
        best, best_rank = -1, -np.inf
        for index in range(candidates.bounds[token], candidates.bounds[token + 1]):
            rank = chosen[index] + 1e-3 * candidates.gains[index]
            if rank > best_rank:
                best, best_rank = index, rank
        if best >= 0:
            starts[token], ends[token] = candidates.starts[best], candidates.ends[best]
            likeness[token] = max(0, candidates.gains[best]) / (MATCH * lengths[token])
            claimed[token] = claims[starts[token] : ends[token]].mean() - chosen[best]
    return Cover(gloss, starts, ends, likeness, claimed)
