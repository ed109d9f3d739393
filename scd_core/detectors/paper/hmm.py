"""The two-state HMM over intervals of similarity. States are numbered as the voices are."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.detectors.paper.settings import PaperSettings, Training
from scd_core.scd.intervals import discretise
from scd_core.sequence.chain import Chain
from scd_core.text.tokens import UNDECIDED

_PAPER_EMISSIONS = np.array([[0.00, 0.10, 0.50, 0.35, 0.05], [0.50, 0.35, 0.15, 0.00, 0.00]])
# The paper gives no transitions. These make a run of either voice five words long on average.
_INITIAL_STEPS = np.array([[0.8, 0.2], [0.2, 0.8]])
# Baum-Welch never revives a zero, and a zero would contradict a label that is held fixed.
_LEAST_EMISSION = 1e-3
_MOST_ROUNDS = 30
_LEAST_GAIN_A_WORD = 1e-5


@dataclass(frozen=True)
class Hmm:
    steps: Floats
    """(from, to)"""
    emissions: Floats
    """(state, interval)"""

    @classmethod
    def initial(cls, intervals: int = 5) -> Self:
        """The paper's emissions, spread over another number of intervals if need be."""
        cumulative = np.pad(_PAPER_EMISSIONS.cumsum(axis=1), ((0, 0), (1, 0)))
        edges = np.linspace(0, 5, intervals + 1)
        spread = np.diff([np.interp(edges, range(6), row) for row in cumulative])
        return cls(_INITIAL_STEPS, _floored(spread))

    @classmethod
    def learnt(cls, similarity: Floats, voices: Ints, settings: PaperSettings) -> "Hmm":
        """From the held-out curves of some texts laid end to end, in the way `settings` asks."""
        intervals = len(settings.boundaries) + 1
        symbols = discretise(similarity, settings.boundaries)
        if settings.training is Training.COUNTS:
            return cls._counted(symbols, voices, intervals)
        initial = cls.initial(intervals)
        # With fewer words than this, there are more numbers to estimate than observations.
        if settings.training is Training.NONE or len(symbols) <= 2 * intervals:
            return initial
        return initial._after_baum_welch(symbols)

    @classmethod
    def _counted(cls, symbols: Ints, voices: Ints, intervals: int) -> Self:
        decided = voices != UNDECIDED
        seen = np.bincount((voices * intervals + symbols)[decided], minlength=2 * intervals) + 1
        emissions = seen.reshape(2, intervals)
        steps = Chain.counted([voices[decided]], 2).step
        return cls(steps, emissions / emissions.sum(axis=1, keepdims=True))

    def _after_baum_welch(self, symbols: Ints) -> "Hmm":
        # Importing hmmlearn takes over a second, and only training needs it.
        from hmmlearn.hmm import CategoricalHMM

        intervals = self.emissions.shape[1]
        model = CategoricalHMM(
            n_components=2,
            n_features=intervals,
            n_iter=_MOST_ROUNDS,
            tol=_LEAST_GAIN_A_WORD * len(symbols),
            params="te",
            init_params="",
            implementation="scaling",
        )
        model.startprob_, model.transmat_ = self.chain.start, self.steps
        model.emissionprob_ = self.emissions
        model.fit(symbols[:, None])
        # Baum-Welch may swap the states. Base text is the one with the higher similarity.
        order = np.argsort(-model.emissionprob_ @ np.arange(intervals), kind="stable")
        return Hmm(_floored(model.transmat_[order][:, order]), _floored(model.emissionprob_[order]))

    @property
    def chain(self) -> Chain:
        return Chain(np.full(2, 0.5), self.steps, np.ones(2))

    def scores(self, symbols: Ints) -> Floats:
        scores: Floats = np.log(self.emissions.T)[symbols]
        return scores


def _floored(rows: Floats) -> Floats:
    raised: Floats = np.maximum(rows, _LEAST_EMISSION)
    raised /= raised.sum(axis=1, keepdims=True)
    return raised
