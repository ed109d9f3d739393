"""Commentary and corrections put into the editor's own Word file. All else stays."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import count, groupby, islice

from lxml import etree

from scd_core.errors import UraiError
from scd_core.formats import patching
from scd_core.formats.archive import zipped
from scd_core.formats.markup import pictured
from scd_core.formats.patching import Patch
from scd_core.formats.word import parts
from scd_core.formats.word import vocabulary as ours
from scd_core.formats.word.package import NAMESPACE, VAL, Element, Package, W, value_of
from scd_core.formats.word.reader import Reader
from scd_core.text.spans import Range, Span, overlapping

_BEFORE_THE_STYLE = {f"{W}{tag}" for tag in ("ins", "del", "moveFrom", "moveTo")}
_AFTER_THE_MARK = {f"{W}sectPr", f"{W}pPrChange"}

_Content = list[tuple[Element, Span | None]]


def write_back(data: bytes, changes: Sequence[Patch], extents: Sequence[Range]) -> bytes:
    """Marks that an earlier run left within the `extents` give way to the new ones."""
    package = Package(data)
    if not (styles_name := package.name_of("styles")):
        raise UraiError("has no styles to add ours to; open it in Word and save it again")
    reader = Reader(package)
    text, marker = reader.read().text, _Marker(package)
    slots = [slot for slot in reader.slots if overlapping(extents, slot.start, slot.end)]
    in_runs = [slot for slot in slots if slot.element.tag != f"{W}p"]
    touched = patching.by_slot(in_runs, changes)
    contents = {
        in_runs[index].element: list(_content(text, in_runs[index].element, patches))
        for index, patches in touched.items()
    }
    for run in dict.fromkeys(slot.element.getparent() for slot in in_runs):
        if run is not None:
            marker.rewrite(run, contents)
    for slot in slots:
        if slot.element.tag == f"{W}p":
            spans = [patch.span for patch in overlapping(changes, slot.start, slot.end)]
            marker.mark_ending(slot.element, next(iter(spans), None))
    files = {
        entry.filename: package.archive.read(entry.filename) for entry in package.archive.entries
    }
    for name, root in ((package.main, package.document), (styles_name, marker.styles)):
        files[name] = etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)
    return zipped(files)


def _content(
    text: str, old: Element, patches: list[Patch]
) -> Iterator[tuple[Element, Span | None]]:
    for start, end, replacement, span in patches:
        if replacement is None and old.tag != f"{W}t":
            yield old, span
            continue
        wording = text[start:end] if replacement is None else replacement
        for part in filter(None, re.split(r"([\t\n])", wording)):
            new = etree.Element(W + {"\t": "tab", "\n": "br"}.get(part, "t"))
            if new.tag == f"{W}t":
                new.text = pictured(part)
                new.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
            yield new, span


class _Marker:
    """A run has one character style, so where it has one already, ours is derived from it."""

    def __init__(self, package: Package) -> None:
        self.styles = package.part("styles")
        self._defined = {s.get(f"{W}styleId", ""): s for s in self.styles.iterfind(f"{W}style")}
        self._ids = {value_of(style, "name"): key for key, style in self._defined.items()}
        used = (mark.get(f"{W}id", "") for mark in package.document.iter(f"{W}bookmarkStart"))
        self._numbers = count(max((int(n) for n in used if n.isdecimal()), default=0) + 100_000)
        self._latest: Span | None = None

    def rewrite(self, run: Element, contents: dict[Element, _Content]) -> None:
        """Put in the run's place one run for each voice in it."""
        properties, parent = run.find(f"{W}rPr"), run.getparent()
        children = [child for child in run if child is not properties]
        if parent is None or not (self._is_ours(properties) or contents.keys() & children):
            self._latest = None
            return
        self._drop_bookmark(run)
        content = [part for child in children for part in contents.get(child, [(child, None)])]
        for _, group in groupby(content, key=lambda part: id(part[1])):
            elements, spans = zip(*group, strict=True)
            new = etree.Element(run.tag, run.attrib)  # type: ignore[arg-type]
            new.append(etree.Element(f"{W}rPr") if properties is None else deepcopy(properties))
            self._restyle(new[0], spans[0])
            new.extend(elements)
            for element in [*self._bookmark(spans[0]), new]:
                run.addprevious(element)
        parent.remove(run)

    def mark_ending(self, paragraph: Element, span: Span | None) -> None:
        """A span that goes on in the next paragraph takes in the paragraph mark."""
        layout = paragraph.find(f"{W}pPr")
        properties = None if layout is None else layout.find(f"{W}rPr")
        if properties is None and span:
            if layout is None:
                paragraph.insert(0, layout := etree.Element(f"{W}pPr"))
            place = sum(child.tag not in _AFTER_THE_MARK for child in layout)
            layout.insert(place, properties := etree.Element(f"{W}rPr"))
        if properties is not None and (span or self._is_ours(properties)):
            self._restyle(properties, span)

    def _is_ours(self, properties: Element | None) -> bool:
        style = self._defined.get(value_of(properties, "rStyle") or "")
        return (value_of(style, "name") or "").startswith(tuple(ours.DECIDERS))

    def _restyle(self, properties: Element, span: Span | None) -> None:
        own = value_of(properties, "rStyle") or ""
        if self._is_ours(properties):
            own = value_of(self._defined[own], "basedOn") or ""
        for old in properties.findall(f"{W}rStyle"):
            properties.remove(old)
        if key := self._derived(ours.style_of(span), own) if span else own:
            place = sum(child.tag in _BEFORE_THE_STYLE for child in properties)
            properties.insert(place, etree.Element(f"{W}rStyle", {VAL: key}))

    def _derived(self, ours_name: str, own: str) -> str:
        name = f"{ours_name} {own}".strip()
        if name not in self._ids:
            markup = parts.character_style(
                ours_name, parts.CHARACTER_STYLES[ours_name], "own" * bool(own)
            )
            style = etree.fromstring(f'<styles xmlns:w="{NAMESPACE}">{markup}</styles>')[0]
            style.set(f"{W}styleId", key := ours.style_id(name))
            style[0].set(VAL, name)
            if own:
                style[1].set(VAL, own)
            self.styles.append(style)
            self._ids[name], self._defined[key] = key, style
        return self._ids[name]

    def _bookmark(self, span: Span | None) -> list[Element]:
        latest, self._latest = self._latest, span
        if not span or span is latest or not (span.shared or (latest and latest.end == span.start)):
            return []
        number = str(next(self._numbers))
        name = (ours.SHARED_LETTER if span.shared else ours.NEW_SPAN) + number
        start = etree.Element(f"{W}bookmarkStart", {f"{W}id": number, f"{W}name": name})
        return [start, etree.Element(f"{W}bookmarkEnd", {f"{W}id": number})]

    def _drop_bookmark(self, run: Element) -> None:
        pair, parent = list(islice(run.itersiblings(preceding=True), 2)), run.getparent()
        if parent is not None and pair[1:] and pair[1].get(f"{W}name", "").startswith("_Urai"):
            for element in pair:
                parent.remove(element)
