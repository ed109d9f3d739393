"""Adding an encoder's scores to the default detector's. This needs no torch."""

from dataclasses import replace

import numpy as np

from scd_core.arrays import Floats
from scd_core.detectors.hybrid import states
from scd_core.detectors.hybrid.lattices import POEM_NOTICES, SHORT_POEM
from scd_core.detectors.protocol import Lattice
from scd_core.text.document import Document

SILENT: Floats = np.zeros((0, len(states.VOICES)), np.float32)
"""The scores of a document on which the encoder has nothing to say."""

UNLIKE = (
    "This text is written unlike those that the thorough model learnt from, "
    "so the default detector alone was used."
)

# They share much of their evidence, so their plain sum would be far too sure.
_HYBRID_WEIGHT, _ENCODER_WEIGHT = 0.4, 0.4
# A known poem is far better evidence than the text, which should only settle what it leaves open.
_BESIDE_POEM = 0.4
_POEM_UNUSED = {*POEM_NOTICES["wrong"], *SHORT_POEM}


def joined(document: Document, lattice: Lattice, scores: Floats, say: float = 1) -> Lattice:
    """`say`, from 0 to 1, is how much of its usual weight the encoder gets."""
    if len(scores) != len(lattice.scores):
        return with_notice(lattice, UNLIKE)
    if document.base and _POEM_UNUSED.isdisjoint(lattice.notices):
        return replace(
            lattice, scores=lattice.scores + say * _BESIDE_POEM * _ENCODER_WEIGHT * scores
        )
    kept = 1 - say * (1 - _HYBRID_WEIGHT)
    return replace(lattice, scores=kept * lattice.scores + say * _ENCODER_WEIGHT * scores)


def with_notice(lattice: Lattice, notice: str) -> Lattice:
    return replace(lattice, notices=(*lattice.notices, notice))
