"""From a detector's evidence and the editor's decisions to a voice for every token."""

from dataclasses import dataclass, replace

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.detectors.protocol import Lattice
from scd_core.text.document import Document
from scd_core.text.spans import By, Span, Voice
from scd_core.text.tokens import UNDECIDED, Tokens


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
    scores, state_voices = lattice.scores, lattice.state_voices
    if document.decisions:
        held = lattice.tokens.voices(document.decisions)[:, None]
        scores = np.where((held == UNDECIDED) | (held == state_voices), scores, -np.inf)
    probability = lattice.chain.posteriors(scores) @ state_voices
    if threshold != 0.5:
        scores = scores + np.log((1 - threshold) / threshold) * state_voices
    voices = state_voices[lattice.chain.viterbi(scores)]
    suggestions = _suggestions(lattice, voices, probability, len(document.text))
    suggested = replace(document, suggestions=suggestions)
    return Detection(suggested, lattice.tokens, voices, probability, lattice.notices)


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
