"""From a detector's evidence and the editor's decisions to a voice for every token."""

import math
from dataclasses import dataclass, replace

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled
from scd_core.detectors.protocol import Lattice
from scd_core.sequence.chain import Chain
from scd_core.text.document import Document
from scd_core.text.spans import By, Span, Voice
from scd_core.text.tokens import UNDECIDED, Tokens

# A change of voice costs a little, so that a wavering probability makes no one-token spans.
_STEADY = Chain(np.ones(2), np.array([[1, 0.8], [0.8, 1]]), np.ones(2))


@dataclass(frozen=True, slots=True)
class Detection:
    document: Document
    """With the suggestions in place."""
    tokens: Tokens
    voices: Ints
    probability: Floats
    """Of commentary, for each token."""
    notices: tuple[str, ...] = ()

    def probability_of(self, words: Tokens) -> Floats:
        """The mean probability of commentary in each word, also where the tokens are letters."""
        first = np.searchsorted(self.tokens.ends, words.starts, side="right")
        last = np.searchsorted(self.tokens.starts, words.ends)
        sums = np.concatenate([[0], self.probability.cumsum()])
        mean: Floats = (sums[last] - sums[first]) / np.maximum(last - first, 1)
        return mean.clip(0, 1)


def decode(document: Document, lattice: Lattice, threshold: float = 0.5) -> Detection:
    """Decode around the document's decisions. A threshold above 0.5 favours base text."""
    if document.decisions:
        held = lattice.tokens.voices(document.decisions)[:, None]
        allowed = (held == UNDECIDED) | (held == lattice.state_voices)
        lattice = replace(lattice, scores=np.where(allowed, lattice.scores, -np.inf))
    probability = commentary_probability(lattice)
    voices = best_voices(lattice, threshold, probability)
    suggestions = _suggestions(lattice, voices, probability, len(document.text))
    suggested = replace(document, suggestions=suggestions)
    return Detection(suggested, lattice.tokens, voices, probability, lattice.notices)


def commentary_probability(lattice: Lattice) -> Floats:
    probability: Floats = lattice.chain.posteriors(lattice.scores) @ lattice.state_voices
    return probability


def best_voices(
    lattice: Lattice, threshold: float = 0.5, probability: Floats | None = None
) -> Ints:
    """The voice of each token. Pass the lattice's `probability` if you have it already."""
    bias = math.log((1 - threshold) / threshold)
    if not lattice.by_token:
        biased = lattice.scores + bias * lattice.state_voices
        return lattice.state_voices[lattice.chain.viterbi(biased)]
    probability = commentary_probability(lattice) if probability is None else probability
    return _STEADY.viterbi(_voice_scores(probability, bias))


@compiled
def _voice_scores(probability: Floats, bias: float) -> Floats:
    scores = np.empty((len(probability), 2))
    for at, gloss in enumerate(probability):
        scores[at, 0], scores[at, 1] = np.log(max(1 - gloss, 0)), np.log(gloss) + bias
    return scores


def _suggestions(
    lattice: Lattice, voices: Ints, probability: Floats, length: int
) -> tuple[Span, ...]:
    """Runs of one voice. Base text takes the gaps around commentary."""
    if not len(voices):
        return ()
    firsts = [0, *(np.flatnonzero(voices[1:] != voices[:-1]) + 1).tolist()]
    totals = np.add.reduceat(probability, firsts).tolist()
    starts, ends = lattice.tokens.starts, lattice.tokens.ends
    spans = []
    for first, stop, total in zip(firsts, [*firsts[1:], len(voices)], totals, strict=True):
        mean = total / (stop - first)
        shared = first > 0 and lattice.shared is not None and bool(lattice.shared[first])
        if voices[first]:
            voice, start, end = Voice.COMMENTARY, int(starts[first]), int(ends[stop - 1])
        else:
            voice, mean = Voice.BASE, 1 - mean
            start = int(ends[first - 1]) if first else 0
            end = int(starts[stop]) if stop < len(voices) else length
        spans.append(Span(start, end, voice, By.MODEL, round(mean, 4), shared))
    return tuple(spans)
