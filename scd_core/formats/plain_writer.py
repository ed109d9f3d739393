"""Plain text: the voices apart, together with brackets, or as a poem with numbered glosses."""

from collections.abc import Callable, Sequence

from scd_core.formats.annotating import lemma_of
from scd_core.formats.captions import repeats_title
from scd_core.formats.glosses import gloss_text, glosses, joined
from scd_core.formats.pieces import pieces
from scd_core.text.document import Document
from scd_core.text.layers import SignKind


def write(documents: Sequence[Document], text_of: Callable[[Document], str], titles: bool) -> bytes:
    """A blank line parts the documents."""
    parts = []
    for document in documents:
        text = text_of(document).strip("\r\n")
        is_titled = repeats_title(document) and text.startswith(
            document.text[: document.signs[0].end]
        )
        if titles and not is_titled:
            text = f"{document.title or document.id}\n{text}".rstrip("\n")
        parts += [text + "\n"] * bool(text)
    return "\n".join(parts).encode()


def commentary(document: Document) -> str:
    """A gloss on each line, and then the notes."""
    lines = [gloss_text(document, gloss) for gloss in glosses(document)]
    return "\n".join(filter(None, [*lines, *(note.text for note in document.notes)]))


def bracketed(document: Document, pair: tuple[str, str]) -> str:
    """The source's own brackets give way to these."""
    spans, parts = joined(document.commentary()), []
    starts, ends = {span.start for span in spans}, {span.end for span in spans}
    for piece in pieces(document):
        opens, closes = piece.text != "" and piece.start in starts, piece.end in ends
        is_old_mark = piece.sign and piece.sign.kind is SignKind.MARK
        parts += [pair[0] * opens, "" if is_old_mark else piece.text, pair[1] * closes]
    return "".join(parts)


def with_numbered_notes(poem: Document) -> str:
    lines, notes = [], list[str]()
    for piece in pieces(poem):
        lines.append(piece.text)
        for note in piece.notes:
            number, lemma = len(notes) + 1, lemma_of(poem, note)
            lines.append(f"[{number}]")
            remark = "" if note.by.has_read_it else " (suggested)"
            notes.append(f"[{number}] {lemma}{': ' * bool(lemma)}{note.text}{remark}")
    return "\n".join(["".join(lines), *notes])
