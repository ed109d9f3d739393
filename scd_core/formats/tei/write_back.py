"""Commentary and corrections put into the editor's own TEI file. Every other byte stays."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scd_core.formats import encoding, patching
from scd_core.formats.markup import element, escaped
from scd_core.formats.patching import Patch
from scd_core.formats.tei import vocabulary as tei
from scd_core.formats.tei.reader import Reader
from scd_core.text.spans import Range, Span, overlapping

_TAG = re.compile(rb"""<(?:"[^"]*"|'[^']*'|[^>"'])*>""")
_WORDS_AND_SPACES = re.compile(r"[^ \t\r\n]+|[ \t\r\n]")
_NO_SEGMENTS_INSIDE = {"g", "c", "pc", "idno", "formula"}


class _Slot(NamedTuple):
    """A word, a space or an entity: its range of the text, and its range of bytes."""

    start: int
    end: int
    first: int
    last: int
    takes_marks: bool


class _Splice(NamedTuple):
    first: int
    last: int
    content: bytes
    span: Span | None = None


def write_back(data: bytes, changes: Sequence[Patch], extents: Sequence[Range]) -> bytes:
    """Marks that an earlier run left within the `extents` go, unless they still hold."""
    xml = encoding.decode(data).encode()
    tracker = _Tracker(xml)
    standing = _standing(tracker.transcript.spans, changes)
    kept = sorted(standing.values())
    old = [
        _Splice(*tag, b"")
        for extent, tags in tracker.old_marks
        if overlapping(extents, *extent) and not overlapping(kept, *extent)
        for tag in tags
    ]
    if old:
        xml = _spliced(xml, sorted(old))
        tracker = _Tracker(xml)
    changes = [p._replace(span=None) if id(p.span) in standing else p for p in changes]
    splices = _with_tags(_joined(xml, _splices(xml, tracker, changes)), tracker)
    text = _spliced(xml, splices).decode()
    return text.encode(encoding.codec_of(data, None), "xmlcharrefreplace")


class _Tracker(Reader):
    def __init__(self, xml: bytes) -> None:
        super().__init__()
        self.prefix, self.is_p4 = "", False
        self.old_marks: list[tuple[Range, list[Range]]] = []
        self._xml, self._in_cdata = xml, False
        self._slots: list[_Slot] = []
        self._tags: list[int] = []
        self.parser.StartCdataSectionHandler = lambda: setattr(self, "_in_cdata", True)
        self.parser.EndCdataSectionHandler = lambda: setattr(self, "_in_cdata", False)
        self.read(xml)
        # A space may have given way to a line end, or to nothing.
        following = [*(slot.start for slot in self._slots[1:]), len(self.transcript.text)]
        self.slots = [
            slot
            for slot, limit in zip(self._slots, following, strict=False)
            if slot.end <= limit and (slot.takes_marks or self.transcript.text[slot.start] != "\n")
        ]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._tags:
            self.prefix, self.is_p4 = tag.removesuffix(tag.rpartition(":")[2]), tag.endswith(".2")
        self._tags.append(self.parser.CurrentByteIndex)
        super().start(tag, attributes)

    def end(self, tag: str) -> None:
        frame, edges = self.stack[-1], (self._tags.pop(), self.parser.CurrentByteIndex)
        if frame.builder is self.main and tei.is_commentary(frame.name, frame.attributes):
            tags = [match.span() for edge in edges if (match := _TAG.match(self._xml, edge))]
            if len(tags) == 2 and frame.opening.start is not None:
                self.old_marks.append((self.main.close(frame.opening), tags))
        super().end(tag)

    def data(self, text: str) -> None:
        first = self.parser.CurrentByteIndex
        if self.stack[-1].builder is not self.main or self._in_cdata:
            super().data(text)
        elif len(text) == 1 and self._xml[first : first + 1] == b"&":
            self._track(text, first, self._xml.index(b";", first) + 1)
        elif self._xml.startswith(text.encode(), first):
            for part in _WORDS_AND_SPACES.findall(text):
                self._track(part, first, first := first + len(part.encode()))
        else:
            super().data(text)

    def _track(self, text: str, first: int, last: int) -> None:
        before, frame = self.main.length, self.stack[-1]
        super().data(text)
        if self.main.length > before:
            takes_marks = frame.name not in _NO_SEGMENTS_INSIDE
            self._slots.append(
                _Slot(self.main.length - len(text), self.main.length, first, last, takes_marks)
            )
        elif self._slots and self._slots[-1].start == before and self._slots[-1].last == first:
            self._slots[-1] = self._slots[-1]._replace(last=last)
        elif self.main.gap == " ":
            self._slots.append(_Slot(before, before + 1, first, last, False))


def _standing(old: Sequence[Span], changes: Sequence[Patch]) -> dict[int, Range]:
    """The spans, by identity, that the file marks already."""
    extents: dict[int, tuple[int, int, bool]] = {}
    for patch in changes:
        if patch.span:
            start = extents.get(id(patch.span), patch)[0]
            is_intact = patch.replacement is None and id(patch.span) not in extents
            extents[id(patch.span)] = (
                start,
                patch.end if is_intact else -1,
                patch.span.by.has_read_it,
            )
    marked = {(span.start, span.end, span.by.has_read_it) for span in old}
    return {name: extent[:2] for name, extent in extents.items() if extent in marked}


def _splices(xml: bytes, tracker: _Tracker, changes: Sequence[Patch]) -> Iterator[_Splice]:
    text, line_break = tracker.transcript.text, f"<{tracker.prefix}lb/>"
    for index, parts in patching.by_slot(tracker.slots, changes).items():
        slot = tracker.slots[index]

        def byte(offset: int, slot: _Slot = slot) -> int:
            return (
                slot.last
                if offset == slot.end
                else slot.first + len(text[slot.start : offset].encode())
            )

        for start, end, replacement, span in parts:
            first, last = byte(start), byte(end)
            content = xml[first:last]
            if replacement is not None:
                content = escaped(replacement).replace("\n", line_break).encode()
            can_be_marked = content.strip() and (slot.takes_marks or replacement)
            if replacement is not None or (span and can_be_marked):
                yield _Splice(first, last, content, span if can_be_marked else None)


def _joined(xml: bytes, splices: Iterator[_Splice]) -> list[list[_Splice]]:
    """One segment holds all of a span's words that no tag parts."""
    groups: list[list[_Splice]] = []
    for splice in splices:
        is_same = groups and splice.span and splice.span is groups[-1][0].span
        if is_same and b"<" not in xml[groups[-1][-1].last : splice.first]:
            groups[-1].append(splice)
        else:
            groups.append([splice])
    return groups


def _with_tags(groups: list[list[_Splice]], tracker: _Tracker) -> Iterator[_Splice]:
    counts, seen = Counter(id(group[0].span) for group in groups), Counter[int]()
    for group in groups:
        if span := group[0].span:
            seen[id(span)] += 1
            part = tei.part(seen[id(span)] == 1, seen[id(span)] == counts[id(span)])
            marks = tei.marks(span, "urai:") | {"part": part}
            if tracker.is_p4:  # Its <seg> has neither @resp nor @cert.
                marks |= {
                    "resp": "",
                    "cert": "",
                    "subtype": tei.SUGGESTED * (not span.by.has_read_it),
                }
            opening, closing = element(f"{tracker.prefix}seg", "\0", **marks).encode().split(b"\0")
            group.insert(0, _Splice(group[0].first, group[0].first, opening))
            group.append(_Splice(group[-1].last, group[-1].last, closing))
        yield from group


def _spliced(xml: bytes, splices: Iterable[_Splice]) -> bytes:
    parts, reached = [], 0
    for first, last, content, _ in splices:
        parts += [xml[reached:first], content]
        reached = last
    return b"".join([*parts, xml[reached:]])
