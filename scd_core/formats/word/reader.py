"""The text of a Word file with its tracked changes accepted, and its formatting and notes."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from scd_core.formats import encoding
from scd_core.formats.captions import REVIEWED
from scd_core.formats.markup import restored
from scd_core.formats.transcript import GLOSSES, Builder, Section, Transcript
from scd_core.formats.word import vocabulary as ours
from scd_core.formats.word.package import (
    Element,
    Lists,
    Package,
    Style,
    W,
    look_of,
    styles_of,
    value_of,
)
from scd_core.text.layers import Note, Sign, SignKind
from scd_core.text.spans import By, Span

CHARACTERS = {f"{W}tab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "\u2011"}
_NOTES = {f"{W}{kind}Reference": f"{kind}s" for kind in ("footnote", "endnote", "comment")}
_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_UNREAD = {
    f"{W}del": "tracked deletions",
    f"{W}moveFrom": "tracked deletions",
    f"{W}drawing": "pictures and text boxes",
    f"{W}pict": "pictures and text boxes",
    f"{W}object": "pictures and text boxes",
    _ALTERNATIVES: "pictures and text boxes",
    "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath": "equations",
    f"{W}sym": "characters in a symbol font",
    f"{W}altChunk": "embedded files",
    f"{W}ruby": "words with ruby text",
}
_PLACES = {f"{W}r", f"{W}bookmarkStart", f"{W}commentRangeStart", f"{W}commentRangeEnd"}
_SIGN_KINDS = {colour: kind for kind, colour in ours.SIGN_COLOURS.items()}


class Slot(NamedTuple):
    """A range of the text, and the text, tab, break or paragraph end that gave it."""

    start: int
    end: int
    element: Element


class _Look(NamedTuple):
    styles: tuple[str, ...]
    character_style: str
    by: By | None
    """Who marked it, if it is in one of our styles for commentary."""
    sign: SignKind | None
    old_font: str


def read(data: bytes, from_tscii: bool = False) -> Transcript:
    return Reader(Package(data), from_tscii).read()


class Reader:
    def __init__(self, package: Package, from_tscii: bool = False) -> None:
        self.slots: list[Slot] = []
        self._package, self._styles, self._lists = package, styles_of(package), Lists(package)
        self._builder = Builder(from_tscii)
        self._transcript = self._builder.transcript
        self._look = cache(self._resolve)
        self._notes = {
            kind: {note.get(f"{W}id"): note for note in package.part(kind)}
            for kind in _NOTES.values()
        }
        self._commented: dict[str | None, list[int]] = {}
        self._bookmark = (-1, "")

    def read(self) -> Transcript:
        for paragraph in self._inside(self._package.document, {f"{W}p"}):
            self._paragraph(paragraph)
        for name in self._package.archive.names:
            if name.startswith(("word/header", "word/footer")):
                self._transcript.left_out["page headers and footers"] += 1
        transcript = self._builder.finish()
        if transcript.sections:
            transcript.is_ours = True
            transcript.text = restored(transcript.text)
            last = Section(len(transcript.text), 0)
            transcript.sections = [
                section._replace(end=max(following.start - 1, section.start))
                for section, following in pairwise([*transcript.sections, last])
            ]
        return transcript

    def _inside(self, parent: Element, wanted: set[str]) -> Iterator[Element]:
        """Through tables, links, content controls and tracked insertions."""
        for child in parent:
            if child.tag in wanted:
                yield child
            elif child.tag in _UNREAD:
                self._transcript.left_out[_UNREAD[child.tag]] += 1
            elif child.tag != f"{W}pPr":
                yield from self._inside(child, wanted)

    def _paragraph(self, paragraph: Element) -> None:
        properties = paragraph.find(f"{W}pPr")
        key = value_of(properties, "pStyle") or ""
        style, sections = self._styles.get(key, Style()), self._transcript.sections
        if style.name == ours.DOCUMENT:
            texts = self._texts(paragraph)
            is_reviewed = texts.get(ours.STATUS, "").strip(" ·") == REVIEWED
            name, title = texts.get(ours.ID, ""), texts.get("", "")
            sections.append(Section(self._builder.length, 0, name, title, None, is_reviewed))
        elif style.name == ours.POEM and sections:
            lines = [sections[-1].base, self._texts(paragraph).get("", "")]
            sections[-1] = sections[-1]._replace(base="\n".join(x for x in lines if x is not None))
        elif style.name not in (ours.TITLE, ours.NOTICE):
            opening = self._builder.open()
            if (number := self._lists.next_number(properties, style)) is not None:
                self._builder.add(f"{number}. ")
            self._line(paragraph, key)
            if style.is_heading:
                self._builder.close_sign(opening, SignKind.HEADING)
            ending = None if properties is None else properties.find(f"{W}rPr")
            if value_of(ending, "del") is None:
                self._add("\n", paragraph, self._look_of(key, ending))

    def _line(self, paragraph: Element, key: str) -> None:
        for child in self._inside(paragraph, _PLACES):
            if child.tag == f"{W}r":
                self._run(child, key)
            elif child.tag != f"{W}bookmarkStart":
                self._commented.setdefault(child.get(f"{W}id"), []).append(self._builder.length)
            elif (name := child.get(f"{W}name", "")).startswith(
                (ours.NEW_SPAN, ours.SHARED_LETTER)
            ):
                self._bookmark = self._builder.length, name

    def _run(self, run: Element, paragraph_style: str) -> None:
        look = self._look_of(paragraph_style, run.find(f"{W}rPr"))
        for child in run:
            text = _text_of(child)
            if text == "," and look.character_style == ours.FOOTNOTE_MARK:
                continue  # It parts two footnote numbers.
            if text:
                if look.old_font:
                    encoding.refuse_old_font(look.old_font, text)
                self._add(text, child, look)
            elif kind := _NOTES.get(child.tag):
                self._note(kind, child.get(f"{W}id"))
            elif child.tag in _UNREAD:
                self._transcript.left_out[_UNREAD[child.tag]] += 1

    def _add(self, text: str, element: Element, look: _Look) -> None:
        start = self._builder.length
        self._builder.add(text, look.styles)
        end, spans, signs = self._builder.length, self._transcript.spans, self._transcript.signs
        self.slots.append(Slot(start, end, element))
        if look.by:
            bookmark = self._bookmark[1] if self._bookmark[0] == start else ""
            continues = bool(spans) and spans[-1].end == start and not bookmark
            span = Span(start, end, by=look.by, shared=bookmark.startswith(ours.SHARED_LETTER))
            self._builder.add_span(span, continues)
        if look.sign and start < end:
            continues = bool(signs) and signs[-1][1:3] == (start, look.sign)
            signs.append(Sign(signs.pop().start if continues else start, end, look.sign))

    def _note(self, kind: str, name: str | None) -> None:
        if (note := self._notes[kind].get(name)) is None:
            return
        lines = [self._texts(paragraph) for paragraph in self._inside(note, {f"{W}p"})]
        text = "\n".join(line.get(ours.SUGGESTION, "") + line.get("", "") for line in lines).strip()
        is_suggested = any(ours.SUGGESTION in line for line in lines)
        edges = self._commented.get(name, []) if kind == "comments" else []
        start, end = (edges[0], edges[-1]) if edges else (self._builder.length,) * 2
        kind = GLOSSES if self._transcript.sections and kind == "footnotes" else kind
        if text:
            note_by = By.MODEL if is_suggested else By.MARKUP
            self._transcript.notes[kind].append(Note(start, end, text, note_by))

    def _texts(self, paragraph: Element) -> dict[str, str]:
        """A paragraph's text in each of our character styles, and under "" the rest."""
        builders: dict[str, Builder] = {}
        for run in self._inside(paragraph, {f"{W}r"}):
            name = self._look_of("", run.find(f"{W}rPr")).character_style
            name = name if name in (ours.ID, ours.STATUS, ours.LEMMA, ours.SUGGESTION) else ""
            builders.setdefault(name, self._builder.aside()).add("".join(map(_text_of, run)))
        return {name: restored(builder.text()) for name, builder in builders.items()}

    def _look_of(self, paragraph_style: str, properties: Element | None) -> _Look:
        return self._look(paragraph_style, tuple(look_of(properties).items()))

    def _resolve(self, paragraph_style: str, direct: tuple[tuple[str, str | None], ...]) -> _Look:
        paragraph = self._styles.get(paragraph_style, Style())
        key = dict(direct).get("style")
        character = self._styles.get(key, Style()) if key else Style()
        look = {**paragraph.look, **character.look, **dict(direct)}
        font = look.pop("font", None) or ""
        look.pop("style", None)
        styles = [f"style:{style.name}" for style in (paragraph, character) if style.name]
        styles += [f"{k}:{v}" if v else k for k, v in look.items() if v is not None]
        by = next((by for n, by in ours.DECIDERS.items() if character.name.startswith(n)), None)
        sign = _SIGN_KINDS.get(look.get("colour") or "")
        old_font = font * encoding.is_old_font(font)
        return _Look(tuple(dict.fromkeys(styles)), character.name, by, sign, old_font)


def _text_of(element: Element) -> str:
    return element.text or "" if element.tag == f"{W}t" else CHARACTERS.get(element.tag, "")
