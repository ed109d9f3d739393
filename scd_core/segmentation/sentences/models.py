"""The methods that learn. Each gives the probability of a boundary at every place."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.progress import Progress, portion, quiet
from scd_core.segmentation.sentences import hidden_events
from scd_core.segmentation.sentences.features import REACH, Lexicon, features_of, folds_of
from scd_core.segmentation.sentences.hidden_events import HiddenEvents
from scd_core.segmentation.sentences.places import Event, Places
from scd_core.sequence.chain import Chain
from scd_core.sequence.tagger import Kind, Tagger, allowing
from scd_core.sequence.training import Recipe
from scd_core.text.tokens import UNDECIDED

_COMMON = Recipe(epochs=4, code_rate=0.05, code_dropout=0.3, dropout=0.15, position_dropout=0.0)
# A log-linear model does best on a few hundred sentences and a network on thousands; their mean
# does as well as either.
_RECIPES = (
    replace(_COMMON, reaches=(), linear=True, least_steps=150),
    replace(_COMMON, reaches=(1, 2), linear=False, least_steps=80, width=32),
)
_EVENTS = np.arange(len(Event))
_LANGUAGE_MODEL_WEIGHT = 0.2
_BLOCK = 50_000


class Model(Protocol):
    def chances(self, places: Places) -> Floats:
        """The probability of a boundary at each place, with a person's decisions held."""


class Rules:
    def chances(self, places: Places) -> Floats:
        return np.where(places.held == UNDECIDED, places.ruled, places.held).astype(float)


@dataclass(frozen=True)
class Generative:
    language_model: HiddenEvents

    def chances(self, places: Places) -> Floats:
        scores = self.language_model.scores
        return _decoded(places, scores, hidden_events.CHAIN, hidden_events.STATE_EVENTS)


@dataclass(frozen=True)
class Discriminative:
    taggers: list[Tagger]
    lexicon: Lexicon

    @classmethod
    def fit(cls, places: Places, kind: Kind, progress: Progress = quiet) -> "Discriminative":
        lexicon = Lexicon.of(places)
        features = features_of(places, lexicon, folds_of(places))
        allowed = allowing(places.events(places.held), len(Event))
        steps = portion(progress, 0, 0.4), portion(progress, 0.4, 1)
        taggers = [
            Tagger.fit(features, allowed, kind, *pair) for pair in zip(_RECIPES, steps, strict=True)
        ]
        return cls(taggers, lexicon)

    def scores(self, places: Places) -> Floats:
        features = features_of(places, self.lexicon)
        mean: Floats = np.mean([tagger.scores(features) for tagger in self.taggers], axis=0)
        return mean

    def chances(self, places: Places) -> Floats:
        return _decoded(places, self.scores, self.taggers[0].chain, _EVENTS)


@dataclass(frozen=True)
class Hybrid:
    """The classifier's posteriors over their priors are observations of the hidden-event model."""

    classifier: Discriminative
    language_model: HiddenEvents
    log_priors: Floats

    @classmethod
    def fit(cls, places: Places, progress: Progress = quiet) -> "Hybrid":
        events = places.events(places.held)
        counts = np.bincount(events[events != UNDECIDED], minlength=len(Event)) + 1
        classifier = Discriminative.fit(places, "local", progress)
        return cls(
            classifier, HiddenEvents.fit(places, factored=True), np.log(counts / counts.sum())
        )

    def scores(self, places: Places) -> Floats:
        # The language model brings in the priors, as far as it is heard: that much is divided out.
        observed = self.classifier.scores(places) - _LANGUAGE_MODEL_WEIGHT * self.log_priors
        spoken = _LANGUAGE_MODEL_WEIGHT * self.language_model.scores(places)
        scores: Floats = observed[:, hidden_events.STATE_EVENTS] + spoken
        return scores

    def chances(self, places: Places) -> Floats:
        return _decoded(places, self.scores, hidden_events.CHAIN, hidden_events.STATE_EVENTS)


def _decoded(
    places: Places, score: Callable[[Places], Floats], chain: Chain, state_events: Ints
) -> Floats:
    """In overlapping blocks, so that memory does not grow with the text."""
    cuts = state_events % 2
    chances = np.empty(len(places))
    for first in range(0, len(places), _BLOCK):
        low = max(0, first - 2 * REACH)
        block = places.part(low, min(len(places), first + _BLOCK + 2 * REACH))
        held = block.held[:, None]
        scores = np.where((held == UNDECIDED) | (held == cuts), score(block), -np.inf)
        found = np.concatenate([chain.posteriors(scores[own]) @ cuts for own in block.documents])
        chances[first : first + _BLOCK] = found[first - low :][:_BLOCK]
    return chances
