"""The similarity curve of a corpus's own words, as if they were new.

Compared with a matrix that contains it, a document looks far too familiar to learn from.
"""

import numpy as np

from scd_core.arrays import Bools, Ints
from scd_core.scd.corpus import Corpus
from scd_core.scd.matrix import Matches, ScdMatrix


def held_out_matches(
    corpus: Corpus, window: int, folds: Ints, places: Ints, usable: Bools | None = None
) -> Matches:
    """The match at each of `places`, among the SCDs of other folds than that word's own.

    `folds` and `usable` have a value for every word; only usable words' SCDs are considered.
    """
    matches = Matches(np.empty(len(places), np.int64), np.empty(len(places)))
    for fold in np.unique(folds[places]):
        taught = folds[corpus.places] != fold
        if usable is not None:
            taught &= usable[corpus.places]
        here = folds[places] == fold
        matrix = ScdMatrix.build(corpus, window, taught)
        matches.rows[here], matches.similarity[here] = matrix.slide_numbered(
            corpus.words, corpus.bounds, places[here]
        )
    return matches
