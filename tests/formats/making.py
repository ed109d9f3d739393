"""Small files and documents for the tests."""

import io
import re
import zipfile
from dataclasses import replace
from itertools import pairwise

from hypothesis import strategies as st

from scd_core.errors import UraiError
from scd_core.formats import Options, reading
from scd_core.formats.archive import zipped
from scd_core.formats.glosses import joined
from scd_core.formats.word import parts
from scd_core.text.cuts import Cuts
from scd_core.text.document import Document
from scd_core.text.layers import Note
from scd_core.text.letters import snap_to_letters
from scd_core.text.signs import find_signs
from scd_core.text.spans import By, Span, Voice

WORDS = [
    *"அகர முதல மொழி க\u0bc6\u0bbeடி tamiḻ k\u0332 אחת 學而 \U00011fc0 \U00011315 👩‍👩‍👧".split(),
    *"[12b] [...] (a) <ta> & &amp; ]]> =1+1 -um ' \" \\ * ; . - \x0c \x01 \u2028 \xa0".split(" "),
    *[" ", " ", " ", "  ", "\n", "\n\n", "\r\n", "\t", "த-\nல"],
]
texts = st.lists(st.sampled_from(WORDS), max_size=14).map("".join)


@st.composite
def layers(draw, text, deciders):
    edges = draw(st.sets(st.integers(0, len(text)), max_size=7))
    edges = sorted({0, len(text), *(snap_to_letters(text, e, e)[0] for e in edges)})
    return tuple(
        Span(start, end, draw(st.sampled_from(Voice)), draw(st.sampled_from(deciders)))
        for start, end in pairwise(edges)
    )


@st.composite
def documents(draw, name="one"):
    text = draw(texts)
    suggestions = draw(st.just(()) | layers(text, [By.MODEL]))
    decisions = draw(layers(text, [By.EDITOR, By.MARKUP, By.BULK]))
    if draw(st.booleans()):
        decisions = tuple(span for span in decisions if draw(st.booleans()))
    spots = st.sampled_from(sorted({0, *(span.end for span in decisions)}))
    notes = st.builds(lambda end: Note(0, end, "a <note> & more"), spots)
    return Document(
        name,
        text,
        title=draw(st.sampled_from(["", '[ka] *kaṇ* <ta> "x"'])),
        base=draw(st.none() | texts.filter(bool)),
        decisions=decisions,
        suggestions=tuple(span._replace(probability=0.75) for span in suggestions),
        signs=find_signs(text),
        notes=tuple(draw(st.lists(notes, max_size=1))),
        sentences=Cuts.decided(draw(st.sets(spots, max_size=2)), len(text)),
    )


corpora = st.tuples(documents("a&1"), documents("ஆ 2")).map(list)


def marked(pattern, name="one", by=By.MARKUP, **fields):
    """The document "a b c" with b as commentary for "a ‹b› c"."""
    text, ranges = "", []
    for number, part in enumerate(re.split("[‹›]", pattern)):
        ranges += [(len(text), len(text) + len(part))] * (number % 2)
        text += part
    return replace(Document(name, text, signs=find_signs(text)).labelled(ranges, by), **fields)


def suggested(pattern, name="one"):
    document = marked(pattern, name, By.MODEL)
    guesses = tuple(span._replace(probability=0.8) for span in document.decisions)
    return replace(document, decisions=(), suggestions=guesses)


def shown(document):
    """The reverse of `marked`."""
    text = document.text
    for span in reversed(joined(document.commentary())):
        text = f"{text[: span.start]}‹{text[span.start : span.end]}›{text[span.end :]}"
    return text


def reading_of(name, content, **options):
    batch = reading.Batch(options.get("encoding"))
    batch.add(name, content.encode() if isinstance(content, str) else content)
    return reading.read(batch, Options(**options))


def read(name, content, **options):
    result = reading_of(name, content, **options)
    if result.errors:
        raise UraiError(result.errors[0])
    return result.documents


def tei(body, header="<fileDesc><titleStmt><title>Work</title></titleStmt></fileDesc>"):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader>'
        f"<text><body>{body}</body></text></TEI>"
    )


def r(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def docx(*paragraphs, footnotes=()):
    return parts.word_file([f"<w:p>{runs}</w:p>" for runs in paragraphs], list(map(r, footnotes)))


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def changed(data, old, new):
    """A file as someone has edited it in another program."""
    old, new = old.encode(), new.encode()
    if not data.startswith(b"PK"):
        assert old in data
        return data.replace(old, new)
    files = unzipped(data)
    return zipped(
        files
        | {"word/document.xml": changed(files["word/document.xml"], old.decode(), new.decode())}
    )
