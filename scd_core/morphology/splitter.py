"""Undoing sandhi: by the grammar from the start, and better for each split that is corrected."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats
from scd_core.batches import in_batches
from scd_core.morphology.crf import WEIGHTS, Graph
from scd_core.morphology.evidence import NO_WORDS, SILENCE, WordTable, build_graph
from scd_core.morphology.lattice import (
    LINE_END,
    NO_GAP,
    Edges,
    Nodes,
    encode,
    find_edges,
    find_nodes,
    word_hash,
)
from scd_core.morphology.runs import Run
from scd_core.morphology.sandhi import JUNCTIONS
from scd_core.morphology.transducer import CODES, Transducer
from scd_core.progress import Progress, portion, quiet

_FOLDS, _EPOCHS = 8, 5
_BATCH_SOUNDS = 1000
_NEARBY = 3
_RIGHT_WORD = 100


class Piece(NamedTuple):
    """A word, and the sounds of the run that it is read from."""

    word: str
    start: int
    end: int


class Example(NamedTuple):
    run: Run
    words: tuple[str, ...]


class Splitter:
    def __init__(self, transducer: Transducer) -> None:
        self._tables = transducer.tables
        self._letters = _letter_costs(lexeme.lemma for lexeme in transducer.lexicon)
        self._counts = NO_WORDS
        self._weights: Floats = np.zeros(WEIGHTS, np.float32)

    def split(self, runs: Sequence[Run]) -> list[list[Piece]]:
        """The words of each run. Many short runs at once are much faster than one by one."""
        batches = in_batches(runs, lambda run: len(run.sounds), _BATCH_SOUNDS)
        return [pieces for batch in batches for pieces in self._split_together(batch)]

    def _split_together(self, runs: Sequence[Run]) -> Iterator[list[Piece]]:
        nodes, _, graph = self._read(runs, self._counts)
        paths = graph.best_paths(graph.scores(self._weights))
        table = np.stack(nodes[:3], axis=1)
        for run, first, path in zip(runs, graph.ends.firsts, paths, strict=True):
            offset = nodes.starts[first]
            junctions = table[[first, *graph.targets[path]]] - (offset, offset, 0)
            yield [_piece(run, *pair) for pair in pairwise(junctions.tolist())]

    def fit(self, examples: Sequence[Example], progress: Progress = quiet) -> None:
        lessons = self._lessons(examples, portion(progress, 0, 0.6))
        weights, squares = np.zeros((2, WEIGHTS), np.float32)
        order = np.random.default_rng(0)
        for epoch in range(_EPOCHS):
            progress(0.6 + 0.4 * epoch / _EPOCHS, "Learning from the corrected splits")
            for index in order.permutation(len(lessons)):
                graph, right = lessons[index]
                graph.learn(right, weights, squares)
        self._weights, self._counts = weights, WordTable.of(_counted(examples))

    def _lessons(
        self, examples: Sequence[Example], progress: Progress
    ) -> list[tuple[Graph, list[int]]]:
        """Each example is read without the words of its neighbours, as new text will be."""
        lessons, everything = [], _counted(examples)
        for fold, (first, last) in enumerate(
            pairwise(np.linspace(0, len(examples), _FOLDS + 1, dtype=int))
        ):
            progress(fold / _FOLDS, "Reading the corrected splits")
            counts = WordTable.of(everything - _counted(examples[first:last]))
            for example in examples[first:last]:
                nodes, edges, graph = self._read([example.run], counts)
                lessons.append((graph, _closest_path(example, nodes, edges, graph)))
        return lessons

    def _read(self, runs: Sequence[Run], counts: WordTable) -> tuple[Nodes, Edges, Graph]:
        sounds = encode((" " * SILENCE).join(["", *(run.sounds for run in runs), ""]))
        silence = [LINE_END] + [NO_GAP] * (SILENCE - 1)
        gaps = np.array([*silence, *(gap for run in runs for gap in (*run.gaps, *silence))])
        nodes = find_nodes(sounds, gaps)
        edges = find_edges(sounds, nodes, self._tables, self._letters)
        graph, edges = build_graph(sounds, gaps, nodes, edges, counts)
        return nodes, edges, graph


def _piece(run: Run, opening: list[int], closing: list[int]) -> Piece:
    """Each junction is its start, its end and its rule."""
    (_, start, before), (end, beyond, after) = opening, closing
    first, (last, taken, surface) = JUNCTIONS[before].right, JUNCTIONS[after][:3]
    # A glide is written in the next word's letter; any other trace, in this word's.
    reach = end if surface in ("y", "v") else beyond - (len(surface) > 1) * len(taken)
    return Piece(first + run.sounds[start:end] + last, start - len(first), reach)


def _closest_path(example: Example, nodes: Nodes, edges: Edges, graph: Graph) -> list[int]:
    """The path with the most of the editor's words, who may have emended beyond any rule."""
    places = np.array([start for start, _ in example.run.align(example.words)])
    wanted = np.array([word_hash(word) for word in example.words])
    starts = nodes.ends[edges.sources] - SILENCE
    near = np.searchsorted(places, starts - _NEARBY)[:, None] + np.arange(_NEARBY + 1)
    near = near.clip(max=len(places) - 1)
    same = (wanted[near] == edges.words[:, None]) & (places[near] <= starts[:, None] + _NEARBY)
    return graph.best_paths(same.any(axis=1) * _RIGHT_WORD + graph.priors)[0]


def _counted(examples: Iterable[Example]) -> Counter[str]:
    return Counter(word for example in examples for word in example.words)


def _letter_costs(lemmas: Iterable[str]) -> Floats:
    """How unlikely each sound is after each other, or at the start of a word."""
    sounds = np.array([CODES.get(sound, 0) for sound in " " + " ".join(lemmas)])
    counts = np.full((len(CODES) + 1,) * 2, 0.1)
    np.add.at(counts, (sounds[:-1], sounds[1:]), 1)
    costs: Floats = -np.log(counts / counts.sum(axis=1, keepdims=True))
    return costs
