"""A hidden Markov model whose states are topics, learnt without labels."""

from typing import Any

import numpy as np

from scd_core.arrays import Bools, Floats
from scd_core.segmentation.topics.collection import Collection
from scd_core.sequence.chain import Chain

_MOST_TOPICS = 24
# With more rounds, large topics swallow their neighbours.
_ROUNDS = 2
_BACKGROUND_WORDS = 500


def topic_chances(collection: Collection, first_guess: Bools, typical: float) -> Floats:
    """The probability of a change of topic before each unit.

    Each section of the first guess seeds a topic; EM then moves, merges and reuses them. A long
    document is taken a stretch at a time, since the work grows with the square of the topics.
    """
    rows = collection.terms.tocsr()
    chances = np.zeros(len(collection))
    for document in collection.documents:
        seeds = first_guess[document].cumsum()
        firsts = np.searchsorted(seeds, range(0, seeds[-1] + 1, _MOST_TOPICS)).tolist()
        for first, stop in zip(firsts, [*firsts[1:], len(seeds)], strict=True):
            # Going a little past the seam lets a change be seen there too.
            start = max(first - round(typical), 0)
            units = rows[document.start + start : document.start + stop]
            shares = _topic_shares(units, seeds[start:stop] - seeds[start], typical, collection)
            moved = np.abs(np.diff(shares, axis=0, prepend=shares[:1])).sum(axis=1) / 2
            chances[document][first:stop] = moved[first - start :]
    return chances


def _topic_shares(units: Any, seeds: Any, typical: float, collection: Collection) -> Floats:
    """(units, topics): the probability of each topic."""
    topics = seeds[-1] + 1
    shares: Floats = np.eye(topics)[seeds]
    if topics == 1 or not units.nnz:
        return shares
    used, columns = np.unique(units.indices, return_inverse=True)
    units = type(units)((units.data, columns, units.indptr), (units.shape[0], len(used)))
    mass = _BACKGROUND_WORDS * collection.terms_per_word
    prior = mass * np.bincount(columns) / units.nnz
    step = np.where(np.eye(topics, dtype=bool), 1 - 1 / typical, 1 / typical / (topics - 1))
    chain = Chain(np.ones(topics), step, np.ones(topics))
    for _ in range(_ROUNDS):
        shares = chain.posteriors(_emissions(units, shares, prior) / collection.terms_per_word)
    return shares


def _emissions(units: Any, shares: Floats, prior: Floats) -> Floats:
    """A unit is left out of the topic that it is weighed against, or it would never leave it."""
    sizes = np.diff(units.indptr)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    counts = (units.T @ shares)[units.indices] - shares[owners]
    scores = np.zeros(shares.shape)
    logs = np.log(np.maximum(counts, 0) + prior[units.indices, None])
    scores[sizes > 0] = np.add.reduceat(logs, units.indptr[:-1][sizes > 0])
    totals = sizes @ shares - sizes[:, None] * shares + prior.sum()
    emissions: Floats = scores - sizes[:, None] * np.log(totals)
    return emissions
