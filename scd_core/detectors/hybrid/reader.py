"""One trained network, which reads texts in one manner."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from scd_core.alignment.aligner import align_tokens
from scd_core.arrays import Floats
from scd_core.detectors.hybrid import states
from scd_core.detectors.hybrid.copies import shuffled_copies, with_copies
from scd_core.detectors.hybrid.evidence import Evidence
from scd_core.detectors.hybrid.lattices import POEM_NOTICES, SHORT_POEM, lattice
from scd_core.detectors.hybrid.lessons import in_folds, passages_of
from scd_core.detectors.hybrid.metre import Metre
from scd_core.detectors.hybrid.passage import POEM_VALUES, Manner, Passage, voices_of
from scd_core.detectors.hybrid.poem_trust import PoemTrust
from scd_core.detectors.hybrid.short_poems import Shortest
from scd_core.detectors.hybrid.spelling import Spelling
from scd_core.detectors.protocol import Lattice, Parts
from scd_core.progress import Progress, portion
from scd_core.sequence.tagger import Tagger
from scd_core.sequence.tallies import Tally
from scd_core.sequence.training import Recipe
from scd_core.text.document import Document
from scd_core.text.tokens import Tokens

_TOO_RARE = 30


def damping(taught: int) -> float:
    """A network is surer than it should be, the more so the fewer tokens it has learnt from."""
    return float(np.clip((taught / 80_000) ** 0.25, 0.2, 0.9))


def epochs_for(tokens: int) -> float:
    """Steps grow with the root of the text: more passes over a long one only learn it by heart."""
    return min(12, 1650 / math.sqrt(tokens))


@dataclass(frozen=True)
class Reader:
    manner: Manner
    evidence: Evidence
    tagger: Tagger
    limits: Floats
    """(2, values): the lowest and highest that the network is shown."""
    trust: PoemTrust
    metre: Metre | None

    @classmethod
    def fit(
        cls, lessons: Sequence[Document], manner: Manner, recipe: Recipe, progress: Progress
    ) -> "Reader":
        progress(0, "Reading the texts")
        whole = passages_of(lessons, manner)
        progress(0.15, "Counting words")
        spelling = Spelling.of(in_folds(whole), manner)
        evidence = Evidence.count(spelling)
        trust, metre = PoemTrust.of(lessons, spelling, evidence), Metre.of(whole, spelling.sizes)
        copies = with_copies(spelling.passages) + shuffled_copies(spelling.passages)
        features = evidence.features(Spelling.of(copies, manner), training=True)
        allowed = states.allowed_states(voices_of(copies), features.bounds)
        recipe = replace(recipe, epochs=epochs_for(len(features)))
        learning = portion(progress, 0.25, 1)
        tagger = Tagger.fit(features, allowed, "crf", recipe, learning, states.CHAIN)
        tagger.network.weights[-1] *= damping(trust.taught)
        tallies = {name: tally.without_folds() for name, tally in evidence.tallies.items()}
        limits = _limits(features.values)
        return cls(manner, replace(evidence, tallies=tallies), tagger, limits, trust, metre)

    def read(self, texts: Sequence[Tokens], poems: Sequence[str | None]) -> Iterator[Lattice]:
        alignments = [
            align_tokens(tokens, poem, self.manner.style) if poem else None
            for tokens, poem in zip(texts, poems, strict=True)
        ]
        passages = list(map(Passage.of, texts, alignments))
        spelling = Spelling.of(passages, self.manner)
        features = self.evidence.features(spelling)
        features.values.clip(*self.limits, out=features.values)
        with_poem = by_text = self.tagger.scores(features)
        if any(passage.poem is not None for passage in passages):
            features.values[:, -POEM_VALUES:] = 0
            by_text = self.tagger.scores(features)
            familiarity = self.evidence.familiarity(spelling)
        for index, (first, stop) in enumerate(pairwise(features.bounds.tolist())):
            alignment, scores = alignments[index], by_text[first:stop]
            notices: tuple[str, ...] = ()
            metre = self.metre
            if alignment or self.trust.expects_poems:
                notices = POEM_NOTICES.get(alignment.fit if alignment else "missing", ())
            if alignment and alignment.fits:
                given = with_poem[first:stop]
                scores, short = self.trust.join(scores, given, alignment, familiarity[index])
                notices += SHORT_POEM * short
                metre = metre if short else None  # A whole poem tells the length better.
            base_length = metre.total(spelling.sizes[first:stop]) if metre else None
            yield lattice(texts[index], scores, self.manner.by_letter, notices, base_length)

    def to_parts(self) -> Parts:
        return {
            "manner": list(self.manner),
            "tallies": {name: tally.to_parts() for name, tally in self.evidence.tallies.items()},
            "tagger": self.tagger.to_parts(),
            "limits": self.limits,
            "trust": self.trust._asdict(),
            "metre": self.metre and self.metre.to_parts(),
        }

    @classmethod
    def from_parts(cls, parts: Parts) -> "Reader":
        tallies = {name: Tally.from_parts(tally) for name, tally in parts["tallies"].items()}
        trust = PoemTrust(**parts["trust"] | {"shortest": Shortest(*parts["trust"]["shortest"])})
        metre = Metre.from_parts(parts["metre"]) if parts["metre"] else None
        tagger = Tagger.from_parts(parts["tagger"])
        limits = parts["limits"].reshape(2, len(tagger.network.weights[0]) - 1).astype(np.float32)
        return cls(Manner(*parts["manner"]), Evidence(tallies), tagger, limits, trust, metre)


def _limits(values: Floats) -> Floats:
    """What a network has hardly seen sways it at random, as the counts of a repeated text would."""
    rare = min(_TOO_RARE, len(values) // 20)
    places = [rare, -1 - rare]
    return np.partition(values.T.copy(), places)[:, places].T
