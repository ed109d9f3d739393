"""One trained network, which reads texts in one manner."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from scd_core.alignment.aligner import align_tokens
from scd_core.detectors.hybrid import states
from scd_core.detectors.hybrid.copies import run_together, with_copies
from scd_core.detectors.hybrid.evidence import Evidence
from scd_core.detectors.hybrid.lattices import POEM_NOTICES, SHORT_POEM, lattice
from scd_core.detectors.hybrid.lessons import passages_of
from scd_core.detectors.hybrid.passage import POEM_VALUES, Manner, Passage, voices_of
from scd_core.detectors.hybrid.poem_trust import PoemTrust
from scd_core.detectors.hybrid.short_poems import Metre
from scd_core.detectors.protocol import Lattice, Parts
from scd_core.progress import Progress, portion
from scd_core.sequence.tagger import Tagger
from scd_core.sequence.tallies import Tally
from scd_core.sequence.training import Recipe
from scd_core.text.document import Document
from scd_core.text.tokens import Tokens

# A network is surer than it should be, the more so the less it has seen, so scores are damped.
_UNDAMPED_AT, _DAMPING = 100_000, (0.2, 0.85)


def epochs_for(tokens: int) -> float:
    """Steps grow with the root of the text: more passes over a long one only learn it by heart."""
    return min(12, 1700 / math.sqrt(tokens))


@dataclass(frozen=True)
class Reader:
    evidence: Evidence
    tagger: Tagger
    trust: PoemTrust

    @classmethod
    def fit(
        cls, lessons: Sequence[Document], manner: Manner, recipe: Recipe, progress: Progress
    ) -> "Reader":
        progress(0, "Reading the texts")
        passages = [run_together(passage, manner) for passage in passages_of(lessons, manner)]
        progress(0.15, "Counting words")
        evidence = Evidence.count(passages, manner)
        trust = PoemTrust.of(lessons, passages, evidence)
        copies = with_copies(passages)
        features = evidence.features(copies, training=True)
        allowed = states.allowed_states(voices_of(copies), features.bounds)
        recipe = replace(recipe, epochs=epochs_for(len(features)))
        learning = portion(progress, 0.25, 1)
        tagger = Tagger.fit(features, allowed, "crf", recipe, learning, states.CHAIN)
        tagger.network.weights[-1] *= np.clip((trust.taught / _UNDAMPED_AT) ** 0.25, *_DAMPING)
        tallies = {name: tally.without_folds() for name, tally in evidence.tallies.items()}
        return cls(replace(evidence, tallies=tallies), tagger, trust)

    def read(self, texts: Sequence[Tokens], poems: Sequence[str | None]) -> Iterator[Lattice]:
        manner = self.evidence.manner
        alignments = [
            align_tokens(tokens, poem, manner.style) if poem else None
            for tokens, poem in zip(texts, poems, strict=True)
        ]
        passages = list(map(Passage.of, texts, alignments))
        features = self.evidence.features(passages)
        with_poem = by_text = self.tagger.scores(features)
        if any(passage.poem is not None for passage in passages):
            features.values[:, -POEM_VALUES:] = 0
            by_text = self.tagger.scores(features)
            familiarity = self.evidence.familiarity(passages)
        for index, (first, stop) in enumerate(pairwise(features.bounds.tolist())):
            alignment, scores = alignments[index], by_text[first:stop]
            notices: tuple[str, ...] = ()
            if alignment or self.trust.expects_poems:
                notices = POEM_NOTICES.get(alignment.fit if alignment else "missing", ())
            if alignment and alignment.fits:
                given = with_poem[first:stop]
                scores, short = self.trust.join(scores, given, alignment, familiarity[index])
                notices += SHORT_POEM * short
            yield lattice(texts[index], scores, manner.by_letter, notices)

    def to_parts(self) -> Parts:
        return {
            "manner": list(self.evidence.manner),
            "tallies": {name: tally.to_parts() for name, tally in self.evidence.tallies.items()},
            "tagger": self.tagger.to_parts(),
            "trust": self.trust._asdict(),
        }

    @classmethod
    def from_parts(cls, parts: Parts) -> "Reader":
        tallies = {name: Tally.from_parts(tally) for name, tally in parts["tallies"].items()}
        trust = PoemTrust(**parts["trust"] | {"metre": Metre(*parts["trust"]["metre"])})
        evidence = Evidence(Manner(*parts["manner"]), tallies)
        return cls(evidence, Tagger.from_parts(parts["tagger"]), trust)
