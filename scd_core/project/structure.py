"""A project's sentences and topics: suggesting cuts, correcting them, and splitting documents."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import regex

from scd_core.errors import UraiError
from scd_core.progress import Progress, portion, quiet
from scd_core.project.store import Project
from scd_core.segmentation.sentences.segmenter import SentenceSegmenter
from scd_core.segmentation.splitting import split_document
from scd_core.segmentation.topics import Cohesion, measure_cohesion
from scd_core.text.cuts import Cuts
from scd_core.text.document import Document
from scd_core.text.letters import snap_to_letters

Layer = Literal["sentences", "topics"]

_OPENING_MARKS = regex.compile(r"(?r)(?<=\s)[^\w\s]+|[\p{Ps}\p{Pi}]*")


class SentenceOutcome(NamedTuple):
    notices: tuple[str, ...]
    doubts: dict[str, tuple[int, ...]]
    """By text, since offsets hold only for the text they were found in."""


def suggest_sentences(
    project: Project, method: str, abbreviations: Sequence[str] = (), progress: Progress = quiet
) -> SentenceOutcome:
    """Learn from the project's decided cuts and its punctuation, and suggest in every document."""
    documents = project.documents()
    segmenter = SentenceSegmenter.fit(
        [], documents, method, abbreviations, portion(progress, 0, 0.6)
    )
    progress(0.6, "Finding sentences")
    readings = dict(zip((d.text for d in documents), segmenter.read(documents), strict=True))
    progress(0.9, "Saving")
    _store(project, "sentences", {text: reading.starts() for text, reading in readings.items()})
    doubts = {text: reading.doubts() for text, reading in readings.items()}
    return SentenceOutcome(segmenter.notices, doubts)


def cohesion(project: Project, method: str, progress: Progress = quiet) -> dict[str, Cohesion]:
    """The curve of each text, given the topic cuts decided so far."""
    documents = project.documents()
    curves = measure_cohesion(documents, method, progress)
    return {document.text: curve for document, curve in zip(documents, curves, strict=True)}


def suggest_topics(
    project: Project, curves: Mapping[str, Cohesion], threshold: float | None = None
) -> None:
    _store(project, "topics", {text: curve.starts(threshold) for text, curve in curves.items()})


def _store(project: Project, layer: Layer, starts: Mapping[str, tuple[int, ...]]) -> None:
    """Onto the documents as they now stand: they may have been corrected while the model worked."""
    with project.transaction():
        suggested = [
            _suggested(document, layer, starts[document.text])
            for document in project.documents()
            if document.text in starts
        ]
        project.change(f"Suggest {layer}", suggested)


def apply(document: Document, edit: Mapping[str, Any]) -> Document:
    """One of the editor's gestures: `decide` or `withdraw` a range, or `suggest` at a threshold."""
    layer: Layer = edit["layer"]
    if edit["type"] == "suggest":
        return _suggested(document, layer, edit["cuts"])
    cuts = cuts_of(document, layer)
    if edit["type"] == "withdraw":
        return _with_cuts(document, layer, cuts.withdraw(edit["start"], edit["end"]))
    starts = [cut_before(document.text, start) for start in edit["cuts"]]
    return _with_cuts(document, layer, cuts.decide(edit["start"], edit["end"], starts))


def cuts_of(document: Document, layer: Layer) -> Cuts:
    return document.topics if layer == "topics" else document.sentences


def _suggested(document: Document, layer: Layer, starts: Sequence[int]) -> Document:
    return _with_cuts(document, layer, replace(cuts_of(document, layer), suggested=tuple(starts)))


def _with_cuts(document: Document, layer: Layer, cuts: Cuts) -> Document:
    return (
        replace(document, topics=cuts) if layer == "topics" else replace(document, sentences=cuts)
    )


def cut_before(text: str, offset: int) -> int:
    """Where to cut so that the word at `offset` keeps its opening quote or bracket."""
    start = snap_to_letters(text, offset, offset)[0]
    marks = _OPENING_MARKS.match(text, 0, start)
    return marks.start() if marks else start


def split(project: Project, document_id: str, starts: Sequence[int], since: int) -> list[Document]:
    """In one undoable step, unless the document has changed after the revision `since`."""
    with project.transaction():
        document = project.document(document_id)
        taken = {summary.id for summary in project.summaries()}
        parts = split_document(document, [cut_before(document.text, at) for at in starts], taken)
        if len(parts) < 2 or not parts[0].text.strip():
            raise UraiError("there is nothing to split off before the first word")
        project.change(
            f"Split into {len(parts):,} documents", parts, after=document_id, since=since
        )
    return parts
