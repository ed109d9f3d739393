"""What TEI's elements mean for a reading text, and how Urai marks commentary in them."""

from collections.abc import Iterator
from contextlib import suppress

from scd_core.text.layers import SignKind
from scd_core.text.spans import By, Span

NAMESPACE = "http://www.tei-c.org/ns/1.0"
ROOTS = {"TEI", "TEI.2", "teiCorpus", "teiCorpus.2"}
BESIDE_THE_TEXT = {"standOff", "sourceDoc"}
DIVISIONS = {"text", "front", "back", "div", *(f"div{level}" for level in range(8))}
BLOCKS = DIVISIONS | set(
    "p ab l lg head trailer sp speaker item row list table opener closer byline entry".split()
)
MILESTONES = {"pb", "lb", "cb", "milestone"}
SUGGESTED, SHARED = "suggested", "shared-letter"

_SKIPPED = {
    "del": "deletions",
    "rdgGrp": "variant readings",
    "wit": "lists of witnesses",
    "witDetail": "lists of witnesses",
    "listApp": "lists of variants",
    "listWit": "lists of witnesses",
    "figDesc": "descriptions",
    "desc": "descriptions",
    "index": "index entries",
    "include": "references to other files",
}
_SIGNS = {"head": SignKind.HEADING, "label": SignKind.VERSE, "fw": SignKind.PAGE}
_NO_STYLE = {"xml:id", "id", "n", "target", "corresp", "wit", "facs", "ref", "key", "cert", "xmlns"}


def reason_to_skip(name: str, parent: str, has_reading: bool) -> str | None:
    """The text reads as its editor would have it: lemmata, corrections and expansions."""
    if parent == "app" and has_reading and name != "note":
        return "variant readings"
    if parent == "choice" and (has_reading or name in ("sic", "orig", "abbr", "am")):
        return "uncorrected or abbreviated forms"
    return None if parent == "app" and name == "rdgGrp" else _SKIPPED.get(name)


def styles(name: str, attributes: dict[str, str]) -> Iterator[str]:
    """The most telling names come first, and so win among equals."""
    yield from (f"{name}[{k}={v}]" for k, v in attributes.items() if k not in _NO_STYLE)
    yield name


def is_inline(attributes: dict[str, str]) -> bool:
    return attributes.get("place") == "inline"


def is_commentary(name: str, attributes: dict[str, str]) -> bool:
    return name == "seg" and attributes.get("type") == "commentary"


def sign_kind(name: str, attributes: dict[str, str]) -> SignKind | None:
    if name == "metamark":
        with suppress(ValueError):
            return SignKind(attributes.get("function", ""))
    return _SIGNS.get(name)


def numbered(name: str, number: str, attributes: dict[str, str]) -> tuple[str, SignKind]:
    """The sign that stands in the text for a numbered milestone."""
    unit = attributes.get("unit", "")
    if name == "lb" or unit == "line":
        return f"[l. {number}]", SignKind.LINE
    if name == "pb" or unit in ("page", "folio"):
        is_page = number.isdigit() and unit != "folio"
        return (f"[p. {number}]", SignKind.PAGE) if is_page else (f"[{number}]", SignKind.FOLIO)
    return f"[{number}]", SignKind.EDITORIAL


def span(start: int, end: int, attributes: dict[str, str]) -> Span:
    """`@resp` ends in who decided, as in "#editor" and "urai:model"."""
    who = attributes.get("resp", "").replace("#", ":").rpartition(":")[2]
    by = By(who) if who in tuple(By) else By.MARKUP
    probability = None
    with suppress(ValueError):
        probability = min(1.0, max(0.0, float(attributes.get("cert", ""))))
    if attributes.get("subtype") == SUGGESTED and by.has_read_it:
        by = By.MODEL
    shared, kind = attributes.get("rend") == SHARED, attributes.get("n", "")
    return Span(start, end, by=by, probability=probability, shared=shared, kind=kind)


def marks(span: Span, agents: str = "#") -> dict[str, object]:
    """The attributes that `span` reads back."""
    return {
        "type": "commentary",
        "n": span.kind,
        "resp": agents + span.by,
        "cert": span.probability,
        "rend": SHARED * span.shared,
    }


def part(is_first: bool, is_last: bool) -> str:
    """`@part` for the initial, medial or final piece of a span; empty for a whole one."""
    return ("" if is_last else "I") if is_first else ("F" if is_last else "M")
