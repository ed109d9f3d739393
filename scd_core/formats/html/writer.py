"""One printable page that needs no other file and runs no script."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from scd_core.formats.annotating import lemma_of
from scd_core.formats.captions import caution, poem_to_show, repeats_title, status
from scd_core.formats.glosses import goes_on
from scd_core.formats.markup import element, escaped
from scd_core.formats.pieces import Piece, pieces
from scd_core.text.document import Document
from scd_core.text.layers import Note
from scd_core.text.spans import By, Span, Voice

_STYLE = """
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; color: #1c1b19; background: #fff;
  font: 1.05rem/1.85 "Noto Serif", "Noto Serif Tamil", "Nirmala UI", "Tamil Sangam MN", serif; }
h1 { font-size: 1.6rem; margin-bottom: 0; }
h2 { font-size: 1.1rem; margin: 0; }
article { margin-top: 1.8rem; }
article > header { display: flex; gap: 1rem; justify-content: space-between; align-items: baseline;
  border-bottom: 1px solid #ddd; margin-bottom: .5rem; break-after: avoid; }
small, .key { color: #666; font-size: .8rem; }
.caution { border: 1px solid #a15c00; padding: .3rem .8rem; }
.text, .poem, .note { white-space: pre-wrap; overflow-wrap: anywhere; }
blockquote.poem, .sign.poem { font-weight: 600; }
blockquote.poem { margin: 0 1.5rem .6rem; }
.commentary, .sample { color: #6b3a00; background: #fdf1dc; font-size: .9em;
  print-color-adjust: exact; text-decoration: underline #d9b577 1px; text-underline-offset: .4em; }
.suggested { text-decoration: underline dashed #6b3a00 1px; text-underline-offset: .4em; }
.sign { color: #707070; }
.sign.poem, .sign.heading { color: inherit; font-weight: 600; }
.note-mark { font-size: .7em; vertical-align: super; line-height: 0; padding: 0 .15em;
  text-decoration: none; }
ol { font-size: .9em; margin: .6rem 0 0; }
.lemma { font-weight: 600; }
@page { margin: 2cm; }
@media print { body { max-width: none; margin: 0; font-size: 11pt; } }
"""
_KEY = (
    'Base text, <span class="sample">commentary</span>, '
    '<span class="sample suggested">suggested commentary</span>'
)


def write(documents: Sequence[Document], title: str) -> bytes:
    front = element("h1", escaped(title), dir="auto")
    if any(document.commentary() for document in documents):
        front += element("p", _KEY, class_="key")
    if notice := caution(documents):
        front += element("p", notice, class_="caution")
    articles = "\n".join(_article(document, n) for n, document in enumerate(documents, 1))
    return f"""<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escaped(title)}</title>
<style>{_STYLE}</style>
</head>
<body>
{element("header", front, class_="urai-aid")}
{articles}
</body>
</html>
""".encode()


def _article(document: Document, number: int) -> str:
    hidden = "hidden" if repeats_title(document) else None
    heading = element("h2", escaped(document.title), class_="title", dir="auto", hidden=hidden)
    record = element("small", f"{escaped(document.id)} · {status(document)}", class_="urai-aid")
    parts = [element("header", heading + record)]
    if (poem := poem_to_show(document)) is not None:
        parts.append(element("blockquote", escaped(poem), class_="poem", dir="auto"))
    notes: list[str] = []
    text = "".join(_spans(document, f"note-{number}-", notes))
    parts.append(element("div", text, class_="text", dir="auto"))
    parts += [element("ol", "\n".join(notes))] * bool(notes)
    classes = f"urai-document {status(document)}"
    return element("article", "\n".join(parts), class_=classes, data_id=document.id)


def _spans(document: Document, prefix: str, notes: list[str]) -> Iterator[str]:
    before = Span(0, 0, Voice.BASE)
    for span, group in groupby(pieces(document), key=lambda piece: piece.span):
        parts = []
        for piece in group:
            parts.append(_signed(piece))
            for note in piece.notes:
                name = f"{prefix}{len(notes) + 1}"
                notes.append(_note(document, note, name))
                link = {"href": f"#{name}", "data_on": note.end - note.start}
                parts.append(element("a", str(len(notes)), class_="note-mark urai-aid", **link))
        continues, before = goes_on(before, span), span
        if not span.voice:
            yield from parts
            continue
        classes = f"commentary{_doubt(span.by)}{' shared-letter' * span.shared}"
        classes += " continued" * continues
        hint = " · ".join(filter(None, [span.kind, span.remark]))
        details = {"data_kind": span.kind, "data_remark": span.remark, "title": hint}
        yield element("span", "".join(parts), class_=classes, **details)


def _signed(piece: Piece) -> str:
    text = escaped(piece.text)
    return element("span", text, class_=f"sign {piece.sign.kind}") if piece.sign else text


def _note(document: Document, note: Note, name: str) -> str:
    lemma = lemma_of(document, note)
    head = element("span", f"{escaped(lemma)}] ", class_="lemma urai-aid") * bool(lemma)
    return element(
        "li", head + escaped(note.text), class_=f"note{_doubt(note.by)}", id=name, dir="auto"
    )


def _doubt(by: By) -> str:
    return {By.MODEL: " suggested", By.BULK: " suggested accepted"}.get(by, "")
