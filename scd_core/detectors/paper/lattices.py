"""The paper's rules as evidence for the one decoder, which can then hold decisions fixed."""

import numpy as np

from scd_core.arrays import Bools, Floats
from scd_core.detectors.paper.hmm import Hmm
from scd_core.detectors.paper.settings import PaperSettings
from scd_core.detectors.protocol import Lattice
from scd_core.scd.intervals import discretise
from scd_core.sequence.chain import Chain
from scd_core.text.spans import Voice
from scd_core.text.tokens import Tokens

_VOICES = np.array([Voice.BASE, Voice.COMMENTARY])
_WORD_BY_WORD = Chain.flat(2)
# A threshold has no probabilities. Its doubt is made to fade over about 0.2 of similarity.
_STEEPNESS = 10
_MARGIN = 0.001


def hmm_lattice(tokens: Tokens, similarity: Floats, hmm: Hmm, settings: PaperSettings) -> Lattice:
    scores = hmm.scores(discretise(similarity, settings.boundaries))
    if not settings.whole_window:
        return Lattice(tokens, scores, hmm.chain, _VOICES)
    marked = _widened(hmm.chain.viterbi(scores).astype(float), settings.window) > 0
    probability = _widened(hmm.chain.posteriors(scores)[:, Voice.COMMENTARY], settings.window)
    return settled_lattice(tokens, marked, probability)


def threshold_lattice(tokens: Tokens, similarity: Floats, settings: PaperSettings) -> Lattice:
    below = settings.threshold - similarity
    if settings.whole_window:
        below = _widened(below, settings.window)
    return settled_lattice(tokens, below > 0, 1 / (1 + np.exp(-_STEEPNESS * below)))


def settled_lattice(tokens: Tokens, marked: Bools, probability: Floats) -> Lattice:
    """Decodes to commentary just where `marked`, with the nearest probability that agrees."""
    least = marked / 2 + _MARGIN
    agreeing = np.minimum(np.maximum(probability, least), least + (0.5 - 2 * _MARGIN))
    return Lattice(tokens, np.log([1 - agreeing, agreeing]).T, _WORD_BY_WORD, _VOICES)


def _widened(values: Floats, window: int) -> Floats:
    """The greatest value among the windows that hold each word."""
    widest = values.copy()
    for distance in range(1, window // 2 + 1):
        np.maximum(widest[distance:], values[:-distance], out=widest[distance:])
        np.maximum(widest[:-distance], values[distance:], out=widest[:-distance])
    return widest
