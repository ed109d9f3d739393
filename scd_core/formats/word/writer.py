"""A Word file with the commentary in a character style, and the notes as footnotes."""

from collections.abc import Iterator, Sequence

from scd_core.formats.annotating import lemma_of
from scd_core.formats.captions import caution, poem_to_show, repeats_title, status
from scd_core.formats.glosses import goes_on
from scd_core.formats.pieces import Piece, pieces
from scd_core.formats.word import vocabulary as ours
from scd_core.formats.word.parts import (
    SUBHEADING,
    footnote_mark,
    is_right_to_left,
    paragraph,
    run,
    run_properties,
    word_file,
)
from scd_core.text.document import Document
from scd_core.text.layers import Note, SignKind
from scd_core.text.spans import Span, Voice

_COMMA = run(",", ours.FOOTNOTE_MARK)


def write(documents: Sequence[Document], title: str) -> bytes:
    writer = _Writer()
    paragraphs = [paragraph([run(title)], ours.TITLE)]
    if notice := caution(documents):
        paragraphs.append(paragraph([run(f"{notice} Suggestions are underlined.")], ours.NOTICE))
    for document in documents:
        paragraphs += [*_front(document), *writer.lines(document)]
    return word_file(paragraphs, writer.footnotes)


def _front(document: Document) -> Iterator[str]:
    is_hidden = repeats_title(document)
    title = run(document.title, formatting="<w:vanish/>" * is_hidden)
    gap = run("   " * (bool(document.title) and not is_hidden), ours.STATUS)
    record = run(document.id, ours.ID) + run(f" · {status(document)}", ours.STATUS)
    yield paragraph([title, gap, record], ours.DOCUMENT)
    if (poem := poem_to_show(document)) is not None:
        yield paragraph([run(poem)], ours.POEM, leftwards=is_right_to_left(poem))


class _Writer:
    def __init__(self) -> None:
        self.footnotes: list[str] = []
        self._bookmarks = 0

    def lines(self, document: Document) -> Iterator[str]:
        """A paragraph for each line. A span that goes on takes in the paragraph mark."""
        runs: list[str] = []
        leftwards, is_heading = is_right_to_left(document.text), False
        before = Span(0, 0, Voice.BASE)
        for piece in pieces(document):
            style = ours.style_of(piece.span) if piece.is_commentary else ""
            is_another = before.voice and before != piece.span and not goes_on(before, piece.span)
            if style and (is_another or (piece.span.shared and piece.start == piece.span.start)):
                runs.append(self._bookmark(piece.span.shared))
            before = piece.span
            ending = run_properties(style, _colour(piece))
            for number, line in enumerate(piece.text.split("\n")):
                if number:
                    yield paragraph(runs, SUBHEADING * is_heading, ending, leftwards)
                    runs, is_heading = [], False
                if line:
                    is_heading = (is_heading or not runs) and _is_heading(piece)
                    runs.append(run(line, style, _colour(piece)))
            runs += [_COMMA.join(self._footnote(document, note) for note in piece.notes)] * bool(
                piece.notes
            )
        yield paragraph(runs, SUBHEADING * is_heading, leftwards=leftwards)

    def _bookmark(self, shared: bool) -> str:
        self._bookmarks += 1
        name, number = ours.SHARED_LETTER if shared else ours.NEW_SPAN, self._bookmarks
        start = f'<w:bookmarkStart w:id="{number}" w:name="{name}{number}"/>'
        return f'{start}<w:bookmarkEnd w:id="{number}"/>'

    def _footnote(self, document: Document, note: Note) -> str:
        lemma = lemma_of(document, note)
        text = run(note.text, "" if note.by.has_read_it else ours.SUGGESTION)
        self.footnotes.append(run(lemma and f"{lemma}] ", ours.LEMMA) + text)
        return footnote_mark(len(self.footnotes))


def _is_heading(piece: Piece) -> bool:
    return piece.sign is not None and piece.sign.kind is SignKind.HEADING


def _colour(piece: Piece) -> str:
    if not piece.sign:
        return ""
    bold = "<w:b/><w:bCs/>" * (piece.sign.kind is SignKind.POEM)
    return f'{bold}<w:color w:val="{ours.SIGN_COLOURS.get(piece.sign.kind, ours.OTHER_SIGNS)}"/>'
