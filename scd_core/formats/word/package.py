"""The parts of a Word file, and what its styles and lists make of a run or paragraph."""

import posixpath
from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from lxml import etree

from scd_core.errors import UraiError
from scd_core.formats.archive import Archive
from scd_core.formats.limits import NESTING

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"
VAL = f"{W}val"
Element = etree._Element

_SWITCHES = {
    f"{W}{tag}": name
    for name, tags in (
        ("bold", "b bCs"),
        ("italic", "i iCs"),
        ("underline", "u"),
        ("small-caps", "smallCaps"),
    )
    for tag in tags.split()
}
_COLOURS = {f"{W}color": "colour", f"{W}highlight": "highlight"}
_OFF = {"0", "false", "off", "none", "auto", "000000"}


class Package:
    def __init__(self, data: bytes) -> None:
        self.archive = Archive(data)
        self.main = self._related("", "officeDocument") or "word/document.xml"
        self.document = self.parse(self.main)
        if self.document.tag != f"{W}document":
            raise UraiError('is not an ordinary Word file; save it as "Word Document (.docx)"')

    def name_of(self, kind: str) -> str | None:
        """The part with the styles, numbering, footnotes, endnotes or comments."""
        return self._related(self.main, kind)

    def part(self, kind: str) -> Element:
        name = self.name_of(kind)
        return self.parse(name) if name else etree.Element("absent")

    def parse(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.archive.read(name), parser)
        except etree.XMLSyntaxError as error:
            if "depth" in str(error):
                raise UraiError(f"is nested deeper than the limit of {NESTING}") from None
            raise UraiError(f"is damaged: its part {name} is not well-formed XML") from None

    def _related(self, source: str, kind: str) -> str | None:
        folder, name = posixpath.split(source)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        for relation in self.parse(listing) if listing in self.archive.names else ():
            if relation.get("Type", "").endswith(f"/{kind}"):
                path = posixpath.normpath(posixpath.join("/", folder, relation.get("Target", "")))
                return path[1:] if path[1:] in self.archive.names else None
        return None


class Style(NamedTuple):
    name: str = ""
    look: Mapping[str, str | None] = MappingProxyType({})
    """Such as {"bold": "", "colour": "ff0000", "italic": None}; None switches off."""
    is_heading: bool = False
    numbered_list: str | None = None


def value_of(parent: Element | None, path: str) -> str | None:
    child = None if parent is None else parent.find(W + path.replace("/", f"/{W}"))
    return None if child is None else child.get(VAL, "")


def look_of(properties: Element | None) -> dict[str, str | None]:
    """Word formats Tamil by its switches for complex scripts, so either switch counts."""
    look: dict[str, str | None] = {}
    for child in () if properties is None else properties:
        tag, value = child.tag, child.get(VAL, "")
        if name := _SWITCHES.get(tag):
            look[name] = look.get(name) if value in _OFF else ""
        elif name := _COLOURS.get(tag):
            look[name] = None if value in _OFF else value.lower()
        elif tag == f"{W}rStyle":
            look["style"] = value
        elif tag == f"{W}rFonts" and (font := child.get(f"{W}ascii")):
            look["font"] = font
    return look


def styles_of(package: Package) -> dict[str, Style]:
    """By id, each with what it inherits. The id "" is the style of a paragraph that names none."""
    part = package.part("styles")
    defined = {style.get(f"{W}styleId", ""): style for style in part.iterfind(f"{W}style")}
    defaults = look_of(part.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
    styles = {"": Style(look=defaults)}
    for key, style in defined.items():
        lineage = [style]
        while (parent := value_of(lineage[-1], "basedOn")) in defined and len(lineage) < 20:
            lineage.append(defined[parent or ""])
        look = dict(defaults) if style.get(f"{W}type") == "paragraph" else {}
        for ancestor in reversed(lineage):
            look |= look_of(ancestor.find(f"{W}rPr"))
        name = value_of(style, "name") or key
        levels = [value_of(ancestor, "pPr/outlineLvl") for ancestor in lineage]
        is_outlined = next(filter(None, levels), "9") != "9"
        is_heading = is_outlined or name.lower().startswith(("heading", "title"))
        styles[key] = Style(name, look, is_heading, _list_of(style.find(f"{W}pPr")))
        if style.get(f"{W}type") == "paragraph" and style.get(f"{W}default") in ("1", "true"):
            styles[""] = styles[key]
    return styles


def _list_of(properties: Element | None) -> str | None:
    """The list whose top level a paragraph is in. For an inner level, "0": Word's name for none."""
    is_inner = value_of(properties, "numPr/ilvl") not in (None, "0")
    return "0" if is_inner else value_of(properties, "numPr/numId")


class Lists:
    """Word's automatic numbers are in no run, yet editors number their verses with them."""

    def __init__(self, package: Package) -> None:
        part = package.part("numbering")
        levels = {
            kind.get(f"{W}abstractNumId"): kind.find(f"{W}lvl")
            for kind in part.iterfind(f"{W}abstractNum")
        }
        self._firsts = {
            numbered.get(f"{W}numId"): int(first[:9]) if first.isdecimal() else 1
            for numbered in part.iterfind(f"{W}num")
            if value_of(level := levels.get(value_of(numbered, "abstractNumId")), "numFmt")
            == "decimal"
            for first in [value_of(level, "start") or ""]
        }
        self._counts: Counter[str] = Counter()

    def next_number(self, properties: Element | None, style: Style) -> int | None:
        name = (_list_of(properties) or style.numbered_list) if self._firsts else None
        if name is None or name not in self._firsts:
            return None
        self._counts[name] += 1
        return self._firsts[name] + self._counts[name] - 1
