"""The similarity curve of a corpus's own words, as if they were new.

Compared with a matrix that contains it, a document looks far too familiar to learn from.
"""

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.scd.corpus import Corpus
from scd_core.scd.matrix import Matches, ScdMatrix
from scd_core.sequence.folds import assign_folds, spread_sample
from scd_core.text.tokens import UNDECIDED

_FOLDS = 5
# Enough for the ten free numbers of the HMM: more words only make Baum-Welch slower.
_MOST_WORDS = 5_000
_RUN = 100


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


def practice_curve(
    corpus: Corpus, window: int, usable: Bools | None = None, most_words: int = _MOST_WORDS
) -> tuple[Floats, Ints]:
    """Held-out similarity and voice of the decided words, from the `usable` ones alone.

    In a large corpus these are evenly spaced runs of words.
    """
    usable = np.ones(len(corpus.words), bool) if usable is None else usable
    decided = np.flatnonzero(usable & (corpus.voices != UNDECIDED))
    runs = np.arange(len(decided)) // _RUN
    places = decided[np.isin(runs, spread_sample(np.bincount(runs), most_words))]
    matches = held_out_matches(corpus, window, _word_folds(corpus, decided), places, usable)
    return matches.similarity, corpus.voices[places]


def _word_folds(corpus: Corpus, decided: Ints) -> Ints:
    """Folds by document. A lone document is divided within itself."""
    document_of = np.searchsorted(corpus.bounds, decided, side="right")
    _, groups, sizes = np.unique(document_of, return_inverse=True, return_counts=True)
    folds = np.zeros(len(corpus.words), np.int64)
    if len(sizes) > 1:
        folds[decided] = assign_folds(sizes, _FOLDS)[groups]
    else:
        folds[decided] = np.arange(len(decided)) * _FOLDS // max(1, len(decided))
    return folds
