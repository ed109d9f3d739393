"""The curves that the HMM learns from."""

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.scd.corpus import Corpus
from scd_core.scd.held_out import held_out_matches
from scd_core.sequence.folds import assign_folds, spread_sample
from scd_core.text.tokens import UNDECIDED

_FOLDS = 5
# The HMM has ten free numbers: more words than this only make Baum-Welch slower.
_MOST_WORDS = 10_000
_RUN = 250


def practice_curve(corpus: Corpus, window: int, usable: Bools | None = None) -> tuple[Floats, Ints]:
    """Held-out similarity and voice of the decided words, from the `usable` ones alone.

    In a large corpus these are evenly spaced runs of words.
    """
    usable = np.ones(len(corpus.words), bool) if usable is None else usable
    decided = np.flatnonzero(usable & (corpus.voices != UNDECIDED))
    runs = np.arange(len(decided)) // _RUN
    places = decided[np.isin(runs, spread_sample(np.bincount(runs), _MOST_WORDS))]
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
