"""A web page's text as a browser would show it, with its bold, italics, colours and classes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lxml import etree

from scd_core.formats import encoding
from scd_core.formats.captions import REVIEWED
from scd_core.formats.markup import restored
from scd_core.formats.transcript import GLOSSES, Builder, Opening, Section, Transcript
from scd_core.text.layers import Note, SignKind
from scd_core.text.spans import By, Span

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_PARAGRAPHS = _HEADINGS | set("p hr table tr blockquote pre article section ul ol dl".split())
_LINES = set("div li dt dd td th center header footer aside nav caption figure address".split())
_UNSEEN = {"script", "style", "template", "noscript", "svg", "rt", "rp", "select"}
_BY_TAG = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline"}
_BY_CSS = {
    "bold": re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)", re.I),
    "italic": re.compile(r"font-style\s*:\s*italic", re.I),
    "underline": re.compile(r"text-decoration\s*:\s*underline", re.I),
}
_COLOUR = re.compile(r"(?:^|;)\s*color\s*:\s*([^;]+)", re.I)
_MOST_STYLES = 30


@dataclass(slots=True)
class _Frame:
    tag: str
    builder: Builder | None
    attributes: Mapping[str, str] = field(default_factory=dict)
    classes: frozenset[str] = frozenset()
    styles: tuple[str, ...] = ()
    exact: bool = False
    old_font: str = ""
    in_document: bool = False
    opening: Opening = field(default_factory=Opening)


def read(text: str, from_tscii: bool = False) -> Transcript:
    """Loose pages never close their <font> tags, so there is no limit on their depth."""
    reader = _Reader(from_tscii)
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
    parser.feed(text.encode())
    parser.close()
    transcript = reader.main.finish()
    if transcript.sections:
        transcript.is_ours = True
        transcript.text = restored(transcript.text)
    return transcript


class _Reader:
    def __init__(self, from_tscii: bool) -> None:
        self.main = Builder(from_tscii)
        self._stack = [_Frame("", self.main)]
        self._asides: dict[str, str] = {}
        self._marks: dict[str, tuple[int, int]] = {}
        self._heading: Opening | None = None

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        parent = self._stack[-1]
        classes = frozenset(attributes.get("class", "").split())
        frame = replace(parent, tag=tag, attributes=dict(attributes), classes=classes)
        self._stack.append(frame)
        frame.in_document |= "urai-document" in classes
        if tag in _UNSEEN or "urai-aid" in classes or not parent.builder:
            frame.builder = None
            return
        is_ours = frame.in_document and tag != "span" and classes & {"title", "poem", "note"}
        frame.builder = builder = self.main.aside() if tag == "title" or is_ours else parent.builder
        frame.exact |= tag == "pre" or bool(is_ours) or (frame.in_document and "text" in classes)
        frame.styles = _styles(parent.styles, tag, attributes, classes)
        if font := attributes.get("face") or _font_in(attributes.get("style", "")):
            frame.old_font = font * encoding.is_old_font(font)
        self._break(tag, builder, frame.exact)
        if "urai-document" in classes:
            builder.add("\n")  # Even an empty document gets a place of its own.
        frame.opening = builder.open()
        if tag in _HEADINGS and builder is self.main:
            self._end_heading()
            self._heading = frame.opening
        elif tag in ("table", "hr"):
            self._end_heading()  # Loose pages leave their headings open.

    def data(self, text: str) -> None:
        frame = self._stack[-1]
        if frame.builder:
            if frame.old_font:
                encoding.refuse_old_font(frame.old_font, text)
            (frame.builder.add if frame.exact else frame.builder.flow)(text, frame.styles)

    def end(self, tag: str) -> None:
        frame = self._stack.pop()
        if "note-mark" in frame.classes:
            name, length = frame.attributes.get("href", ""), frame.attributes.get("data-on", "")
            start = self.main.length - int(length[:9]) if length.isdecimal() else self.main.length
            self._marks[name.lstrip("#")] = max(start, 0), self.main.length
        if frame.builder is self.main:
            self._finish(frame)
        elif frame.builder and frame.builder is not self._stack[-1].builder:
            self._finish_aside(frame, restored(frame.builder.text()))
        if frame.builder and tag != "br":
            self._break(tag, frame.builder, frame.exact)

    def close(self) -> None:
        self._end_heading()

    def _break(self, tag: str, builder: Builder, exact: bool) -> None:
        if tag == "br" and exact:
            builder.add("\n")
        elif tag == "br":
            builder.end_line(blank="\n" in builder.gap)
        elif tag in _PARAGRAPHS or tag in _LINES:
            builder.end_line(blank=tag in _PARAGRAPHS)

    def _end_heading(self) -> None:
        if self._heading:
            self.main.close_sign(self._heading, SignKind.HEADING)
        self._heading = None

    def _finish(self, frame: _Frame) -> None:
        classes, attributes = frame.classes, frame.attributes
        start, end = self.main.close(frame.opening)
        if frame.tag in _HEADINGS:
            self._end_heading()
        elif "urai-document" in classes:
            name, is_reviewed = restored(attributes.get("data-id", "")), REVIEWED in classes
            title, poem = self._asides.pop("title", ""), self._asides.pop("poem", None)
            self.main.transcript.sections.append(
                Section(start, end, name, title, poem, is_reviewed)
            )
        elif frame.in_document and "commentary" in classes:
            kind, remark = attributes.get("data-kind", ""), attributes.get("data-remark", "")
            shared = "shared-letter" in classes
            span = Span(start, end, by=_by(classes), shared=shared, kind=kind, remark=remark)
            self.main.add_span(span, continues="continued" in classes)
        elif frame.in_document and "sign" in classes and (kinds := classes & set(SignKind)):
            self.main.close_sign(frame.opening, SignKind(min(kinds)))

    def _finish_aside(self, frame: _Frame, text: str) -> None:
        transcript = self.main.transcript
        if frame.tag == "title":
            transcript.title = transcript.title or text
        elif "note" in frame.classes:
            here = self.main.length, self.main.length
            start, end = self._marks.get(frame.attributes.get("id", ""), here)
            transcript.notes[GLOSSES].append(Note(start, end, text, _by(frame.classes)))
        else:
            self._asides["title" if "title" in frame.classes else "poem"] = text


def _by(classes: frozenset[str]) -> By:
    return By.BULK if "accepted" in classes else By.MODEL if "suggested" in classes else By.MARKUP


def _styles(
    inherited: tuple[str, ...], tag: str, attributes: Mapping[str, str], classes: frozenset[str]
) -> tuple[str, ...]:
    css = attributes.get("style", "")
    own = [f"style:{name}" for name in sorted(classes)]
    own += [_BY_TAG[tag]] if tag in _BY_TAG else []
    own += [style for style, rule in _BY_CSS.items() if css and rule.search(css)]
    if colour := attributes.get("color") or next(iter(_COLOUR.findall(css)), None):
        own.append(f"colour:{colour.strip(' #').lower()}")
        inherited = tuple(style for style in inherited if not style.startswith("colour:"))
    return tuple(dict.fromkeys([*inherited, *own]))[-_MOST_STYLES:] if own else inherited


def _font_in(css: str) -> str:
    font = re.search(r"font-family\s*:\s*['\"]?([^;,'\"]+)", css, re.I)
    return font[1] if font else ""
