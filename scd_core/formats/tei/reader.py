"""The reading text of a TEI file. Expat fetches nothing, and tells at which byte each word is."""

import html.entities
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat

from scd_core.errors import UraiError
from scd_core.formats import limits
from scd_core.formats.captions import REVIEWED, UNREVIEWED
from scd_core.formats.markup import restored
from scd_core.formats.tei import vocabulary as tei
from scd_core.formats.transcript import GLOSSES, Builder, Division, Opening, Section, Transcript
from scd_core.text.layers import Note, SignKind
from scd_core.text.spans import Range


@dataclass(slots=True)
class Frame:
    """An open element."""

    name: str
    attributes: dict[str, str]
    builder: Builder | None
    """Where its text goes; None if nowhere."""
    styles: tuple[str, ...] = ()
    exact: bool = False
    opening: Opening = field(default_factory=Opening)
    has_reading: bool = False
    """One of the alternatives inside it has been taken."""
    asides: dict[str, str] = field(default_factory=dict)
    """The title and poem of a document, or the remark on a span."""
    depth: int = 0
    number: str = ""

    @property
    def is_document(self) -> bool:
        return self.name == "div" and self.attributes.get("subtype") in (REVIEWED, UNREVIEWED)


def read(text: str, from_tscii: bool = False) -> Transcript:
    return Reader(from_tscii).read(text.encode())


class Reader:
    def __init__(self, from_tscii: bool = False) -> None:
        self.main = Builder(from_tscii)
        self.stack = [Frame("", {}, None)]
        self.parser = expat.ParserCreate("utf-8")
        self._ranges: dict[str, Range] = {}
        self._divisions: list[tuple[Opening, int, str]] = []
        self.transcript = self.main.transcript
        self._after: list[Callable[[], None]] = []
        self._inside_word = False

    def read(self, data: bytes) -> Transcript:
        parser = self.parser
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = self.data
        parser.SkippedEntityHandler = self._unknown_entity
        parser.ExternalEntityRefHandler = self._external_entity
        try:
            parser.Parse(data, True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise UraiError(f"line {error.lineno}: not well-formed XML ({cause})") from None
        for step in self._after:
            step()
        transcript = self.main.finish()
        transcript.divisions = [
            Division(opening.start, depth, number)
            for opening, depth, number in self._divisions
            if opening.start is not None
        ]
        if self.transcript.is_ours:
            transcript.text = restored(transcript.text)
        return transcript

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name, parent = tag.rpartition(":")[2], self.stack[-1]
        limits.check_nesting(len(self.stack))
        if len(self.stack) == 1 and name not in tei.ROOTS:
            raise UraiError(f"is XML but not TEI: its root element is {name}")
        frame = Frame(name, attributes, self._destination(name, attributes, parent))
        frame.depth, frame.number = parent.depth, parent.number
        frame.exact = attributes.get("xml:space", "preserve" * parent.exact) == "preserve"
        self.stack.append(frame)
        if builder := frame.builder:
            frame.styles = tuple(dict.fromkeys([*parent.styles, *tei.styles(name, attributes)]))
            if name in tei.BLOCKS:
                builder.end_line(blank=name in tei.DIVISIONS or name == "lg")
            if frame.is_document:
                builder.add("\n")  # Even an empty document gets a place of its own.
            frame.opening = builder.open()
            self._begin(frame, builder)

    def data(self, text: str) -> None:
        frame = self.stack[-1]
        if not (builder := frame.builder):
            return
        if frame.exact:
            builder.add(text, frame.styles)
        elif text == "\n" and not builder.gap and builder.ends_with(("-",)):
            builder.end_line()  # The word may be broken here, which a space would hide.
        elif text := text.lstrip(" \t\n") if self._inside_word else text:
            self._inside_word = False
            builder.flow(text, frame.styles)

    def end(self, tag: str) -> None:
        frame = self.stack.pop()
        if not (builder := frame.builder):
            return
        if builder is self.main:
            self._finish(frame)
        elif builder is not self.stack[-1].builder:
            self._finish_aside(frame, restored(builder.text()))
        if frame.name in tei.BLOCKS:
            builder.end_line(blank=frame.name in tei.DIVISIONS or frame.name == "lg")

    def _destination(self, name: str, attributes: dict[str, str], parent: Frame) -> Builder | None:
        left_out = self.main.transcript.left_out
        if parent.builder is None:
            if parent.name in tei.ROOTS and name in tei.BESIDE_THE_TEXT:
                left_out[f"{name} elements beside the text"] += 1
            if name == "title" and parent.name == "titleStmt":
                return self.main.aside()
            return self.main if name == "text" and parent.name in tei.ROOTS else None
        if reason := tei.reason_to_skip(name, parent.name, parent.has_reading):
            left_out[reason] += 1
            return None
        if name != "note":
            parent.has_reading = True
        is_aside = name in ("head", "epigraph") and parent.is_document
        if is_aside or (name == "note" and not tei.is_inline(attributes)):
            return self.main.aside()
        return parent.builder

    def _begin(self, frame: Frame, builder: Builder) -> None:
        if frame.name in tei.DIVISIONS:
            frame.depth += 1
            frame.number = ".".join(filter(None, [frame.number, frame.attributes.get("n")]))
            self._divisions.append((frame.opening, frame.depth, frame.number))
            self.transcript.is_ours |= frame.is_document
        elif frame.name in tei.MILESTONES and not (self.transcript.is_ours and frame.name == "pb"):
            self._milestone(frame, builder)
        elif frame.name in ("gap", "space"):
            builder.add_sign("[…]", SignKind.LACUNA, frame.styles[:-1])

    def _milestone(self, frame: Frame, builder: Builder) -> None:
        if frame.attributes.get("break") == "no":
            builder.gap, self._inside_word = "", True
            if frame.name == "lb" and not builder.ends_with(("\n",)):
                builder.add_sign("\n", SignKind.BREAK, self.stack[-2].styles)
        elif frame.name == "lb" and frame.exact:
            builder.add("" if builder.ends_with(("\n",)) else "\n", self.stack[-2].styles)
        elif frame.name == "lb":
            builder.end_line()
        if number := frame.attributes.get("n"):
            builder.add_sign(
                *tei.numbered(frame.name, number, frame.attributes), self.stack[-2].styles
            )

    def _finish(self, frame: Frame) -> None:
        attributes, transcript = frame.attributes, self.main.transcript
        start, end = self.main.close(frame.opening)
        if name := attributes.get("xml:id", attributes.get("id")):
            self._ranges[name] = start, end
        if kind := tei.sign_kind(frame.name, attributes):
            self.main.close_sign(frame.opening, kind)
        elif frame.name == "s":
            transcript.sentences.append((start, end))
        elif tei.is_commentary(frame.name, attributes):
            span = tei.span(start, end, attributes)._replace(remark=frame.asides.get("remark", ""))
            self.main.add_span(span, continues=attributes.get("part") in ("M", "F"))
        elif frame.is_document:
            name, is_reviewed = restored(attributes.get("n", "")), attributes["subtype"] == REVIEWED
            title, poem = frame.asides.get("head", ""), frame.asides.get("epigraph")
            transcript.sections.append(Section(start, end, name, title, poem, is_reviewed))

    def _finish_aside(self, frame: Frame, text: str) -> None:
        parent, attributes, transcript = self.stack[-1], frame.attributes, self.main.transcript
        if frame.name == "title":
            transcript.title = transcript.title or text
        elif frame.name != "note" or (
            self.transcript.is_ours and attributes.get("type") == "remark"
        ):
            parent.asides[
                attributes.get("type", frame.name) if frame.name == "note" else frame.name
            ] = text
        elif parent.builder is not self.main and parent.builder:
            parent.builder.flow(f" ({text}) ")
        elif text:
            here, by = self.main.length, tei.span(0, 0, attributes).by
            kind = GLOSSES if self.transcript.is_ours else "notes"

            def place() -> None:
                pointers = f"{attributes.get('target', '')} {attributes.get('targetEnd', '')}"
                targets = [self._ranges.get(name) for name in re.findall(r"[^#\s]+", pointers)]
                edges = [edge for target in targets if target for edge in target] or [here]
                transcript.notes[kind].append(Note(min(edges), max(edges), text, by))

            self._after.append(place)

    def _unknown_entity(self, name: str, is_parameter: bool) -> None:
        """A DTD would define it. The usual ones are those of HTML; any other stays as written."""
        if not is_parameter and (builder := self.stack[-1].builder):
            if character := html.entities.html5.get(f"{name};"):
                builder.add(character, self.stack[-1].styles)
            else:
                builder.add_sign(f"&{name};", SignKind.EDITORIAL, self.stack[-1].styles)

    def _external_entity(self, *_: str | None) -> int:
        self.main.transcript.left_out["references to other files"] += 1
        return 1
