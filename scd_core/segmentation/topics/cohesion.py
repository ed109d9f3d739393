"""The cohesion curve that every topic method draws, and the cuts that a threshold makes in it."""

from dataclasses import dataclass, replace

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.compiled import compiled
from scd_core.text.document import Document


@dataclass(frozen=True, slots=True)
class Cohesion:
    """One document's curve, with a point before each unit but the first."""

    offsets: Ints
    values: Floats
    """From 0, a sure change of topic, to 1."""
    valleys: Bools
    """The points at which a cut may go."""
    threshold: float
    """The method's own choice."""

    def starts(self, threshold: float | None = None) -> tuple[int, ...]:
        """The valleys below the threshold."""
        below = self.values < (self.threshold if threshold is None else threshold)
        return tuple(self.offsets[self.valleys & below].tolist())

    def suggest(self, document: Document, threshold: float | None = None) -> Document:
        return replace(document, topics=replace(document.topics, suggested=self.starts(threshold)))


def from_chances(offsets: Ints, chances: Floats, typical: float) -> Cohesion:
    """The curve of a model that gives the probability of a cut at each point.

    A cut whose exact place is unsure is spread over several points. Its valley gathers them, the
    further ones counting less, so a valley below one half is a cut more likely near than not.
    """
    expected = (len(chances) + 1) / (chances.sum() + 1)
    radius = max(2, round(min(expected, 4 * typical) / 2))
    strengths = _gathered(chances.copy(), np.argsort(-chances, kind="stable"), radius)
    return Cohesion(offsets, 1 - np.maximum(strengths, chances), strengths > 0.01, 0.5)


@compiled
def _gathered(left: Floats, order: Ints, radius: int) -> Floats:
    strengths = np.zeros(len(left))
    for peak in order:
        if left[peak] <= 0:
            continue
        wanted = 1.0
        for distance in range(radius):
            for point in (peak - distance, peak + distance):
                if 0 <= point < len(left):
                    taken = min(wanted, left[point])
                    left[point] -= taken
                    wanted -= taken
                    strengths[peak] += taken * (1 - distance / radius)
    return strengths


def from_depths(offsets: Ints, scores: Floats) -> Cohesion:
    """TextTiling's curve: how far each score lies below the peaks on either side."""
    if not len(scores):
        return Cohesion(offsets, scores, np.zeros(0, bool), 0.5)
    left, right = _climbed(scores) - scores, _climbed(scores[::-1])[::-1] - scores
    valleys = (left > 0) & (right > 0) & (scores < np.append(scores[1:], np.inf))
    depths = (left + right) / max(float((left + right).max()), 1e-9)
    cutoff = depths[valleys].mean() - depths[valleys].std() / 2 if valleys.any() else 0.5
    return Cohesion(offsets, 1 - depths, valleys, 1 - float(cutoff) + 1e-6)


def _climbed(scores: Floats) -> Floats:
    """The height reached from each point by going left while the scores rise."""
    tops = np.where(np.diff(scores, prepend=-np.inf) > 0, np.arange(len(scores)), 0)
    return scores[np.maximum.accumulate(tops)]
