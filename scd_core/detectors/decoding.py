"""From a detector's evidence and the editor's decisions to a voice for every token."""

import math
from dataclasses import dataclass, replace

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled
from scd_core.detectors.protocol import Lattice
from scd_core.sequence.chain import Chain
from scd_core.sequence.totals import Total
from scd_core.text.document import Document
from scd_core.text.spans import By, Span, Voice
from scd_core.text.tokens import UNDECIDED, Tokens

# A change of voice costs a little, so that a wavering probability makes no one-token spans.
_STEADY = Chain(np.ones(2), np.array([[1, 0.8], [0.8, 1]]), np.ones(2))
# An editor who ends a correction at a word has most likely read the next one and let it stand.
_LET_STAND = 8.0
# A correction changes a suggestion elsewhere only if that is now very probably wrong.
_OVERTURN = 0.8
_VOICES = tuple(Voice)


@dataclass(frozen=True, slots=True)
class Detection:
    document: Document
    """With the suggestions in place."""
    tokens: Tokens
    voices: Ints
    probability: Floats
    """Of commentary, for each token."""
    notices: tuple[str, ...] = ()
    base_length: Total | None = None
    """What the work's metre said, if it was heard."""

    def probability_of(self, words: Tokens) -> Floats:
        """The mean probability of commentary in each word, also where the tokens are letters."""
        first = np.searchsorted(self.tokens.ends, words.starts, side="right")
        last = np.searchsorted(self.tokens.starts, words.ends)
        sums = np.concatenate([[0], self.probability.cumsum()])
        mean: Floats = (sums[last] - sums[first]) / np.maximum(last - first, 1)
        return mean.clip(0, 1)


def decode(document: Document, lattice: Lattice, threshold: float = 0.5) -> Detection:
    """Decode around the document's decisions. A threshold above 0.5 favours base text."""
    probability, voices = lattice.probability, best_voices(lattice, threshold)
    if document.decisions:
        around = _holding(lattice, lattice.tokens.voices(document.decisions), voices)
        probability = around.probability
        overturned = np.abs(probability - voices) > _OVERTURN
        voices = np.where(overturned, best_voices(around, threshold), voices)
    suggestions = _suggestions(lattice, voices, probability, len(document.text))
    suggested = replace(document, suggestions=suggestions)
    return Detection(
        suggested, lattice.tokens, voices, probability, lattice.notices, lattice.base_length
    )


def best_voices(lattice: Lattice, threshold: float = 0.5) -> Ints:
    """The voice of each token."""
    bias = math.log((1 - threshold) / threshold)
    if not lattice.by_token:
        biased = lattice.scores + bias * lattice.state_voices
        return lattice.state_voices[lattice.chain.viterbi(biased)]
    return _STEADY.viterbi(_voice_scores(lattice.probability, bias))


def _holding(lattice: Lattice, held: Ints, suggested: Ints) -> Lattice:
    beside = np.pad(held, 1, constant_values=UNDECIDED)
    at_edge = (beside[:-2] == 1 - suggested) | (beside[2:] == 1 - suggested)
    stands = at_edge[:, None] & (suggested[:, None] == lattice.state_voices)
    allowed = (held[:, None] == UNDECIDED) | (held[:, None] == lattice.state_voices)
    return replace(lattice, scores=np.where(allowed, lattice.scores + _LET_STAND * stands, -np.inf))


def _suggestions(
    lattice: Lattice, voices: Ints, probability: Floats, length: int
) -> tuple[Span, ...]:
    runs, sureness = _runs(voices, probability, lattice.tokens.starts, lattice.tokens.ends, length)
    shared = lattice.shared
    return tuple(
        Span(start, end, _VOICES[voice], By.MODEL, sure, shared is not None and bool(shared[first]))
        for (first, start, end, voice), sure in zip(runs.tolist(), sureness.tolist(), strict=True)
    )


@compiled
def _voice_scores(probability: Floats, bias: float) -> Floats:
    scores = np.empty((len(probability), 2))
    for at, gloss in enumerate(probability):
        scores[at, 0], scores[at, 1] = np.log(1 - gloss), np.log(gloss) + bias
    return scores


@compiled
def _runs(
    voices: Ints, probability: Floats, starts: Ints, ends: Ints, length: int
) -> tuple[Ints, Floats]:
    """Each run's first token, start, end and voice, and its mean probability of that voice.

    Base text takes the gaps around commentary.
    """
    runs, sureness = np.empty((len(voices), 4), np.int64), np.empty(len(voices))
    count = first = 0
    for stop in range(1, len(voices) + 1):
        if stop < len(voices) and voices[stop] == voices[first]:
            continue
        gloss = probability[first:stop].mean()
        if voices[first]:
            start, end = starts[first], ends[stop - 1]
        else:
            start = ends[first - 1] if first else 0
            end = starts[stop] if stop < len(voices) else length
        runs[count, 0], runs[count, 1], runs[count, 2] = first, start, end
        runs[count, 3] = voices[first]
        sureness[count] = round(10_000 * (gloss if voices[first] else 1 - gloss)) / 10_000
        count, first = count + 1, stop
    return runs[:count], sureness[:count]
