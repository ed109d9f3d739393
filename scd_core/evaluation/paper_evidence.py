"""Held-out evidence of the paper's methods, quick enough to follow a slider.

It equals what `Trial.held_out` gives, but keeps each step's result for the settings that the step
depends on, so that moving a boundary repeats none of the search for SCDs.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.detectors.paper import PAPER_SETTINGS, PaperSettings
from scd_core.detectors.paper.hmm import Hmm
from scd_core.detectors.paper.lattices import hmm_lattice, threshold_lattice
from scd_core.detectors.paper.similarity import read_corpus
from scd_core.detectors.protocol import Lattice
from scd_core.evaluation.trial import Trial
from scd_core.scd.corpus import Corpus
from scd_core.scd.held_out import held_out_matches, practice_curve
from scd_core.scd.matrix import Matches
from scd_core.sequence.scores import Scores
from scd_core.text.tokens import words

_NEVER_HELD_OUT = -1


class PaperEvidence:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self._tokens = [words(document.text, document.signs) for document in trial.documents]
        sizes = [len(tokens) for tokens in self._tokens]
        self.bounds: Ints = np.cumsum([0, *sizes])
        self.word_folds: Ints = np.repeat(trial.folds, sizes)
        self._corpus = lru_cache(2)(self._read)
        self._matches = lru_cache(16)(self._match)
        self._practice = lru_cache(16)(self._practise)
        self.hmms = lru_cache(64)(self._learn)

    def corpus(self, settings: PaperSettings) -> Corpus:
        return self._corpus(_wording(settings, PAPER_SETTINGS.window))

    def voices(self, settings: PaperSettings) -> Ints:
        """The reviewed voice of each word of the passages, end to end."""
        return self.corpus(settings).voices[: self.bounds[-1]]

    def matches(self, settings: PaperSettings) -> Matches:
        """For each word of the passages, end to end."""
        return self._matches(_wording(settings, settings.window))

    def practice(self, settings: PaperSettings) -> list[tuple[Floats, Ints]]:
        """What each fold's HMM learns from. No label of that fold has touched it."""
        return self._practice(_wording(settings, settings.window))

    def lattices(self, method: str, settings: PaperSettings) -> list[Lattice]:
        """For the method "hmm" or "threshold"."""
        similarity = self.matches(settings).similarity
        curves = [similarity[start:end] for start, end in pairwise(self.bounds.tolist())]
        pairs = zip(self._tokens, curves, strict=True)
        if method == "threshold":
            return [threshold_lattice(*pair, settings) for pair in pairs]
        hmms = self.hmms(settings)
        return [
            hmm_lattice(*pair, hmms[fold], settings)
            for pair, fold in zip(pairs, self.trial.folds, strict=True)
        ]

    def score(self, method: str, settings: PaperSettings) -> Scores:
        return self.trial.score(self.trial.predicted(self.lattices(method, settings)))

    def _read(self, settings: PaperSettings) -> Corpus:
        return read_corpus(self.trial.documents + self.trial.others, settings)

    def _folds(self, corpus: Corpus) -> Ints:
        others = len(corpus.words) - len(self.word_folds)
        return np.append(self.word_folds, np.full(others, _NEVER_HELD_OUT))

    def _match(self, settings: PaperSettings) -> Matches:
        corpus = self.corpus(settings)
        places = np.arange(self.bounds[-1])
        return held_out_matches(corpus, settings.window, self._folds(corpus), places)

    def _practise(self, settings: PaperSettings) -> list[tuple[Floats, Ints]]:
        corpus = self.corpus(settings)
        folds = self._folds(corpus)
        return [
            practice_curve(corpus, settings.window, folds != fold)
            for fold in range(self.trial.fold_count)
        ]

    def _learn(self, settings: PaperSettings) -> list[Hmm]:
        return [Hmm.learnt(*practice, settings) for practice in self.practice(settings)]


def _wording(settings: PaperSettings, window: int) -> PaperSettings:
    """Only the settings that a similarity curve depends on."""
    return replace(
        PAPER_SETTINGS,
        window=window,
        lower_case=settings.lower_case,
        stemmer=settings.stemmer,
        stop_words=settings.stop_words,
    )
