"""The reviewed passages of documents: what a model can be scored on."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scd_core.text.document import Document
from scd_core.text.editing import excerpt
from scd_core.text.spans import Range, Span, Voice

# Scattered corrections are the model's own errors, so a score on them would be unfair.
_LEAST_PART = 300


class Passage(NamedTuple):
    document: Document
    """Wholly reviewed. It has the id of the document that it is all or part of."""
    offset: int
    """Where it starts in that document."""


def reviewed_passages(document: Document, longest: int) -> list[Passage]:
    """Each long enough stretch that a person has read, cut to about `longest` characters."""
    length = len(document.text)
    return [
        Passage(document if end - start == length else excerpt(document, start, end), start)
        for stretch in _read_stretches(document)
        if stretch[-1].end - stretch[0].start >= min(length, _LEAST_PART)
        for start, end in _pieces(stretch, longest)
        if any(map(str.isalnum, document.text[start:end]))
    ]


def _read_stretches(document: Document) -> list[list[Span]]:
    stretches: list[list[Span]] = []
    for span in document.decisions:
        if not span.by.has_read_it:
            continue
        if stretches and stretches[-1][-1].end == span.start:
            stretches[-1].append(span)
        else:
            stretches.append([span])
    return stretches


def _pieces(stretch: list[Span], longest: int) -> Iterator[Range]:
    """Cut only where base text resumes, so that a gloss stays with its lemma."""
    cuts, end = [stretch[0].start], stretch[-1].end
    for span in stretch:
        behind, ahead = span.start - cuts[-1], end - span.start
        if span.voice is Voice.BASE and behind > longest and ahead > longest / 2:
            cuts.append(span.start)
    return pairwise([*cuts, end])
