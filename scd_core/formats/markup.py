"""What TEI, Word and HTML share: safe text, and a document cut into evenly marked pieces."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from scd_core.text.document import Document
from scd_core.text.layers import Note, Sign, SignKind
from scd_core.text.spans import Span, Voice

REVIEWED, UNREVIEWED = "reviewed", "unreviewed"

# XML cannot hold control characters, so they travel as Unicode's pictures of them, such as ␌.
_PICTURES = {chr(code): chr(0x2400 + code) for code in range(0x20) if chr(code) not in "\t\n\r"}
_NO_CHARACTERS = {"\ufffe": "\ufffd", "\uffff": "\ufffd"}
_ENTITIES = {"\r": "&#13;", "&": "&amp;", "<": "&lt;", ">": "&gt;"}
_IN_QUOTES = {'"': "&quot;", "\n": "&#10;", "\t": "&#9;"}


def _replacing(table: dict[str, str]) -> Callable[[str], str]:
    """Far quicker than `str.translate` on Tamil, where few characters change."""
    return partial(re.compile(f"[{''.join(table)}]").sub, lambda match: table[match[0]])


pictured = _replacing(_PICTURES | _NO_CHARACTERS)
restored = _replacing({picture: control for control, picture in _PICTURES.items()})
escaped = _replacing(_PICTURES | _NO_CHARACTERS | _ENTITIES)
_quoted = _replacing(_PICTURES | _NO_CHARACTERS | _ENTITIES | _IN_QUOTES)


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


def element(tag: str, content: str = "", **attributes: object) -> str:
    """`content` is markup. `xml_id` is written xml:id and `class_` class; empty values are not."""
    written = "".join(
        f' {name.rstrip("_").replace("xml_", "xml:").replace("_", "-")}="{_quoted(str(value))}"'
        for name, value in attributes.items()
        if value not in (None, "")
    )
    return f"<{tag}{written}>{content}</{tag}>"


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


def status(document: Document) -> str:
    return REVIEWED if document.is_reviewed else UNREVIEWED


def poem_to_show(document: Document) -> str | None:
    """The known poem, unless the text itself quotes it."""
    is_quoted = any(sign.kind is SignKind.POEM for sign in document.signs)
    return None if is_quoted else document.base


def repeats_title(document: Document) -> bool:
    """The text opens with the heading that gave the document its title."""
    return bool(document.signs) and document.signs[0][::2] == (0, SignKind.HEADING)


def caution(documents: Iterable[Document]) -> str:
    """The sentence that an export carries if a model's unread word is in it; otherwise empty."""
    count = sum(
        document.has_suggestions or any(not note.by.has_read_it for note in document.notes)
        for document in documents
    )
    holds = "1 document holds" if count == 1 else f"{count:,} documents hold"
    return f"{holds} unreviewed suggestions, made by a model and read by no one." if count else ""
