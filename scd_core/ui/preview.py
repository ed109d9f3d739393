"""The opening of a document with its voices in colour, to look at before importing or exporting."""

from collections.abc import Iterable, Sequence

import streamlit as st

from scd_core.formats.markup import element, escaped
from scd_core.formats.pieces import pieces
from scd_core.text.document import Document
from scd_core.text.editing import excerpt
from scd_core.text.letters import snap_to_letters
from scd_core.text.spans import Range, overlapping

LONGEST = 1200

_STYLE = """<style>
.urai-preview { font: 1.02rem/1.9 "Urai Serif", "Urai Serif Tamil", serif; white-space: pre-wrap;
  overflow-wrap: anywhere; margin-bottom: .8rem; }
.urai-name { font-weight: 600; border-bottom: 1px solid #8884; }
.urai-name small { font-weight: 400; opacity: .7; margin-inline-start: .8rem; }
.urai-preview .commentary { background: light-dark(#fbe7c0, #5a431b);
  border-bottom: 2px solid light-dark(#a86a08, #e0a94a); }
.urai-preview .commentary.suggested { border-bottom-style: dashed; }
.urai-preview .sign { opacity: .55; }
.urai-preview .new { outline: 2px solid light-dark(#1d7a46, #5fd08f); font-weight: 600; }
.urai-preview .note { font-size: .8em; opacity: .8; font-style: italic; }
</style>"""


def show(parts: Iterable[str]) -> None:
    st.html(_STYLE + "".join(parts))


def markup(document: Document, remark: str = "", new: Sequence[Range] = (), start: int = 0) -> str:
    """From `start` on. The `new` ranges are outlined."""
    start, end = snap_to_letters(document.text, start, min(start + LONGEST, len(document.text)))
    part = excerpt(document, start, end)
    outlined = [(a - start, b - start) for a, b in new if a < end and b > start]
    cuts = [edge for extent in outlined for edge in extent if 0 < edge < len(part.text)]
    spans = ["… "] * (start > 0)
    for piece in pieces(part, cuts):
        classes = {
            "commentary": piece.is_commentary,
            "suggested": not piece.span.by.has_read_it,
            "sign": piece.sign,
            "new": overlapping(outlined, piece.start, piece.end),
        }
        names = " ".join(name for name, holds in classes.items() if holds)
        spans.append(element("span", escaped(piece.text), class_=names))
        for note in piece.notes:
            spans.append(
                element("span", f" ({escaped(note.text[:200])}) ", class_="note commentary")
            )
    spans += [" …"] * (end < len(document.text))
    name = escaped(document.title or document.id) + element("small", escaped(remark))
    text = element("div", "".join(spans), class_="urai-preview", dir="auto")
    return element("div", name, class_="urai-name") + text
