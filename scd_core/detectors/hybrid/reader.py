"""One trained network, and how its scores are joined with the known poem's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scd_core.alignment.aligner import Alignment
from scd_core.arrays import Floats
from scd_core.detectors.hybrid import states
from scd_core.detectors.hybrid.copies import run_together, with_copies
from scd_core.detectors.hybrid.evidence import Evidence
from scd_core.detectors.hybrid.lattices import poem_scores
from scd_core.detectors.hybrid.lessons import passages_of
from scd_core.detectors.hybrid.passage import POEM_VALUES, Manner, Passage, gloss_odds, voices_of
from scd_core.detectors.protocol import Parts
from scd_core.progress import Progress, portion
from scd_core.sequence.tagger import Tagger
from scd_core.sequence.tallies import Tally
from scd_core.sequence.training import Recipe
from scd_core.text.document import Document
from scd_core.text.tokens import UNDECIDED

# With this many decided tokens beside their poems, the network and the aligner count alike.
_EVEN_TRUST = 3000
# A network that has learnt from fewer tokens is in no position to second-guess a poem.
LEAST_TO_DOUBT_POEMS = 1500
_TEXT_WEIGHT, _TAUGHT_WEIGHT = 0.3, 0.85
# A network is surer than it should be, the more so the less it has seen, so scores are damped.
_UNDAMPED_AT, _DAMPING = 100_000, (0.2, 0.85)
# A poem is short if this share of the base text that the network is sure of is not in it.
_SURE, _SHORT_SHARE, _SHORT_TOKENS = 0.85, 0.33, 3


def epochs_for(tokens: int) -> float:
    """Steps grow with the root of the text: more passes over a long one only learn it by heart."""
    return min(12, 1700 / math.sqrt(tokens))


@dataclass(frozen=True)
class Reader:
    evidence: Evidence
    tagger: Tagger
    trust: float
    """How far the network has learnt to use a poem, from 0 to 1."""
    taught: int
    """How many tokens it learnt from."""
    expects_poems: bool

    @classmethod
    def fit(
        cls,
        lessons: Sequence[Document],
        manner: Manner,
        recipe: Recipe,
        progress: Progress,
    ) -> "Reader":
        progress(0, "Reading the texts")
        passages = [run_together(passage, manner) for passage in passages_of(lessons, manner)]
        progress(0.15, "Counting words")
        evidence = Evidence.count(passages, manner)
        copies = with_copies(passages)
        features = evidence.features(copies, training=True)
        allowed = states.allowed_states(voices_of(copies), features.bounds)
        recipe = replace(recipe, epochs=epochs_for(len(features)))
        tagger = Tagger.fit(
            features, allowed, "crf", recipe, portion(progress, 0.25, 1), states.CHAIN
        )
        taught = int(np.sum(voices_of(passages) != UNDECIDED))
        tagger.network.weights[-1] *= np.clip((taught / _UNDAMPED_AT) ** 0.25, *_DAMPING)
        tallies = {name: tally.without_folds() for name, tally in evidence.tallies.items()}
        seen = sum(np.sum(p.voices != UNDECIDED) for p in passages if p.poem is not None)
        expects_poems = 2 * sum(bool(lesson.base) for lesson in lessons) > len(lessons)
        trust = float(seen / (seen + _EVEN_TRUST))
        return cls(replace(evidence, tallies=tallies), tagger, trust, taught, expects_poems)

    def scores(self, passages: Sequence[Passage]) -> tuple[list[Floats], list[Floats]]:
        """For each passage, by its text alone and with its poem."""
        features = self.evidence.features(passages)
        with_poem = by_text = self.tagger.scores(features)
        if any(passage.poem is not None for passage in passages):
            features.values[:, -POEM_VALUES:] = 0
            by_text = self.tagger.scores(features)
        ranges = list(zip(features.bounds.tolist(), features.bounds[1:].tolist(), strict=False))
        return [by_text[a:b] for a, b in ranges], [with_poem[a:b] for a, b in ranges]

    def joined(
        self, by_text: Floats, with_poem: Floats, alignment: Alignment
    ) -> tuple[Floats, bool]:
        """The scores given a poem that fits, and whether it seems to lack part of the base text."""
        odds = gloss_odds(alignment)
        base = 1 - states.CHAIN.posteriors(by_text) @ states.VOICES
        lacking = np.sum((base > _SURE) & (odds > 0) & (alignment.cover.likeness < 0.7))
        enough = max(_SHORT_TOKENS, _SHORT_SHARE * (lacking + np.sum(odds < 0)))
        if lacking >= enough and self.taught >= LEAST_TO_DOUBT_POEMS:
            return by_text + np.minimum(odds, 0)[:, None] * states.VOICES, True
        untaught = poem_scores(alignment) + _TEXT_WEIGHT * by_text
        return self.trust * _TAUGHT_WEIGHT * with_poem + (1 - self.trust) * untaught, False

    def to_parts(self) -> Parts:
        return {
            "manner": list(self.evidence.manner),
            "tallies": {name: tally.to_parts() for name, tally in self.evidence.tallies.items()},
            "tagger": self.tagger.to_parts(),
            "trust": self.trust,
            "taught": self.taught,
            "expects poems": self.expects_poems,
        }

    @classmethod
    def from_parts(cls, parts: Parts) -> "Reader":
        tallies = {name: Tally.from_parts(tally) for name, tally in parts["tallies"].items()}
        evidence = Evidence(Manner(*parts["manner"]), tallies)
        return cls(
            evidence,
            Tagger.from_parts(parts["tagger"]),
            parts["trust"],
            parts["taught"],
            parts["expects poems"],
        )
