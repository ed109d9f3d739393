"""How far a network may second-guess the known poem.

It may when it has seen many texts beside their poems, and this text is like those. On another work
its opinion is worth less than the plain alignment's.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scd_core.alignment.aligner import Alignment
from scd_core.arrays import Floats
from scd_core.detectors.hybrid import states
from scd_core.detectors.hybrid.evidence import Evidence
from scd_core.detectors.hybrid.lattices import poem_scores
from scd_core.detectors.hybrid.passage import gloss_odds, voices_of
from scd_core.detectors.hybrid.short_poems import Shortest, is_short
from scd_core.detectors.hybrid.spelling import Spelling
from scd_core.text.document import Document
from scd_core.text.tokens import UNDECIDED

LEAST_TO_DOUBT_POEMS = 1500
"""In tokens learnt from."""

# With this many decided tokens beside their poems, the network and the aligner count alike.
_EVEN_TRUST = 3000
_TEXT_WEIGHT, _TAUGHT_WEIGHT, _OVERLAP = 0.3, 0.85, 0.3
# Against the lessons' own familiarity: a text of another work, and one of the same.
_STRANGE, _AT_HOME = 0.6, 0.8


class PoemTrust(NamedTuple):
    taught: int
    """How many tokens the network learnt from."""
    beside_poems: int
    familiarity: float
    """Of each fold of the lessons to the others."""
    expects_poems: bool
    shortest: Shortest

    @classmethod
    def of(cls, lessons: Sequence[Document], spelling: Spelling, evidence: Evidence) -> "PoemTrust":
        passages = spelling.passages
        return cls(
            int(np.sum(voices_of(passages) != UNDECIDED)),
            sum(int(np.sum(p.voices != UNDECIDED)) for p in passages if p.poem is not None),
            float(evidence.familiarity(spelling, training=True).mean()),
            2 * sum(bool(lesson.base) for lesson in lessons) > len(lessons),
            Shortest.of(lessons, spelling),
        )

    def join(
        self, by_text: Floats, with_poem: Floats, alignment: Alignment, familiarity: float
    ) -> tuple[Floats, bool]:
        """The scores given a poem that fits, and whether it seems to lack part of the base text."""
        likeness = familiarity / max(self.familiarity, 1e-3)
        at_home = min(1, max(0, (likeness - _STRANGE) / (_AT_HOME - _STRANGE)))
        may_doubt = self.taught >= LEAST_TO_DOUBT_POEMS and at_home == 1
        if may_doubt and is_short(alignment, by_text, self.shortest):
            return by_text + np.minimum(gloss_odds(alignment), 0)[:, None] * states.VOICES, True
        trust = at_home * self.beside_poems / (self.beside_poems + _EVEN_TRUST)
        # The text mostly says what the poem says, and that must not count twice.
        overlap = _OVERLAP * at_home * self.taught / (self.taught + _EVEN_TRUST)
        untaught = (1 - overlap) * poem_scores(alignment) + at_home * _TEXT_WEIGHT * by_text
        return trust * _TAUGHT_WEIGHT * with_poem + (1 - trust) * untaught, False
