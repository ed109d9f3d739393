"""What a reader makes of a file: its text, and all the markup that might tell the voices apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scd_core.formats import tscii
from scd_core.text.layers import Note, Sign, SignKind
from scd_core.text.spans import Range, Span

GLOSSES = "glosses"
"""The notes that Urai itself wrote."""

_SPACES = re.compile(r"[ \t\r\n\f]+")


class Section(NamedTuple):
    """The part of a file that becomes one document."""

    start: int
    end: int
    id: str = ""
    title: str = ""
    base: str | None = None
    reviewed: bool | None = None
    """None when the file does not say."""
    metadata: Mapping[str, Any] = {}


class Division(NamedTuple):
    start: int
    depth: int
    number: str


@dataclass(slots=True)
class Transcript:
    text: str = ""
    title: str = ""
    styles: dict[str, list[Range]] = field(default_factory=lambda: defaultdict(list))
    """Where each kind of formatting applies, by names such as `bold` or `hi[rend=caps]`."""
    notes: dict[str, list[Note]] = field(default_factory=lambda: defaultdict(list))
    """By kind: footnotes, endnotes, comments, notes, or `GLOSSES`."""
    signs: list[Sign] = field(default_factory=list)
    divisions: list[Division] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    """The commentary, where it is marked as Urai marks it."""
    sections: list[Section] = field(default_factory=list)
    """Where the file itself says what its documents are."""
    sentences: list[Range] = field(default_factory=list)
    is_ours: bool = False
    """It is an edition that Urai wrote, so its ids are those of a project."""
    left_out: Counter[str] = field(default_factory=Counter)


@dataclass(slots=True)
class Opening:
    """Where an element's text begins, which is known once it has some."""

    start: int | None = None


class Builder:
    """Collects a transcript. Spaces and line ends wait until text follows them."""

    def __init__(self, from_tscii: bool = False) -> None:
        self.transcript = Transcript()
        self.length = 0
        self.gap = ""
        self._from_tscii = from_tscii
        self._vowel_sign = ""
        self._pieces: list[str] = []
        self._waiting: list[Opening] = []

    def add(self, text: str, styles: Iterable[str] = ()) -> None:
        """Text exactly as it is."""
        if self._from_tscii:
            text = self._converted(text)
        if not text:
            return
        reached = self.length
        if self.gap and reached:
            self._append(self.gap)
        self.gap = ""
        while self._waiting:
            self._waiting.pop().start = self.length
        start = self.length
        self._append(text)
        for style in styles:
            ranges = self.transcript.styles[style]
            is_continued = bool(ranges) and ranges[-1][1] == reached
            ranges.append((ranges.pop()[0] if is_continued else start, self.length))

    def flow(self, text: str, styles: Iterable[str] = ()) -> None:
        """Text in which any run of spaces and line ends is one space."""
        text = _SPACES.sub(" ", text)
        if text.startswith(" "):
            self.space()
        self.add(text.strip(" "), styles)
        if text.endswith(" "):
            self.space()

    def space(self) -> None:
        if not self.gap and not self.ends_with((" ", "\n")):
            self.gap = " "

    def end_line(self, blank: bool = False) -> None:
        wanted = "\n" * (1 + blank - self.ends_with(("\n",)))
        self.gap = max(self.gap.strip(" "), wanted, key=len)

    def ends_with(self, endings: tuple[str, ...]) -> bool:
        return bool(self._pieces) and self._pieces[-1].endswith(endings)

    def open(self) -> Opening:
        self._waiting.append(Opening())
        return self._waiting[-1]

    def close(self, opening: Opening) -> Range:
        return self.length if opening.start is None else opening.start, self.length

    def add_sign(self, text: str, kind: SignKind, styles: Iterable[str] = ()) -> None:
        opening = self.open()
        self.add(text, styles)
        self.close_sign(opening, kind)

    def close_sign(self, opening: Opening, kind: SignKind) -> None:
        """It takes the place of the signs inside it."""
        start, end = self.close(opening)
        signs = self.transcript.signs
        while signs and signs[-1].start >= start:
            signs.pop()
        if start < end:
            signs.append(Sign(start, end, kind))

    def add_span(self, span: Span, continues: bool = False) -> None:
        spans = self.transcript.spans
        while spans and spans[-1].start >= span.start:
            spans.pop()
        if continues and spans and spans[-1].by is span.by:
            spans[-1] = spans[-1]._replace(end=span.end, remark=spans[-1].remark or span.remark)
        elif span.start < span.end:
            spans.append(span)

    def aside(self) -> "Builder":
        """A builder for text that stands outside the main one, such as a note."""
        return Builder(self._from_tscii)

    def text(self) -> str:
        return "".join(self._pieces)

    def finish(self) -> Transcript:
        self.transcript.text = self.text()
        return self.transcript

    def _append(self, text: str) -> None:
        self._pieces.append(text)
        self.length += len(text)

    def _converted(self, text: str) -> str:
        """A run may end between a vowel sign and the consonant typed after it."""
        text = self._vowel_sign + text
        whole = text.rstrip(tscii.PREFIXES)
        self._vowel_sign = text[len(whole) :]
        return tscii.to_unicode(whole)
