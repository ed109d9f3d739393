"""Whether, how closely and how far away a token recurs. A gloss restates its lemma."""

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled
from scd_core.text.sounds import Sounds

_CLEAR_ECHO, _LONGEST_ECHO = 6, 24
_HAN = 0x3400
_FADING = 0.6


@compiled
def edge_echoes(sounds: Sounds, bounds: Ints, window: int) -> tuple[Floats, Ints]:
    """Values and links for the token, later and earlier, that begins most alike, and ends so."""
    symbols, starts, ends = sounds
    lengths, links = np.zeros((len(starts), 4), np.int32), np.zeros((len(starts), 4), np.int32)
    heads, tails = symbols[np.minimum(starts, len(symbols) - 1)], symbols[ends - 1]
    for passage in range(len(bounds) - 1):
        first, stop = bounds[passage], bounds[passage + 1]
        for one in range(first, stop):
            for other in range(one + 1, min(stop, one + window + 1)):
                if heads[one] == heads[other]:
                    room = min(ends[stop - 1] + 1, len(symbols)) - starts[other]
                    length = _common(symbols, starts[one], starts[other], 1, room)
                    _note(lengths, links, 0, one, other, length)
                if tails[one] == tails[other]:
                    room = ends[one] - starts[first] + 1
                    length = _common(symbols, ends[one] - 1, ends[other] - 1, -1, room)
                    _note(lengths, links, 2, one, other, length)
    return _values(sounds, lengths, links), links


def opening_strengths(edge_values: Floats) -> Floats:
    """From 0 to 1, for the later and the earlier token that begins most alike."""
    root_length, share = edge_values[:, [0, 5]], edge_values[:, [1, 6]]
    return np.ascontiguousarray(np.minimum(root_length**2 / _CLEAR_ECHO, 1) * np.sqrt(share))


@compiled
def _common(symbols: Ints, one: int, other: int, direction: int, room: int) -> int:
    length, most = 0, min(room, _LONGEST_ECHO)
    while (
        length < most and symbols[one + direction * length] == symbols[other + direction * length]
    ):
        length += 1
    return length


@compiled
def _note(lengths: Ints, links: Ints, column: int, one: int, other: int, length: int) -> None:
    """Keep the longest echo, and of equal ones the nearest."""
    if length > lengths[one, column]:
        lengths[one, column], links[one, column] = length, other - one
    if length >= lengths[other, column + 1]:
        lengths[other, column + 1], links[other, column + 1] = length, one - other


@compiled
def _values(sounds: Sounds, lengths: Ints, links: Ints) -> Floats:
    """Also clears the links of echoes so short that they are chance."""
    symbols, starts, ends = sounds
    values = np.zeros((len(starts), 4, 5), np.float32)
    for token in range(len(starts)):
        least = 1 if symbols[ends[token] - 1] >= _HAN else 3
        for column in range(4):
            length, other = lengths[token, column], token + links[token, column]
            values[token, column, 0] = np.sqrt(length)
            if length < least:
                links[token, column] = 0
                continue
            own = ends[token] - starts[token]
            values[token, column, 1] = min(length / (own + 1), 1)
            values[token, column, 2] = min(length / (ends[other] - starts[other] + 1), 1)
            values[token, column, 3] = 1 / np.sqrt(abs(other - token))
            values[token, column, 4] = length > own
    return values.reshape(len(starts), 20)


@compiled
def inner_echoes(sounds: Sounds, grams: Ints, bounds: Ints, window: int) -> tuple[Floats, Ints]:
    """The share of each token's letter groups met nearby, later and earlier, and where most."""
    _, starts, ends = sounds
    shares, links = np.zeros((len(starts), 2), np.float32), np.zeros((len(starts), 2), np.int32)
    slots = 1 << 14
    for side in range(2):
        last_gram, last_token = np.zeros(slots, np.int64), np.full(slots, -1, np.int64)
        for passage in range(len(bounds) - 1):
            first, stop = bounds[passage], bounds[passage + 1]
            for token in range(first, stop) if side else range(stop - 1, first - 1, -1):
                met = run = longest_run = 0
                before = -1
                for at in range(starts[token], ends[token]):
                    slot = (grams[at] >> 20) & (slots - 1)
                    other = last_token[slot] if last_gram[slot] == grams[at] else -1
                    last_gram[slot], last_token[slot] = grams[at], token
                    if first <= other < stop and 0 < abs(other - token) <= window:
                        met, run = met + 1, run + 1 if other == before else 1
                        if run > longest_run:
                            longest_run, links[token, side] = run, other - token
                    before = other
                shares[token, side] = met / max(1, ends[token] - starts[token])
    return shares, links


@compiled
def echoes_around(strengths: Floats, links: Ints, bounds: Ints) -> Floats:
    """From each token's later and earlier echo: what passes over it, and what stood just beside.

    Every echo of a lemma passes over the start of its gloss, and hardly any over the gloss's end.
    """
    values = np.zeros((len(links), 6), np.float32)
    for token in range(len(links)):
        reach = links[token, 0]
        for over in range(token, token + reach):
            values[over, 0] += strengths[token, 0] / np.sqrt(reach)
    values[:, 0] = np.sqrt(values[:, 0])
    values[1:, 1] = values[:-1, 0]
    for passage in range(len(bounds) - 1):
        first, stop = bounds[passage], bounds[passage + 1]
        for column in range(4):
            side, lately = column // 2, 0.0
            for token in range(first, stop) if column % 2 else range(stop - 1, first - 1, -1):
                values[token, 2 + column] = lately
                lately = max(strengths[token, side] * (links[token, side] != 0), lately * _FADING)
    return values
