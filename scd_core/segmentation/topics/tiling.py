"""Hearst's TextTiling, with blocks half as long as a typical section."""

import numpy as np
from scipy.ndimage import uniform_filter1d

from scd_core.arrays import Floats
from scd_core.segmentation.topics.collection import LONGEST, Collection
from scd_core.sequence.segments import pair_totals


def block_comparison(collection: Collection, cosines: Floats, typical: float) -> Floats:
    """Before each unit, the cosine of the block that ends there and the block that begins."""
    block, places = _block(typical), collection.places
    lengths = np.diff(collection.bounds)
    left = np.minimum(block, places)
    right = np.minimum(block, np.repeat(lengths, lengths) - places)
    totals = pair_totals(cosines[:, : 2 * block])
    units = np.arange(len(collection))
    in_left = totals[units - 1, np.maximum(left - 1, 0)]
    in_right = totals[units + right - 1, right - 1]
    across = totals[units + right - 1, left + right - 1] - in_left - in_right
    # Units have length 1, so a block's squared length is their number and twice their products.
    squares = (left + 2 * in_left) * (right + 2 * in_right)
    scores: Floats = across / np.sqrt(np.maximum(squares, 1e-9))
    return scores


def vocabulary_introduction(collection: Collection) -> Floats:
    """Before each unit, the share of terms on either side of the gap that are not new."""
    units = collection.terms.indices
    since = np.diff(units, prepend=0)
    since[collection.terms.indptr[:-1][collection.frequencies > 0]] = LONGEST
    # A long text runs out of new words, so one that has long been out of use counts as new.
    new = units[since > np.minimum(collection.places[units], LONGEST - 1)]
    counts, sizes = np.bincount(new, minlength=len(collection)), collection.sizes
    scores: Floats = 1 - (counts + np.roll(counts, 1)) / np.maximum(sizes + np.roll(sizes, 1), 1)
    return scores


def smoothed(scores: Floats, typical: float) -> Floats:
    width = _block(typical) // 4 * 2 + 1
    result: Floats = uniform_filter1d(uniform_filter1d(scores, width), width)
    return result


def _block(typical: float) -> int:
    return int(np.clip(round(typical / 2), 2, LONGEST // 2))
