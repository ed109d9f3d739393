"""Which documents most need a person, and which can be accepted unread."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats
from scd_core.detectors.decoding import Detection
from scd_core.detectors.methods import METHODS
from scd_core.errors import UraiError
from scd_core.project.store import Project, StaleError
from scd_core.project.summary import State, Summary
from scd_core.text.document import Document
from scd_core.text.spans import By, lay_over
from scd_core.text.tokens import words


class Record(NamedTuple):
    documents: int
    words: int
    wrong: int


def chance_wrong(detection: Detection) -> Floats:
    """For each token. It is 0 where a decision holds the voice."""
    return np.abs(detection.voices - detection.probability)


def doubt(detection: Detection, count: int | None = None) -> float:
    """How many tokens the model expects to have wrong; given their count, how many words."""
    wrong = chance_wrong(detection)
    return float(wrong.sum() if count is None else wrong.sum() * count / max(len(wrong), 1))


def by_need(doubts: Sequence[float | None]) -> list[int]:
    """Indices, the most doubt first. Those with no suggestions wait for a model, and come last."""
    return sorted(range(len(doubts)), key=lambda at: (doubts[at] is None, -(doubts[at] or 0)))


def waiting(project: Project) -> list[Summary]:
    """The documents that are neither reviewed nor accepted, the neediest first."""
    summaries = [s for s in project.summaries() if s.state.is_open and s.words]
    return [summaries[at] for at in by_need([summary.doubt for summary in summaries])]


def without_doubt(project: Project, most_wrong: float) -> list[Summary]:
    """Waiting documents with fresh suggestions and at most this many in 100 expected wrong."""
    model = project.models.in_use()
    if model and METHODS[model.method].is_the_papers:
        raise UraiError(
            "The paper's methods are far surer than they are right, so their doubt is no guide."
            " To accept in bulk, put the default detector in use on the Train page."
        )
    return [s for s in waiting(project) if s.basis and _is_sure(s, most_wrong)]


def track_record(project: Project, most_wrong: float) -> Record:
    """How suggestions as sure as that fared in the documents that were then reviewed."""
    reviewed = [s for s in project.summaries() if s.state is State.REVIEWED]
    sure = [summary for summary in reviewed if _is_sure(summary, most_wrong)]
    wrong = 0
    for document in project.documents(summary.id for summary in sure):
        tokens = words(document.text, document.signs)
        wrong += int(
            (tokens.voices(document.suggestions) != tokens.voices(document.decisions)).sum()
        )
    return Record(len(sure), sum(summary.words for summary in sure), wrong)


def _is_sure(summary: Summary, most_wrong: float) -> bool:
    return summary.doubt is not None and 100 * summary.doubt <= most_wrong * summary.words


def accept_in_bulk(project: Project, summaries: Sequence[Summary]) -> None:
    """One undoable step. No model learns from it, and it does not count as review.

    Nothing is accepted if a document or its suggestions have changed since the summaries were read.
    """
    with project.transaction():
        if not set(summaries) <= set(project.summaries()):
            raise StaleError("the suggestions have changed since they were counted; look again")
        documents = project.documents(summary.id for summary in summaries)
        project.change(f"Accept {len(documents):,} in bulk", map(_accepted, documents))


def _accepted(document: Document) -> Document:
    shown = replace(document, decisions=()).voices()
    unread = [span._replace(by=By.BULK) for span in shown]
    return replace(document, decisions=lay_over(unread, document.decisions))
