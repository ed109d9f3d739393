"""The hybrid's eight states: each voice's inner, first, last and only token."""

import numpy as np

from scd_core.arrays import Bools, Ints
from scd_core.sequence.chain import Chain
from scd_core.sequence.features import shifted
from scd_core.text.tokens import UNDECIDED

VOICES = np.arange(8) // 4
_FIRST, _LAST = np.arange(8) & 1 > 0, np.arange(8) & 2 > 0
_CHANGE = VOICES[:, None] != VOICES
# The network learns how likely each step is; the chain only forbids the senseless ones.
_SENSIBLE = (_LAST[:, None] == _CHANGE) & (_FIRST == _CHANGE)
CHAIN = Chain(np.ones(8), _SENSIBLE.astype(float), np.ones(8))


def allowed_states(voices: Ints, bounds: Ints) -> Bools:
    """(tokens, states). Beside an undecided token or the edge of the text, more than one."""
    allowed: Bools = (voices[:, None] == UNDECIDED) | (voices[:, None] == VOICES)
    for step, at_edge in ((-1, _FIRST), (1, _LAST)):
        beside = shifted(voices, step, bounds)[:, None]
        unknown = (beside == UNDECIDED) | (voices[:, None] == UNDECIDED)
        allowed &= unknown | ((beside != VOICES) == at_edge)
    return allowed
