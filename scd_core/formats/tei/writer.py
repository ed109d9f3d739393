"""TEI P5. Each gloss points to its lemma, and says who decided it and how sure the model was."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from scd_core import __version__
from scd_core.formats.captions import caution, poem_to_show, status
from scd_core.formats.glosses import glosses
from scd_core.formats.markup import element, escaped
from scd_core.formats.pieces import Piece, pieces
from scd_core.formats.tei import vocabulary as tei
from scd_core.text.document import Document
from scd_core.text.layers import Note, SignKind
from scd_core.text.signs import label_of
from scd_core.text.spans import By, Range

_AGENTS = {
    By.EDITOR: ("decided in review", "The editor"),
    By.MARKUP: ("marked in the source file", "The source's editor"),
    By.BULK: ("suggested by a model and accepted unread", "Urai"),
    By.MODEL: ("suggested by a model and not reviewed", "Urai"),
}


def write(documents: Sequence[Document], title: str) -> bytes:
    divisions = [_Division(document, f"d{n}").markup() for n, document in enumerate(documents, 1)]
    return tei_file(title, "\n".join(divisions) or "<p/>", caution(documents))


def tei_file(title: str, body: str, notice: str = "") -> bytes:
    """A whole file around the markup `body`."""
    agents = "\n".join(
        element("respStmt", element("resp", deed) + element("name", name), xml_id=by.value)
        for by, (deed, name) in _AGENTS.items()
    )
    notes = element("notesStmt", element("note", escaped(notice), type="status")) * bool(notice)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="{tei.NAMESPACE}">
<teiHeader>
<fileDesc>
<titleStmt>
<title>{escaped(title)}</title>
{agents}
</titleStmt>
<publicationStmt><p>Unpublished.</p></publicationStmt>{notes}
<sourceDesc><p>Exported from Urai {__version__}.</p></sourceDesc>
</fileDesc>
</teiHeader>
<text>
<body>
{body}
</body>
</text>
</TEI>
""".encode()


class _Division:
    """Sentences hold segments, and segments hold signs. What would overlap is written in parts."""

    def __init__(self, document: Document, name: str) -> None:
        self._document, self._name = document, name
        found = glosses(document)
        self._lemmata = {gloss.span.start: gloss.lemma for gloss in found}
        targets = [*self._lemmata.values(), *(note[:2] for note in document.notes)]
        edges = {edge for target in targets for edge in target}
        self._sentences = {0, *document.sentences.starts()}
        voices = {span.start for span in document.voices()}
        self._starts = sorted((edges | voices | self._sentences) - {len(document.text)})
        self._wanted = {start for target in targets for start in self._segments(target)}

    def markup(self) -> str:
        document, poem = self._document, poem_to_show(self._document)
        parts = [element("head", escaped(document.title), xml_space="preserve")] * bool(
            document.title
        )
        if poem is not None:
            parts.append(element("epigraph", element("ab", _lines(poem), xml_space="preserve")))
        parts.append(element("ab", "".join(self._content()), xml_space="preserve"))
        content = "\n".join(["", *parts, ""])
        names = {"n": document.id, "xml_id": self._name}
        return element("div", content, type="document", subtype=status(document), **names)

    def _content(self) -> Iterator[str]:
        starts, segment, sentence = set(self._starts), [], []
        for piece in pieces(self._document, starts):
            segment.append(piece)
            if piece.end in starts or piece.end == len(self._document.text):
                sentence.append(self._segment(segment))
                segment = []
                if piece.end and piece.end in self._sentences:
                    yield self._sentence(sentence)
                    sentence = []
        yield self._sentence(sentence)

    def _sentence(self, segments: list[str]) -> str:
        content = "".join(segments)
        return element("s", content) if self._document.sentences and content else content

    def _segment(self, segment: list[Piece]) -> str:
        start, end, span = segment[0].start, segment[-1].end, segment[0].span
        content = "".join(map(_signed, segment))
        name = f"{self._name}.{start}" if start in self._wanted and start < end else None
        if segment[0].is_commentary:
            is_first, is_last = start == span.start, end == span.end
            if is_last and span.remark:
                content += element("note", escaped(span.remark), type="remark")
            lemma = self._pointers(self._lemmata.get(start, (0, 0)))
            marks = tei.marks(span) | {"part": tei.part(is_first, is_last)}
            content = element("seg", content, xml_id=name, corresp=lemma, **marks)
        elif name:
            judge = f"#{span.by}" if span.by is not By.MODEL or self._document.suggestions else None
            content = element(
                "seg", content, type="base", xml_id=name, resp=judge, cert=span.probability
            )
        return content + "".join(map(self._note, segment[-1].notes))

    def _note(self, note: Note) -> str:
        attributes = {"resp": f"#{note.by}", "cert": note.probability}
        return element(
            "note", _lines(note.text), type="gloss", target=self._pointers(note[:2]), **attributes
        )

    def _pointers(self, target: Range) -> str:
        return " ".join(f"#{self._name}.{start}" for start in self._segments(target))

    def _segments(self, target: Range) -> list[int]:
        return self._starts[
            bisect_left(self._starts, target[0]) : bisect_left(self._starts, target[1])
        ]


def _signed(piece: Piece) -> str:
    if not (sign := piece.sign):
        return _lines(piece.text)
    is_page = sign.kind in (SignKind.FOLIO, SignKind.PAGE) and piece.start == sign.start
    joins = {"break_": "no"} if sign.inside_word else {}
    page = element("pb", n=label_of(piece.text), **joins) * is_page
    lines = _lines(piece.text, '<lb break="no"/>' if sign.inside_word else "<lb/>")
    return page + element("metamark", lines, function=sign.kind.value)


def _lines(text: str, beginning: str = "<lb/>") -> str:
    return escaped(text).replace("\n", "\n" + beginning)
