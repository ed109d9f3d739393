"""What every detector is: something that weighs each token, and can be stored as plain parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.compiled import compiled
from scd_core.progress import Progress, quiet
from scd_core.sequence.chain import Chain
from scd_core.sequence.totals import Total
from scd_core.text.document import Document
from scd_core.text.tokens import Tokens

FINDING = "Finding commentary"
"""The step that `weigh` reports."""

Parts = dict[str, Any]
"""Values are numeric arrays, JSON values, the bytes of a safetensors file, or further `Parts`."""


@dataclass(frozen=True)
class Lattice:
    """A detector's evidence on one document. It ignores decisions, so it outlives corrections."""

    tokens: Tokens
    """Words, or letters where voices change inside words."""
    scores: Floats
    """(tokens, states), in logs."""
    chain: Chain
    state_voices: Ints
    notices: tuple[str, ...] = ()
    """What the editor should be told, such as that the known poem does not fit."""
    shared: Bools | None = None
    """The tokens whose first consonant would go to the earlier voice, were it to change there."""
    by_token: bool = False
    """Seek the fewest wrong tokens, which is not the same as the likeliest whole path."""
    base_length: Total | None = None
    """What the work's metre says of the length of the base text. It needs `by_token`."""

    @cached_property
    def probability(self) -> Floats:
        """Of commentary, for each token. Kept, as each correction and threshold needs it again."""
        chain, scores, length = self.chain, self.scores, self.base_length
        posteriors = length.posteriors(chain, scores) if length else chain.posteriors(scores)
        return _share_of_commentary(posteriors, self.state_voices)


class Detector(Protocol):
    @property
    def method(self) -> str: ...

    @classmethod
    def fit(cls, documents: Sequence[Document], progress: Progress = quiet) -> Self:
        """Learn from what people have decided; raise `UraiError` if that is too little."""

    def weigh(self, documents: Sequence[Document], progress: Progress = quiet) -> list[Lattice]: ...

    def to_parts(self) -> Parts: ...

    @classmethod
    def from_parts(cls, parts: Parts) -> Self: ...


@compiled
def _share_of_commentary(posteriors: Floats, state_voices: Ints) -> Floats:
    """As a share of the total, so that a voice held fixed has exactly 0 or 1."""
    probability = np.empty(len(posteriors))
    for at, states in enumerate(posteriors):
        gloss = total = 0.0
        for state, share in enumerate(states):
            gloss, total = gloss + share * state_voices[state], total + share
        probability[at] = gloss / total
    return probability
