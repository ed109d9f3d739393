"""Telling what kind of file this is, and handing it to its reader."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath

from scd_core.errors import UraiError
from scd_core.formats import encoding, jsonl, table_reader, tscii
from scd_core.formats.archive import Archive
from scd_core.formats.conventions import proposing
from scd_core.formats.html import reader as html
from scd_core.formats.options import Convention, Split
from scd_core.formats.tei import reader as tei
from scd_core.formats.transcript import Builder, Transcript
from scd_core.formats.word import reader as word
from scd_core.text.document import Document
from scd_core.text.editing import Edit, apply_edits
from scd_core.text.layers import Sign
from scd_core.text.signs import find_signs

ZIP = b"PK\x03\x04"

_AS_WORD = "open it in Word or LibreOffice and save it as .docx"
_AS_TEXT = "copy its text into Word or a text file, and check that the letters are right"
_CURES = {
    **dict.fromkeys(".doc .odt .rtf .pages .wpd .wps .fodt".split(), _AS_WORD),
    **dict.fromkeys(".xls .ods .numbers .xlsb".split(), "save it as .xlsx or CSV"),
    **dict.fromkeys(".pdf .epub .djvu .ppt .pptx".split(), _AS_TEXT),
    **dict.fromkeys(".jpg .jpeg .png .tif .tiff .gif .heic".split(), "transcribe it as text first"),
    **dict.fromkeys(".rar .7z .gz .tar".split(), "unpack it, or make a .zip of it"),
    ".urai": 'it is a whole project: open it with "urai FILE", or restore it in the app',
}
_SIGNATURES = {
    b"%PDF-": ".pdf",
    b"{\\rtf": ".rtf",
    b"\xd0\xcf\x11\xe0": ".doc",
    b"SQLite f": ".urai",
}
_PROLOG = r"\s*+(?:(?:<\?.*?\?>|<!--.*?-->)\s*+)*+"
_LOOKS_LIKE = {
    ".html": re.compile(rf"{_PROLOG}<(?:!DOCTYPE\s+html|html)\b", re.I | re.S),
    ".xml": re.compile(rf"{_PROLOG}<(?:!DOCTYPE\s+)?(?:TEI|teiCorpus)\b", re.S),
    ".jsonl": re.compile(r'\s*+\[?\s*+\{\s*+"[^"\n]*+"\s*+:'),
}
_SAME_AS = {".htm": ".html", ".xhtml": ".html", ".tei": ".xml", ".json": ".jsonl", ".tsv": ".csv"}


@dataclass
class ParsedFile:
    """A file as read, before the editor has said how it is marked and divided."""

    name: str
    data: bytes
    transcript: Transcript = field(default_factory=Transcript)
    records: list[Document] = field(default_factory=list)
    """The documents of JSON Lines, which has no transcript."""
    notices: list[str] = field(default_factory=list)
    can_take_marks: bool = False
    """Commentary can be written back into this very file."""

    @property
    def stem(self) -> str:
        return self.name.removesuffix(PurePosixPath(self.name).suffix)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def signs(self) -> tuple[Sign, ...]:
        return find_signs(self.transcript.text, self.transcript.signs)

    @cached_property
    def conventions(self) -> list[proposing.Proposal]:
        return proposing.conventions(self.transcript, self.signs)

    @cached_property
    def splits(self) -> dict[Split, int]:
        return proposing.splits(self.transcript, self.signs)

    def study(self) -> None:
        """Work out its conventions and splits now, which on a long text takes seconds."""
        _ = self.conventions, self.splits

    @property
    def likely_convention(self) -> Convention | None:
        return next((found.convention for found in self.conventions if found.is_likely), None)

    @property
    def likely_split(self) -> Split | None:
        """Blank lines and lines are offered but not proposed: they also part stanzas."""
        return next((way for way in self.splits if way not in (Split.BLANK_LINE, Split.LINE)), None)


def parse(name: str, data: bytes, encoded_in: str | None = None) -> ParsedFile:
    parsed, suffix = ParsedFile(name, data), PurePosixPath(name).suffix.lower()
    _refuse_unreadable(name, suffix, data)
    if data.startswith(ZIP):
        is_workbook = "xl/workbook.xml" in Archive(data).names
        read = table_reader.read_xlsx if is_workbook else word.read
        return _transcribed(parsed, lambda old: read(data, old), encoded_in, not is_workbook)
    text = encoding.decode(data, encoded_in).lstrip("\ufeff")
    kinds = (kind for kind, pattern in _LOOKS_LIKE.items() if pattern.match(text, 0, 20_000))
    kind = next(kinds, _SAME_AS.get(suffix, suffix))
    if kind == ".jsonl":
        parsed.records = jsonl.read(text, parsed.stem, parsed.notices.append)
        if encoding.needs_converting(" ".join(d.text for d in parsed.records), encoded_in):
            parsed.records = list(map(_from_tscii, parsed.records))
        return parsed
    readers = {".xml": tei.read, ".html": html.read, ".csv": table_reader.read_csv}
    read_text = readers.get(kind, _read_plain)
    return _transcribed(parsed, lambda old: read_text(text, old), encoded_in, kind == ".xml")


def is_collection(name: str, data: bytes) -> bool:
    """A zip of files, rather than a format that is zipped."""
    if not data.startswith(ZIP) or PurePosixPath(name).suffix.lower() in (
        *_CURES,
        ".docx",
        ".xlsx",
    ):
        return False
    return "[Content_Types].xml" not in Archive(data).names


def _refuse_unreadable(name: str, suffix: str, data: bytes) -> None:
    is_office = suffix in (".docx", ".xlsx")
    if PurePosixPath(name).name.startswith("~$") or (is_office and len(data) in (162, 165)):
        raise UraiError(
            "is the lock file that Word or Excel keeps beside an open document, and holds no text; "
            "choose the document itself"
        )
    if not data:
        raise UraiError("is empty")
    signed = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)
    if is_office and signed == ".doc":
        raise UraiError(f"has a password or is in an older format; save it as {suffix} without one")
    if (kind := suffix if suffix in _CURES else signed) is not None:
        raise UraiError(f"Urai does not read {kind} files; {_CURES[kind]}")
    if suffix in (".docx", ".xlsx", ".zip") and not data.startswith(ZIP):
        raise UraiError(f"is damaged, or not really a {suffix} file; save or copy it again")


def _transcribed(
    parsed: ParsedFile, read: Callable[[bool], Transcript], encoded_in: str | None, is_rich: bool
) -> ParsedFile:
    """Only its text shows that a file is in TSCII. It is then read again, converting."""
    transcript = read(False)
    is_old = encoding.needs_converting(transcript.text, encoded_in)
    if is_old:
        transcript = read(True)
        parsed.notices.append("converted from TSCII")
    return replace(parsed, transcript=transcript, can_take_marks=is_rich and not is_old)


def _read_plain(text: str, from_tscii: bool = False) -> Transcript:
    builder = Builder(from_tscii)
    builder.add(text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a"))
    return builder.finish()


def _from_tscii(document: Document) -> Document:
    found = re.finditer(r"[^ \n]+", document.text)
    converted = apply_edits(document, (Edit(*m.span(), tscii.to_unicode(m[0])) for m in found))
    base = document.base and tscii.to_unicode(document.base)
    return replace(converted, title=tscii.to_unicode(document.title), base=base)
