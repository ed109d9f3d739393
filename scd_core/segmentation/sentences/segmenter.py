"""A sentence segmenter: a model for each style of writing, and the rules where none was taught."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.progress import Progress, portion, quiet
from scd_core.segmentation.methods import DEFAULT_SENTENCE_METHOD, SENTENCE_METHODS, check_method
from scd_core.segmentation.sentences.abbreviations import keys_of
from scd_core.segmentation.sentences.hidden_events import HiddenEvents
from scd_core.segmentation.sentences.models import Discriminative, Generative, Hybrid, Model, Rules
from scd_core.segmentation.sentences.places import Event, Places
from scd_core.segmentation.sentences.reranking import Reranker
from scd_core.segmentation.sentences.style import Style
from scd_core.segmentation.sentences.teaching import FEWEST_SENTENCES, learn_abbreviations, lesson
from scd_core.text.document import Document

# Without punctuation, the models are too sure that an unusual ending is no boundary.
_LEAST_CHANCE = {Style.PUNCTUATED: 0.5, Style.BARE: 0.3, Style.UNSPACED: 0.3}
_DOUBT = 0.3


@dataclass(frozen=True, slots=True)
class Reading:
    """What a segmenter makes of the places in one document where a sentence could begin."""

    offsets: Ints
    chances: Floats
    events: Ints
    """The `Event` of each place: a boundary, an abbreviation's stop, both or neither."""

    def starts(self) -> tuple[int, ...]:
        return tuple(self.offsets[self.events % 2 == Event.BOUNDARY].tolist())

    def abbreviations(self) -> tuple[int, ...]:
        """The places after an abbreviation. One that is also in `starts` ends its sentence."""
        return tuple(self.offsets[self.events >= Event.ABBREVIATION].tolist())

    def doubts(self) -> tuple[int, ...]:
        return tuple(self.offsets[np.abs(self.chances - 0.5) < _DOUBT].tolist())

    def suggest(self, document: Document) -> Document:
        return replace(document, sentences=replace(document.sentences, suggested=self.starts()))


@dataclass(frozen=True)
class SentenceSegmenter:
    abbreviations: frozenset[str]
    models: dict[Style, Model]
    notices: tuple[str, ...] = ()

    @classmethod
    def fit(
        cls,
        teachers: Sequence[Document],
        targets: Sequence[Document],
        method: str = DEFAULT_SENTENCE_METHOD,
        abbreviations: Iterable[str] = (),
        progress: Progress = quiet,
    ) -> "SentenceSegmenter":
        """Learn, from teachers and targets alike, to cut text in the styles of the targets."""
        check_method(method, SENTENCE_METHODS)
        listed = learn_abbreviations([*teachers, *targets]) | keys_of(abbreviations)
        wanted = _by_style(targets)
        styled = {style: [*own, *wanted[style]] for style, own in _by_style(teachers).items()}
        styles = [style for style in Style if wanted[style]]
        models: dict[Style, Model] = {}
        notices = []
        for index, style in enumerate(styles):
            places = None if method == "rules" else lesson(styled, style, listed)
            if places is not None:
                step = portion(progress, index / len(styles), (index + 1) / len(styles))
                models[style] = _fit(method, places, step)
            elif method != "rules" or style is not Style.PUNCTUATED:
                notices.append(_untaught(style, method))
        return cls(listed, models, tuple(notices))

    def read(self, documents: Sequence[Document]) -> list[Reading]:
        styles = [Style.of(document) for document in documents]
        readings = {
            style: iter(
                self._read([d for d, s in zip(documents, styles, strict=True) if s is style], style)
            )
            for style in set(styles)
        }
        return [next(readings[style]) for style in styles]

    def cut(self, documents: Sequence[Document]) -> list[Document]:
        """The documents with sentence cuts suggested."""
        readings = zip(self.read(documents), documents, strict=True)
        return [reading.suggest(document) for reading, document in readings]

    def _read(self, documents: list[Document], style: Style) -> list[Reading]:
        places = Places.of(documents, style, self.abbreviations)
        chances = (self.models.get(style, Rules()) if len(places) else Rules()).chances(places)
        events = places.events((chances > _LEAST_CHANCE[style]).astype(np.int64))
        return [
            Reading(places.offsets[own][:-1], chances[own][:-1], events[own][:-1])
            for own in places.documents
        ]


def _by_style(documents: Sequence[Document]) -> dict[Style, list[Document]]:
    styled: dict[Style, list[Document]] = {style: [] for style in Style}
    for document in documents:
        styled[Style.of(document)].append(document)
    return styled


def _fit(method: str, places: Places, progress: Progress) -> Model:
    match method:
        case "hmm" | "factored":
            return Generative(HiddenEvents.fit(places, factored=method == "factored"))
        case "hybrid":
            return Hybrid.fit(places, progress)
        case "rerank":
            return Reranker.fit(places, progress)
    return Discriminative.fit(places, "crf" if method == "crf" else "local", progress)


def _untaught(style: Style, method: str) -> str:
    if style is Style.PUNCTUATED:
        return f"The rules cut the punctuated text: a model needs {FEWEST_SENTENCES} decided cuts."
    cues = (
        "after Tamil finite verbs and at blank lines" if style is Style.BARE else "at blank lines"
    )
    need = f": a model needs {FEWEST_SENTENCES} sentences, punctuated or decided"
    return (
        f"{style.value.capitalize()} text was cut only {cues}{'' if method == 'rules' else need}."
    )
