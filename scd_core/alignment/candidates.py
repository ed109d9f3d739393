"""Where in the poem each token of a commentary could come from, allowing for sandhi."""

from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled
from scd_core.text.sounds import Sounds

# In nats: what a matching sound gains, and what the other edits lose.
MATCH = 4.0
_KINDRED_COST, _UNLIKE_COST, _FLEETING_COST, _MISSING_COST = 0.2, 2.0, 1.2, 6.0
_INSIDE_WORD_COST = 0.5

# Sounds that come and go where words meet: a final u or m, a glide, a doubled stop.
_FLEETING = "umkctpyv"
# Sounds that sandhi or a variant spelling turns into one another.
_KINDRED = "lṟṉ ḷṭṇ tṟ tṭ nṉṇ mṅñn aā iī uū eē oō iu iy rṟ ḷḻl cy ةهت اوء ايئ".split()


class Candidates(NamedTuple):
    """Ranges of the poem. Token `i` has those from `bounds[i]` to `bounds[i + 1]`."""

    starts: Ints
    ends: Ints
    gains: Floats
    bounds: Ints


def _kinship() -> Ints:
    """For each sound, a bit for each group that it is in. The lowest says that it is fleeting."""
    bits = np.zeros(0x2000, np.int32)
    for bit, group in enumerate((_FLEETING, *_KINDRED)):
        bits[[ord(sound) for sound in group]] |= 1 << bit
    return bits


_KINSHIP = _kinship()


@compiled
def find_candidates(text: Sounds, poem: Ints, begins_word: Ints) -> Candidates:
    """Align each whole token with every stretch of the poem, and keep what gains at all."""
    size = len(poem)
    kin = np.array([_groups(sound) for sound in poem])
    skip_cost, edge_cost = np.full(size, _MISSING_COST), np.zeros(size + 1)
    for at in range(1, size):
        edge_cost[at] = 0 if begins_word[at] else _INSIDE_WORD_COST
        if poem[at] == poem[at - 1]:
            skip_cost[at] = _FLEETING_COST
    score, origin = np.empty(size + 1), np.empty(size + 1, np.int64)
    found = [(0, 0, 0.0) for _ in range(0)]
    bounds = np.zeros(len(text.starts) + 1, np.int64)
    for token in range(len(text.starts)):
        for at in range(size + 1):
            score[at], origin[at] = -edge_cost[at], at
        _align(
            text.symbols[text.starts[token] : text.ends[token]], poem, kin, skip_cost, score, origin
        )
        for end in range(1, size + 1):
            gain = score[end] - edge_cost[end]
            if gain < -1 or origin[end] == end:
                continue
            if len(found) == bounds[token] or found[-1][0] != origin[end]:
                found.append((origin[end], end, gain))
            elif gain > found[-1][2]:
                found[-1] = (origin[end], end, gain)
        bounds[token + 1] = len(found)
    return Candidates(
        np.array([start for start, _, _ in found]),
        np.array([end for _, end, _ in found]),
        np.array([gain for _, _, gain in found]),
        bounds,
    )


@compiled
def _groups(sound: int) -> int:
    return int(_KINSHIP[sound]) if sound < len(_KINSHIP) else 0


@compiled
def _align(
    word: Ints, poem: Ints, kin: Ints, skip_cost: Floats, score: Floats, origin: Ints
) -> None:
    """Leave the best score of an alignment that ends at each place, and where it began."""
    for index, sound in enumerate(word):
        groups = _groups(sound)
        fleeting = index > 0 and (
            sound == word[index - 1] or (index == len(word) - 1 and groups & 1)
        )
        extra_cost = _FLEETING_COST if fleeting else _MISSING_COST
        diagonal, diagonal_origin = score[0], origin[0]
        score[0] -= extra_cost
        for at in range(len(poem)):
            change_cost = _KINDRED_COST if groups & kin[at] > 1 else _UNLIKE_COST
            best = diagonal + (MATCH if sound == poem[at] else -change_cost)
            best_origin = diagonal_origin
            diagonal, diagonal_origin = score[at + 1], origin[at + 1]
            if diagonal - extra_cost > best:
                best, best_origin = diagonal - extra_cost, diagonal_origin
            if score[at] - skip_cost[at] > best:
                best, best_origin = score[at] - skip_cost[at], origin[at]
            score[at + 1], origin[at + 1] = best, best_origin
