"""Cutting documents where the topic changes. No method is told the number of sections."""

from collections.abc import Sequence

import numpy as np

from scd_core.arrays import Floats
from scd_core.progress import Progress, quiet
from scd_core.segmentation.methods import DEFAULT_TOPIC_METHOD, TOPIC_METHODS, check_method
from scd_core.segmentation.topics import likelihood, similarity, tiling
from scd_core.segmentation.topics.cohesion import Cohesion, from_chances, from_depths
from scd_core.segmentation.topics.collection import MANY_SECTIONS, Collection
from scd_core.segmentation.topics.topic_hmm import topic_chances
from scd_core.segmentation.topics.units import unit_starts
from scd_core.text.document import Document

__all__ = ["Cohesion", "cut_topics", "measure_cohesion"]

_FEWEST_UNITS_ALONE = 150


def cut_topics(
    documents: Sequence[Document],
    method: str = DEFAULT_TOPIC_METHOD,
    threshold: float | None = None,
) -> list[Document]:
    """The documents with topic cuts suggested. A higher threshold cuts more often."""
    curves = zip(measure_cohesion(documents, method), documents, strict=True)
    return [curve.suggest(document, threshold) for curve, document in curves]


def measure_cohesion(
    documents: Sequence[Document], method: str = DEFAULT_TOPIC_METHOD, progress: Progress = quiet
) -> list[Cohesion]:
    """A curve for each document.

    A document with many sections is weighed by itself. The others teach each other, so they are
    best given together with others of their kind.
    """
    check_method(method, TOPIC_METHODS)
    starts = [unit_starts(document) for document in documents]
    curves: dict[int, Cohesion] = {}
    for index, document in enumerate(documents):
        progress(index / (len(documents) + 1), "Comparing passages")
        if len(starts[index]) >= _FEWEST_UNITS_ALONE:
            alone = Collection.of([document], [starts[index]])
            curves.update(zip([index], _curves(alone, method, len(documents) > 1), strict=False))
    if rest := [index for index in range(len(documents)) if index not in curves]:
        together = Collection.of([documents[i] for i in rest], [starts[i] for i in rest])
        curves.update(zip(rest, _curves(together, method), strict=True))
    return [curves[index] for index in range(len(documents))]


def _curves(collection: Collection, method: str, only_if_many: bool = False) -> list[Cohesion]:
    cosines = similarity.cosines(collection)
    affinities = similarity.affinities(collection, cosines)
    typical = similarity.typical_length(collection, affinities)
    if only_if_many and len(collection) / (typical or collection.width) < MANY_SECTIONS:
        return []
    if typical is None:
        return _by_chance(collection, np.zeros(len(collection)), collection.width)
    match method:
        case "bayes":
            del cosines
            chances = likelihood.bayesian_chances(collection, affinities, typical)
            return _by_chance(collection, chances, typical)
        case "utiyama":
            del cosines, affinities
            return _by_chance(collection, likelihood.utiyama_chances(collection), typical)
        case "vocabulary":
            return _by_depth(collection, tiling.vocabulary_introduction(collection), typical)
        case "lsa":
            del cosines, affinities
            cosines = similarity.latent_cosines(collection)
    tiles = _by_depth(collection, tiling.block_comparison(collection, cosines, typical), typical)
    if method != "hmm":
        return tiles
    seeds = np.concatenate([np.append(False, tile.valleys) for tile in tiles])
    return _by_chance(collection, topic_chances(collection, seeds, typical), typical)


def _by_chance(collection: Collection, chances: Floats, typical: float) -> list[Cohesion]:
    return [
        from_chances(collection.offsets[units][1:], chances[units][1:], typical)
        for units in collection.documents
    ]


def _by_depth(collection: Collection, scores: Floats, typical: float) -> list[Cohesion]:
    return [
        from_depths(collection.offsets[units][1:], tiling.smoothed(scores[units][1:], typical))
        for units in collection.documents
    ]
