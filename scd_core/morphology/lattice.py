"""Every way to undo the sandhi of a run of sounds, as a graph of junctions and the words between.

A node is a junction at one place. An edge is the word that two nodes leave between them.
"""

from typing import NamedTuple

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.compiled import compiled
from scd_core.morphology.sandhi import JUNCTIONS
from scd_core.morphology.sounds import VOWELS
from scd_core.morphology.transducer import CODES, DEAD, KNOWN, UNKNOWN, Tables

LONGEST_WORD = 28
NO_GAP, FOOT_END, LINE_END, WORD_END, HIATUS = range(5)
"""A space in verse, where words run on; a line end; a space in prose; one between two vowels."""
ANYTHING, PLAIN = 0, 1
"""The first two junctions, which change nothing."""

_ENCODING = str.maketrans({" ": 0, **CODES})
_VOWEL_COUNT = len(VOWELS)
_MOST_STATES, _MOST_JUNCTIONS = 96, 12
_BASE, _HASHES = 1_000_003, 1 << 40
# Added to the cost of every path through the guesser, which tells it from the others.
_GUESSED = 1000.0
_NO_PATTERN, _NO_VOWEL = 7.0, 30.0


class Rules(NamedTuple):
    """The junctions as arrays. The sound 0 is silence."""

    left: Ints
    right: Ints
    surface: Ints
    length: Ints
    before: Bools
    after: Bools
    cost: Floats
    first: Ints


class Nodes(NamedTuple):
    """In order of `starts`."""

    starts: Ints
    ends: Ints
    rules: Ints
    gaps: Ints
    """The widest gap that the junction accounts for."""


class Edges(NamedTuple):
    """In order of `sources`."""

    sources: Ints
    targets: Ints
    words: Ints
    """Hashes, as `word_hash` gives them."""
    tags: Ints
    """The final state of the best path, which stands for its ending."""
    known_costs: Floats
    guessed_costs: Floats


def encode(sounds: str) -> Ints:
    """A space is silence, which parts one run from the next."""
    return np.frombuffer(sounds.translate(_ENCODING).encode(), np.uint8).astype(np.int64)


def word_hash(sounds: str) -> int:
    value = 0
    for sound in sounds:
        value = (value * _BASE + CODES[sound]) % _HASHES
    return value


def _rules() -> Rules:
    left, right, surface, before, after, cost, first = zip(*JUNCTIONS, strict=True)
    return Rules(
        np.array([CODES.get(sound, 0) for sound in left]),
        np.array([CODES.get(sound, 0) for sound in right]),
        np.array([[*encode(sounds), 0, 0][:2] for sounds in surface]),
        np.array([len(sounds) for sounds in surface]),
        np.array([[False, *(sound in allowed for sound in CODES)] for allowed in before]),
        np.array([[False, *(sound in allowed for sound in CODES)] for allowed in after]),
        np.array(cost, np.float64),
        np.array(first),
    )


RULES = _rules()


def find_nodes(sounds: Ints, gaps: Ints) -> Nodes:
    """`sounds` begins and ends in silence, and `gaps` says what stands before each of them."""
    found = np.empty((4, _MOST_JUNCTIONS * len(sounds)), np.int64)
    return Nodes(*found[:, : _fill_nodes(sounds, gaps, RULES, found)])


@compiled
def _fill_nodes(sounds: Ints, gaps: Ints, rules: Rules, found: Ints) -> int:
    made, certain = 0, 0
    for start in range(1, len(sounds)):
        for rule in range(len(rules.cost) - 1, -1, -1):
            if not sounds[start - 1]:
                fits = rule == PLAIN and sounds[start] > 0
            elif rule == ANYTHING:
                # There must be a way through, whatever the sounds.
                fits = certain < start and (gaps[start] > 0 or start - certain >= LONGEST_WORD)
            else:
                fits = rules.before[rule, sounds[start - 1]] and _applies(
                    rule, start, sounds, gaps, rules
                )
            if fits:
                end = start + rules.length[rule]
                found[0, made], found[1, made], found[2, made] = start, end, rule
                found[3, made] = _gap_at(start, end, sounds, gaps)
                made, certain = made + 1, start if rule <= PLAIN else certain
    return made


@compiled
def _applies(rule: int, start: int, sounds: Ints, gaps: Ints, rules: Rules) -> bool:
    end = start + rules.length[rule]
    for at in range(start, end):
        if sounds[at] != rules.surface[rule, at - start]:
            return False
    if not sounds[end]:
        # The word that caused the change may lie beyond the run.
        changed = not rules.before[PLAIN, sounds[end - 1]]
        return rule == PLAIN or (changed and not rules.right[rule])
    hiatus = max(sounds[end - 1], sounds[end]) <= _VOWEL_COUNT
    if hiatus and not gaps[end] and not rules.left[rule]:
        return False
    return bool(rules.after[rule, sounds[end]])


@compiled
def _gap_at(start: int, end: int, sounds: Ints, gaps: Ints) -> int:
    """Verse puts its space before a last consonant that the next word's vowel has taken."""
    taken = end == start and 0 < sounds[start] <= _VOWEL_COUNT < sounds[start - 1]
    widest = NO_GAP
    for at in range(start - 1 if taken else start, end + 1):
        widest = max(widest, gaps[at])
    return widest


def find_edges(sounds: Ints, nodes: Nodes, tables: Tables, letters: Floats) -> Edges:
    """`letters` is what each sound of an unknown stem costs after the sound before it."""
    reach = np.searchsorted(nodes.starts, nodes.ends + LONGEST_WORD, side="right")
    most = int((reach - np.arange(len(reach))).sum())
    found, costs = np.empty((4, most), np.int64), np.empty((2, most))
    made = _fill_edges(sounds, nodes, reach, RULES, tables, letters, found, costs)
    return Edges(*found[:, :made], *costs[:, :made])


@compiled
def _fill_edges(
    sounds: Ints, nodes: Nodes, reach: Ints, rules: Rules, tables: Tables, letters: Floats,
    found: Ints, costs: Floats,
) -> int:  # fmt: skip
    starts, ends = nodes.starts, nodes.ends
    # The transducer's live states with their costs, now and after one more sound.
    states, weights = np.empty((2, _MOST_STATES), np.int64), np.empty((2, _MOST_STATES))
    arcs, first_jump, jump_targets, jump_costs, final_costs = tables

    def enter(state: int, cost: float, row: int, count: int) -> int:
        first, last = first_jump[state], first_jump[state + 1]
        if count + last - first >= _MOST_STATES:
            return count
        states[row, count], weights[row, count] = state, cost
        for jump in range(first, last):
            count += 1
            states[row, count], weights[row, count] = jump_targets[jump], cost + jump_costs[jump]
        return count + 1

    def step(sound: int, row: int, count: int) -> int:
        reached = 0
        for index in range(count):
            state = arcs[states[row, index], sound]
            if state != DEAD:
                reached = enter(state, weights[row, index], 1 - row, reached)
        return reached

    def finish(edge: int, row: int, count: int, spelling: float) -> None:
        known, guessed, tag = np.inf, _GUESSED + spelling + _NO_PATTERN, 0
        for index in range(count):
            cost = weights[row, index] + final_costs[states[row, index]]
            tag = states[row, index] if cost < min(known, guessed) else tag
            known = min(known, cost) if cost < _GUESSED else known
            guessed = min(guessed, cost) if cost >= _GUESSED else guessed
        found[3, edge], costs[0, edge], costs[1, edge] = tag, known, guessed - _GUESSED

    made = 0
    for source in range(len(starts)):
        row, count = 0, enter(KNOWN, 0.0, 0, 0)
        word, previous, spelling, voiced = 0, 0, 0.0, False
        at, target, pending = ends[source], source + 1, rules.right[nodes.rules[source]]
        while target < reach[source] and sounds[at]:
            sound, at, pending = (pending, at, 0) if pending else (sounds[at], at + 1, 0)
            word = (word * _BASE + sound) % _HASHES
            if not _draws_out(previous, sound):
                row, count = 1 - row, step(sound, row, count)
                spelling, voiced = spelling + letters[previous, sound], voiced or _is_vowel(sound)
                count = enter(UNKNOWN, _GUESSED + spelling, row, count) if voiced else count
            previous = sound
            while target < reach[source] and starts[target] <= at:
                if starts[target] == at > ends[source]:
                    last = rules.left[nodes.rules[target]]
                    found[0, made], found[1, made] = source, target
                    found[2, made] = (word * _BASE + last) % _HASHES if last else word
                    live = 0 if not voiced else step(last, row, count) if last else count
                    finish(made, 1 - row if last else row, live, spelling if voiced else _NO_VOWEL)
                    made += 1
                target += 1
    return made


@compiled
def _is_vowel(sound: int) -> bool:
    return 0 < sound <= _VOWEL_COUNT


@compiled
def _draws_out(previous: int, sound: int) -> bool:
    """A short vowel after its long one, which follows it in the alphabet, or i after ai."""
    return _is_vowel(previous) and sound == previous - 1 + previous % 2
