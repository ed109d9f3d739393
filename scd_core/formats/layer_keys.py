"""A document's layers as JSON values: the `layers` key of a record."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeVar

from scd_core.errors import UraiError
from scd_core.text.cuts import Cuts
from scd_core.text.document import Document
from scd_core.text.layers import Anchor, Note, Sign, SignKind, Source, WordSplit
from scd_core.text.spans import By, Range, Span, Voice

VERSION = 1
Item = TypeVar("Item", Span, Sign, Note, WordSplit, Anchor)

_VOICE_NAMES = {Voice.BASE: "base", Voice.COMMENTARY: "commentary"}
_VOICES = {name: voice for voice, name in _VOICE_NAMES.items()}
_DETAILS = {"probability": float, "shared": bool, "kind": str, "remark": str, "lemma": list}


def dump(document: Document) -> dict[str, Any]:
    """Empty when the plain keys say it all."""
    source = document.source
    layers: dict[str, Any] = {
        "decisions": [] if _is_plain(document) else list(map(_dump_span, document.decisions)),
        "suggestions": list(map(_dump_span, document.suggestions)),
        "signs": [[*sign[:2], sign.kind.value, sign.inside_word] for sign in document.signs],
        "notes": [[*note[:3], note.by.value, note.probability] for note in document.notes],
        "word_splits": [[*s[:2], list(s.words), list(s.analyses)] for s in document.word_splits],
        "source": source and source._asdict() | {"anchors": list(map(list, source.anchors))},
    }
    for key, cuts in (("sentences", document.sentences), ("topics", document.topics)):
        layers[key] = cuts and {
            "made": list(cuts.made),
            "settled": list(map(list, cuts.settled)),
            "suggested": list(cuts.suggested),
        }
    layers = {key: value for key, value in layers.items() if value}
    return {"version": VERSION, **layers} if layers else {}


def load(document: Document, layers: dict[str, Any]) -> Document:
    if layers.get("version") != VERSION:
        raise UraiError('"layers" was written by a newer Urai; please update')
    try:
        return _load(document, layers)
    except (TypeError, ValueError, KeyError, IndexError, AttributeError):
        raise UraiError('"layers" is damaged; remove that key to read the rest') from None


def checked_ranges(key: str, ranges: Any, length: int) -> list[Range]:
    if not isinstance(ranges, list):
        raise UraiError(f'"{key}" must be a list of [start, end]')
    for pair in ranges:
        if not (isinstance(pair, list) and len(pair) > 1 and type(pair[0]) is type(pair[1]) is int):
            raise UraiError(f'"{key}" must hold [start, end] in whole numbers, not {pair!r:.40}')
        if not 0 <= pair[0] <= pair[1] <= length:
            raise UraiError(f'"{key}" has {pair[:2]}, not a range in {length} characters of text')
    return sorted((pair[0], pair[1]) for pair in ranges if pair[0] < pair[1])


def checked_starts(key: str, starts: Any, length: int) -> tuple[int, ...]:
    if not isinstance(starts, list) or any(type(start) is not int for start in starts):
        raise UraiError(f'"{key}" must be a list of whole numbers')
    if outside := [start for start in starts if not 0 <= start <= length]:
        raise UraiError(f'"{key}" has {outside[0]}, outside the {length} characters of text')
    return tuple(sorted(set(starts) - {0, length}))


def _is_plain(document: Document) -> bool:
    """Reading `spans` alone would give these very decisions."""
    decisions = document.decisions
    return (
        not document.suggestions
        and document.is_reviewed
        and all(span[3:] == (By.MARKUP, None, False, "", "", None) for span in decisions)
        and not any(one.voice is other.voice is Voice.BASE for one, other in pairwise(decisions))
    )


def _dump_span(span: Span) -> list[Any]:
    row: list[Any] = [span.start, span.end, _VOICE_NAMES[span.voice], span.by.value]
    details = {
        name: kind(value)
        for (name, kind), value in zip(_DETAILS.items(), span[4:], strict=True)
        if value is not None and (value or name == "probability")
    }
    return [*row, details] if details else row


def _load_span(row: Sequence[Any], length: int) -> Span:
    details = {name: _DETAILS[name](value) for name, value in row[4].items()} if row[4:] else {}
    if "lemma" in details:
        start, end = details["lemma"]
        _require(type(start) is type(end) is int and 0 <= start <= end <= length)
        details["lemma"] = start, end
    return Span(row[0], row[1], _VOICES[row[2]], By(row[3]), **details)


def _load(document: Document, layers: dict[str, Any]) -> Document:
    length = len(document.text)

    def rows(key: str) -> Any:
        return layers.get(key, ())

    signs = (Sign(a, b, SignKind(kind), bool(inside)) for a, b, kind, inside in rows("signs"))
    splits = (
        WordSplit(start, end, tuple(map(str, words)), tuple(map(str, analyses)))
        for start, end, words, analyses in rows("word_splits")
    )
    notes = (
        Note(start, end, str(text), By(by), sure and float(sure))
        for start, end, text, by, sure in rows("notes")
    )
    return replace(
        document,
        decisions=_layer((_load_span(row, length) for row in rows("decisions")), length),
        suggestions=_layer((_load_span(row, length) for row in rows("suggestions")), length),
        signs=_layer(signs, length),
        notes=_layer(notes, length, may_overlap=True),
        word_splits=_layer(splits, length),
        sentences=_load_cuts(layers["sentences"], length) if "sentences" in layers else Cuts(),
        topics=_load_cuts(layers["topics"], length) if "topics" in layers else Cuts(),
        source=_load_source(layers["source"], length) if "source" in layers else None,
    )


def _load_cuts(cuts: dict[str, Any], length: int) -> Cuts:
    return Cuts(
        checked_starts("made", cuts["made"], length),
        tuple(checked_ranges("settled", cuts["settled"], length)),
        checked_starts("suggested", cuts["suggested"], length),
    )


def _load_source(source: dict[str, Any], length: int) -> Source:
    anchors = (Anchor(start, end, int(offset)) for start, end, offset in source["anchors"])
    name, digest = str(source["name"]), str(source["digest"])
    return Source(name, digest, _layer(anchors, length), bool(source["takes_marks"]))


def _layer(items: Iterable[Item], length: int, may_overlap: bool = False) -> tuple[Item, ...]:
    layer, reached = tuple(items), 0
    for item in layer:
        start, end = item.start, item.end
        _require(type(start) is type(end) is int and reached <= start <= end <= length)
        reached = start if may_overlap else end
    return layer


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
