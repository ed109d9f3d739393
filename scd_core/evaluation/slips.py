"""Reviewed words that a model, not having seen their review, is sure belong to the other voice."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scd_core.detectors.protocol import Lattice
from scd_core.evaluation.passages import Passage
from scd_core.evaluation.trial import Trial
from scd_core.text.spans import Voice

_SURE = 0.95


class Slip(NamedTuple):
    document: str
    start: int
    end: int
    text: str
    decided: Voice
    against: float
    """The model's highest probability of the other voice among these words."""
    weight: float
    """The same, summed over the words: how many are expected to be wrong."""


def likely_slips(trial: Trial, lattices: Sequence[Lattice]) -> list[Slip]:
    """From held-out evidence; the weightiest first."""
    slips = [slip for pair in zip(trial.passages, lattices, strict=True) for slip in _slips(*pair)]
    return sorted(slips, key=lambda slip: -slip.weight)


def _slips(passage: Passage, lattice: Lattice) -> Iterator[Slip]:
    document, tokens = passage.document, lattice.tokens
    decided = tokens.voices(document.decisions)
    against = np.abs(lattice.probability - decided)
    disputed = np.where(against > 0.5, decided, -1)
    cuts = np.flatnonzero(np.diff(disputed, prepend=-1, append=-1)).tolist()
    for first, stop in pairwise(cuts):
        run = against[first:stop]
        if run.max() >= _SURE:
            start, end = int(tokens.starts[first]), int(tokens.ends[stop - 1])
            place = (passage.offset + start, passage.offset + end, document.text[start:end])
            voice = Voice(decided[first])
            yield Slip(document.id, *place, voice, float(run.max()), float(run.sum()))
