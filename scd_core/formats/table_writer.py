"""Tables: a row for each word, or a row for each lemma with its gloss."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from scd_core.formats.captions import status
from scd_core.formats.glosses import gloss_text, glosses, passage
from scd_core.text import tokens
from scd_core.text.document import Document
from scd_core.text.signs import References, first_word
from scd_core.text.spans import By, Span, Voice

if TYPE_CHECKING:  # Importing it loads the compiler, which writing does not need.
    from scd_core.detectors.decoding import Detection

Row = Sequence[str | float | None]

GLOSS_COLUMNS = {
    "id": 16,
    "title": 20,
    "reference": 10,
    "lemma": 40,
    "gloss": 70,
    "kind": 12,
    "remark": 20,
    "decided by": 11,
    "certainty": 10,
    "status": 11,
}
"""With their widths in a spreadsheet."""


def word_rows(
    documents: Sequence[Document], detections: Sequence["Detection"] | None
) -> Iterator[Row]:
    """Without detections, each word has the probability of its span; a decision is 0 or 1."""
    yield ["id", "start", "end", "word", "probability", "voice", "decided_by"]
    for index, document in enumerate(documents):
        words, voices = tokens.words(document.text, document.signs), document.voices()
        middles = (words.starts + words.ends) // 2
        places = np.searchsorted([span.end for span in voices], middles, side="right")
        spans = [voices[place] for place in places.tolist()]
        sure: Sequence[float | None] = list(map(_probability_of_commentary, spans))
        if detections:
            sure = detections[index].probability_of(words).round(4).tolist()
        places_and_words = zip(words.starts.tolist(), words.ends.tolist(), words.forms, strict=True)
        for word, probability, span in zip(places_and_words, sure, spans, strict=True):
            by = span.by.value if probability is not None or document.suggestions else ""
            yield [document.id, *word, probability, span.voice.name.lower(), by]


def gloss_rows(documents: Sequence[Document]) -> Iterator[Row]:
    """Base words that no gloss follows have a row too, so that the table holds the whole text."""
    yield list(GLOSS_COLUMNS)
    for document in documents:
        references, reached, state = References(document), 0, status(document)
        entries: list[tuple[int, Row]] = []
        for gloss in glosses(document):
            span, (start, end) = gloss.span, gloss.lemma
            entries += _unglossed(
                document, reached, start if reached <= start < end else span.start
            )
            lemma, text = passage(document, start, end), gloss_text(document, gloss)
            entries.append(
                (start, [lemma, text, span.kind, span.remark, span.by.value, span.probability])
            )
            reached = span.end
        entries += _unglossed(document, reached, len(document.text))
        for note in document.notes:
            lemma = passage(document, note.start, note.end)
            entries.append(
                (note.start, [lemma, note.text, "note", "", note.by.value, note.probability])
            )
        for offset, cells in entries:
            yield [document.id, document.title, references.at(offset), *cells, state]


def _unglossed(document: Document, start: int, end: int) -> list[tuple[int, Row]]:
    first = first_word(document.text, document.signs, start, end)
    return [] if first is None else [(first, [passage(document, first, end), "", "", "", "", None])]


def _probability_of_commentary(span: Span) -> float | None:
    sure = 1.0 if span.probability is None and span.by is not By.MODEL else span.probability
    return sure if sure is None or span.voice is Voice.COMMENTARY else round(1 - sure, 4)
