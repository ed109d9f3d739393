"""How alike nearby units are, and how far likeness reaches.

Shapes: `pairs[unit, distance]` is about a unit and the one that many before it in its document.
"""

from typing import Any

import numpy as np
from scipy import sparse

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled
from scd_core.segmentation.topics.collection import MANY_SECTIONS, Collection

_LATENT_DIMENSIONS = 100
# In standard errors: below this, neighbours are no more alike than chance would make them.
_LEAST_COHESION = 2.5
# Affinity counts as gone at this share of that between neighbours. In a book some of it lasts
# through each group of chapters, which would otherwise pass for one section.
_FADED, _FADED_IN_A_BOOK = 0.04, 0.2


def cosines(collection: Collection) -> Floats:
    """Pairs: the cosine of the units' terms, rare terms weighing more."""
    vectors = _unit_vectors(collection)
    return _products(
        vectors.indptr, vectors.indices, vectors.data, collection.places, collection.width
    )


def latent_cosines(collection: Collection) -> Floats:
    """Pairs: the cosine after latent semantic analysis, where terms that go together are alike."""
    from sklearn.utils.extmath import randomized_svd

    vectors = _unit_vectors(collection)[:, collection.frequencies > 1]
    pairs = np.zeros((len(collection), collection.width), np.float32)
    if not vectors.shape[1]:
        return pairs
    dimensions = min(_LATENT_DIMENSIONS, len(collection) // 4 + 1)
    left, weights, _ = randomized_svd(vectors, dimensions, n_iter=2, random_state=0)
    latent = left * weights
    latent /= np.linalg.norm(latent, axis=1, keepdims=True) + 1e-9
    for distance in range(1, collection.width):
        pairs[distance:, distance] = np.einsum("ud,ud->u", latent[distance:], latent[:-distance])
    pairs[collection.places[:, None] < np.arange(collection.width)] = 0
    return pairs


def _unit_vectors(collection: Collection) -> Any:
    rarity = np.log((len(collection) + 1) / np.maximum(collection.frequencies, 1))
    weighted = collection.terms @ sparse.diags_array(rarity.astype(np.float32))
    lengths = np.sqrt(weighted.power(2).sum(axis=1)) + np.float32(1e-9)
    vectors = (sparse.diags_array(1 / lengths) @ weighted).tocsc()
    vectors.sort_indices()
    return vectors


@compiled
def _products(edges: Ints, units: Ints, weights: Floats, places: Ints, width: int) -> Floats:
    pairs = np.zeros((len(places), width), np.float32)
    for term in range(len(edges) - 1):
        for later in range(edges[term], edges[term + 1]):
            unit = units[later]
            furthest = min(width - 1, places[unit])
            for earlier in range(later - 1, edges[term] - 1, -1):
                if unit - units[earlier] > furthest:
                    break
                pairs[unit, unit - units[earlier]] += weights[later] * weights[earlier]
    return pairs


def affinities(collection: Collection, cosines: Floats) -> Floats:
    """Pairs: how much more alike two units are than each is to others, in standard deviations."""
    # The root keeps a few near repetitions from outweighing many slight likenesses.
    pairs = np.sqrt(cosines)
    for document in collection.documents:
        _standardise(pairs[document])
    return pairs


@compiled
def _standardise(pairs: Floats) -> None:
    units, width = pairs.shape
    means, counts = np.zeros(units), np.zeros(units)
    for unit in range(units):
        for distance in range(1, min(width, unit + 1)):
            for end in (unit, unit - distance):
                means[end] += pairs[unit, distance]
                counts[end] += 1
    means /= np.maximum(counts, 1)
    overall, squares = means.mean(), 0.0
    for unit in range(units):
        for distance in range(1, min(width, unit + 1)):
            pairs[unit, distance] += overall - means[unit] - means[unit - distance]
            squares += pairs[unit, distance] ** 2
    pairs /= np.sqrt(2 * squares / max(counts.sum(), 1)) + 1e-3


def typical_length(collection: Collection, affinities: Floats) -> float | None:
    """In units: that of the editor's own sections, or else how far affinity lasts.

    None where the text shows no topics. Units a segment's length apart seldom share a segment, so
    their mean affinity falls to nothing at about that distance.
    """
    decided = collection.decided_lengths
    if len(decided):
        return float(decided.mean())
    places = np.bincount(np.minimum(collection.places, collection.width - 1))
    counts = places[::-1].cumsum()[::-1]
    counts[0] = 0
    totals = affinities.sum(axis=0, dtype=np.float64)
    if (totals.cumsum() / np.sqrt(np.maximum(counts.cumsum(), 1))).max() < _LEAST_COHESION:
        return None
    means = (totals / np.maximum(counts, 1))[1:]
    length = _fading(means, _FADED)
    if np.diff(collection.bounds).mean() / length >= MANY_SECTIONS:
        return _fading(means, _FADED_IN_A_BOOK)
    return length


def _fading(means: Floats, share: float) -> float:
    return float((means - share * means[:3].mean()).cumsum().argmax() + 2)
