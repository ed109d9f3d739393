"""What speaks for each word of a lattice: the grammar's costs, and features for learnt weights."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled
from scd_core.morphology.crf import WEIGHTS, Ends, Graph, promising
from scd_core.morphology.lattice import (
    ANYTHING,
    PLAIN,
    RULES,
    WORD_END,
    Edges,
    Nodes,
    Rules,
    word_hash,
)
from scd_core.morphology.sandhi import Shape
from scd_core.morphology.sounds import CONSONANTS, SHORT_VOWELS, VOWELS
from scd_core.morphology.transducer import NEW_WORD_COST
from scd_core.sequence.features import MIXER

# All in negative logarithms. The rewards are for a junction at each kind of gap.
_GAP_REWARDS = np.array([0.0, 5.0, 6.0, 50.0, 50.0])
_BESIDE_THE_GAP = np.array([0.0, 1.0, 1.0, 11.0, 0.0])
_WORD_COST, _MISFIT, _SEEN_ONCE = 1.0, 5.0, 9.5
_HOPELESS = 12.0

SILENCE = 4
"""So much of it around a run keeps the features of its junctions from seeing the next."""
# How many sounds before and after a junction make one feature.
_CONTEXTS = np.array(
    [(width, 0) for width in (1, 2, 3, 4)]
    + [(0, width) for width in (1, 2, 3, 4)]
    + [(1, 1), (2, 2), (3, 2), (2, 3)]
)


class WordTable(NamedTuple):
    """A number for each of some words, looked up by hash."""

    words: Ints
    values: Ints

    @classmethod
    def of(cls, values: Mapping[str, int]) -> "WordTable":
        rows = sorted((word_hash(word), value) for word, value in values.items())
        beyond_all = (1 << 62, 0)
        return cls(*np.array([*rows, beyond_all]).T.copy())

    def get(self, words: Ints, default: int) -> Ints:
        places = np.searchsorted(self.words, words)
        return np.where(self.words[places] == words, self.values[places], default)


def _light_words() -> WordTable:
    shapes: dict[str, int] = dict.fromkeys(SHORT_VOWELS, Shape.POINTING)
    for start in (first + vowel for first in ["", *CONSONANTS] for vowel in SHORT_VOWELS):
        for last in CONSONANTS:
            shapes |= {start + last: Shape.CLOSED, start + last + "u": Shape.OPEN}
    # A clitic has the weight of the word that it leans on.
    return WordTable.of(shapes | {"um": Shape.HEAVY})


_SHAPES = _light_words()
NO_WORDS = WordTable.of(Counter())


def build_graph(
    sounds: Ints, gaps: Ints, nodes: Nodes, edges: Edges, counts: WordTable
) -> tuple[Graph, Edges]:
    """The graph for the model, and the edges that it keeps. `counts` are of corrected splits."""
    seen, shapes = counts.get(edges.words, 0), _SHAPES.get(edges.words, Shape.HEAVY)
    costs = np.minimum(edges.known_costs, edges.guessed_costs + NEW_WORD_COST)
    np.minimum(costs, _SEEN_ONCE - np.log(np.maximum(seen, 1)), out=costs, where=seen > 0)
    priors = _junction_scores(sounds, gaps, nodes, edges, shapes) - costs - _WORD_COST
    ends = Ends(
        np.flatnonzero(sounds[nodes.starts - 1] == 0), np.flatnonzero(sounds[nodes.ends] == 0)
    )
    kept = promising(edges.sources, edges.targets, priors, ends, _HOPELESS)
    edges, seen = Edges._make(column[kept] for column in edges), seen[kept]
    features = _word_features(sounds, gaps, nodes, edges, RULES, seen, costs[kept], shapes[kept])
    graph = Graph(
        edges.sources,
        edges.targets,
        ends,
        priors[kept],
        features,
        _junction_features(sounds, gaps, nodes),
    )
    return graph, edges


def _junction_scores(sounds: Ints, gaps: Ints, nodes: Nodes, edges: Edges, shapes: Ints) -> Floats:
    """For each edge, how well the junction that it ends in suits its place and the word."""
    unspaced, rewards, targets = gaps[nodes.ends] == 0, _GAP_REWARDS[nodes.gaps], edges.targets
    # In prose a word may be a loan, which begins and ends as it likes.
    is_free = (nodes.rules == ANYTHING) & (nodes.gaps == WORD_END)
    scores = rewards - _BESIDE_THE_GAP[nodes.gaps] * unspaced - RULES.cost[nodes.rules] * ~is_free
    # A light word would have doubled its last consonant before a vowel.
    fused = (nodes.rules == PLAIN) & unspaced & (sounds[nodes.ends] <= len(VOWELS))
    expected = np.where(fused, Shape.HEAVY, RULES.first[nodes.rules])
    misfits = (expected[targets] & shapes == 0) * (1 + (shapes == Shape.POINTING))
    # The junctions before and after one consonant may both claim the gap before it.
    twice = (nodes.ends[targets] - nodes.ends[edges.sources] == 1) & (nodes.ends == nodes.starts)[
        targets
    ]
    fitted: Floats = scores[targets] - _MISFIT * misfits - twice * (rewards * unspaced)[targets]
    return fitted


@compiled
def _slot(kind: int, first: int, second: int, third: int) -> int:
    mixed = ((kind * 1_000_003 + first) * 998_244_353 + second) * 1_000_000_007 + third
    return ((mixed * MIXER) >> 32) & (WEIGHTS - 1)


@compiled
def _packed(sounds: Ints, start: int, end: int) -> int:
    value = 0
    for at in range(start, end):
        value = value * 64 + (sounds[at])
    return value


@compiled
def _junction_features(sounds: Ints, gaps: Ints, nodes: Nodes) -> Ints:
    found = np.empty((len(nodes.starts), 2 + len(_CONTEXTS)), np.int32)
    for node in range(len(found)):
        start, end, rule = nodes.starts[node], nodes.ends[node], nodes.rules[node]
        found[node, 0] = _slot(0, rule, nodes.gaps[node], gaps[end])
        found[node, 1] = _slot(1, nodes.gaps[node], gaps[end], _packed(sounds, end, end + 2))
        for index in range(len(_CONTEXTS)):
            before = _packed(sounds, start - _CONTEXTS[index, 0], start)
            after = _packed(sounds, end, end + _CONTEXTS[index, 1])
            found[node, 2 + index] = _slot(2 + index, rule, before, after)
    return found


@compiled
def _word_features(
    sounds: Ints, gaps: Ints, nodes: Nodes, edges: Edges, rules: Rules,
    seen: Ints, costs: Floats, shapes: Ints,
) -> Ints:  # fmt: skip
    found = np.empty((len(seen), 14), np.int32)
    for edge in range(len(seen)):
        source, target, tag = edges.sources[edge], edges.targets[edge], edges.tags[edge]
        start, end, beyond = nodes.ends[source], nodes.starts[target], nodes.ends[target]
        rule, opening, closing = nodes.rules[target], nodes.gaps[source], nodes.gaps[target]
        first, last = rules.right[nodes.rules[source]], rules.left[rule]
        often = int(np.log2(1 + 2 * seen[edge]))
        standing = 2 * min(often, 2) + (edges.known_costs[edge] < np.inf)
        word, familiar, spaces = edges.words[edge] if standing else 0, min(often, 1), 0
        for at in range(start + 1, end - 1):
            spaces += min(gaps[at], 1)
        found[edge, 0] = _slot(20, often, int(min(edges.known_costs[edge], 30) / 1.5), 0)
        found[edge, 1] = _slot(21, standing, end - start + min(first, 1) + min(last, 1), 0)
        found[edge, 2] = _slot(22, standing, int(costs[edge] / 2), 0)
        found[edge, 3] = _slot(23, standing, tag, 0)
        found[edge, 4] = _slot(24, standing, opening, closing)
        found[edge, 5] = _slot(25, tag, rule, standing % 2)
        found[edge, 6] = _slot(26, word, 0, 0)
        found[edge, 7] = _slot(27, word, rule, min(closing, 1))
        found[edge, 8] = _slot(28, word, min(opening, 1), 0)
        found[edge, 9] = _slot(29, familiar, _packed(sounds, max(start, end - 3), end), last)
        found[edge, 10] = _slot(30, familiar, _packed(sounds, start, min(end, start + 3)), first)
        found[edge, 11] = _slot(31, standing, spaces, 0)
        found[edge, 12] = _slot(32, tag, _packed(sounds, beyond, beyond + 2), 0)
        found[edge, 13] = _slot(33, shapes[edge], rule, gaps[beyond])
    return found
