"""The plan that documents of one kind share, such as poem, paraphrase, notes.

A left-to-right hidden Markov model learns the words of each part without labels. A document is
judged by the others' words alone, so where they share no plan the evidence comes to nothing.
"""

import numpy as np

from scd_core.arrays import Floats
from scd_core.compiled import compiled
from scd_core.segmentation.topics.collection import Collection
from scd_core.sequence.chain import Chain

_PARTS, _ROUNDS, _SMOOTHING = 4, 6, 12


def add_plan(table: Floats, collection: Collection) -> None:
    """Add to each segment the log odds that it is all of one part of the plan."""
    lengths = np.diff(collection.bounds)
    if len(lengths) < _PARTS or lengths.mean() < 4 * _PARTS:
        return
    chain = _left_to_right(_PARTS / lengths.mean())
    position = (collection.places + 0.5) / lengths[collection.owners]
    shares: Floats = np.eye(_PARTS)[(position * _PARTS).astype(int)]
    for _ in range(_ROUNDS):
        odds = _log_odds(collection, shares)
        for document in collection.documents:
            odds[document] -= odds[document].mean(axis=0)
        shares = np.concatenate([chain.posteriors(odds[own]) for own in collection.documents])
    _add_segments(table, odds)


def _left_to_right(advance: float) -> Chain:
    stay, onward = np.eye(_PARTS), np.eye(_PARTS, k=1)
    skips = np.triu(np.full((_PARTS, _PARTS), 1e-3), 2)
    return Chain(stay[0] + 0.01, stay * (1 - advance) + onward * advance + skips, stay[-1] + 0.01)


def _log_odds(collection: Collection, shares: Floats) -> Floats:
    """(units, parts). A term that one document repeats counts by the root of its uses there."""
    units, uses, terms = collection.terms.indices, np.diff(collection.runs), collection.run_terms
    damping = uses**-0.5

    def elsewhere(own: Floats) -> Floats:
        others: Floats = np.maximum(np.bincount(terms, own)[terms] - own, 0)
        return others

    in_all = elsewhere(uses * damping) + _SMOOTHING
    odds = np.empty_like(shares)
    for part in range(_PARTS):
        own = np.add.reduceat(shares[units, part], collection.runs[:-1]) * damping
        prior = own.sum() / (uses @ damping) + 1e-9
        ratios = np.log((elsewhere(own) / prior + _SMOOTHING) / in_all) * damping
        odds[:, part] = np.bincount(units, np.repeat(ratios, uses), len(collection))
    return odds / collection.terms_per_word


@compiled
def _add_segments(table: Floats, odds: Floats) -> None:
    parts = odds.shape[1]
    totals = np.empty(parts)
    for last in range(len(table)):
        totals[:] = 0
        for n in range(min(table.shape[1], last + 1)):
            totals += odds[last - n]
            best, mean = totals.max(), 0.0
            for total in totals:
                mean += np.exp(total - best) / parts
            table[last, n] += best + np.log(mean)
