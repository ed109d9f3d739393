"""A document cut into pieces that are each marked alike throughout."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from scd_core.text.document import Document
from scd_core.text.layers import Note, Sign
from scd_core.text.spans import Span, Voice


class Piece(NamedTuple):
    start: int
    end: int
    text: str
    span: Span
    sign: Sign | None
    notes: Sequence[Note]
    """Those that end here."""

    @property
    def is_commentary(self) -> bool:
        return self.span.voice is Voice.COMMENTARY


def pieces(document: Document, cuts: Iterable[int] = ()) -> Iterator[Piece]:
    """The text, cut wherever a span, sign or note begins or ends, and at `cuts`."""
    text, voices = document.text, document.voices()
    notes = defaultdict(list)
    for note in document.notes:
        notes[note.end].append(note)
    if 0 in notes:
        yield Piece(0, 0, "", Span(0, 0, Voice.BASE), None, notes[0])
    edges = {0, len(text), *cuts}
    for layer in (voices, document.signs, document.notes):
        edges.update(edge for item in layer for edge in (item.start, item.end))
    spans, signs = iter(voices), iter(document.signs)
    span, sign = Span(0, 0), next(signs, None)
    for start, end in pairwise(sorted(edges)):
        while span.end <= start:
            span = next(spans)
        while sign and sign.end <= start:
            sign = next(signs, None)
        inside = sign if sign and sign.start <= start else None
        yield Piece(start, end, text[start:end], span, inside, notes.get(end, ()))
