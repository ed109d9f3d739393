"""A document in Tamil script or in ISO 15919, with every layer in place."""

from dataclasses import replace
from enum import StrEnum
from functools import lru_cache

import regex

from scd_core.formats.pieces import pieces
from scd_core.formats.shared_letters import shared_letter
from scd_core.text.document import Document
from scd_core.text.editing import Edit, apply_edits
from scd_core.text.layers import WORDED
from scd_core.text.scripts import composed, to_iso, to_tamil
from scd_core.text.spans import Span

_INDIAN = regex.compile(r"[\u0900-\u0d7f\U00011300-\U0001137f\u200c\u200d]+")
_LATIN = regex.compile(r"\p{Latin}(?:[\p{Latin}\p{M}]|:(?=[aiu]))*")
_TAMIL_SOUNDS = regex.compile(r"[aāiīuūeēoōkṅcñṭṇtnpmyrlvḻḷṟṉḵjśṣsh:]+")
_NOT_TAMIL = regex.compile(r"[tcsp]h|[aeiou]h|ee|oo|ea|ou|st|[eokpts]$")


class Script(StrEnum):
    TAMIL = "tamil"
    ISO = "iso"


def transliterated(document: Document, script: Script) -> Document:
    """Folio numbers stay as they are, and so do English lines among transliterated ones."""
    edges = [e for span in document.commentary() for e in span.lemma or ()]
    wanted = _INDIAN if script is Script.ISO else _LATIN
    foreign = _foreign_lines(document.text) if script is Script.TAMIL else set()
    edits: list[Edit] = []
    for piece in pieces(document, [*edges, *document.sentences.starts()]):
        if piece.sign and piece.sign.kind not in WORDED:
            continue
        for word in wanted.finditer(document.text, piece.start, piece.end):
            if word.start() not in foreign:
                edits.append(
                    Edit(*word.span(), _spelled(_own_letters(document, *word.span()), script))
                )
    converted = apply_edits(replace(document, source=None, word_splits=()), edits)

    def unshared(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple(span._replace(shared=False) for span in spans) if edits else spans

    return replace(
        converted,
        title=in_script(document.title, script),
        base=document.base and in_script(document.base, script),
        decisions=unshared(converted.decisions) if script is Script.ISO else converted.decisions,
        suggestions=unshared(converted.suggestions)
        if script is Script.ISO
        else converted.suggestions,
        notes=tuple(note._replace(text=in_script(note.text, script)) for note in converted.notes),
    )


def in_script(text: str, script: Script) -> str:
    if script is Script.ISO:
        return _INDIAN.sub(lambda word: _spelled(word[0], script), text)
    foreign = _foreign_lines(text)
    return _LATIN.sub(lambda w: w[0] if w.start() in foreign else _spelled(w[0], script), text)


def _own_letters(document: Document, start: int, end: int) -> str:
    """Latin letters can be parted where one Tamil letter serves two voices."""
    first, last = shared_letter(document, start), shared_letter(document, end)
    inner = document.text[first.end if first else start : end]
    return (first.vowel if first else "") + inner + (last.consonant if last else "")


@lru_cache(maxsize=1 << 16)
def _spelled(word: str, script: Script) -> str:
    if script is Script.ISO:
        return to_iso(word)
    return to_tamil(word) if _TAMIL_SOUNDS.fullmatch(composed(word).lower()) else word


def _foreign_lines(text: str) -> set[int]:
    """Where each Latin word starts, in the lines in which a third of them cannot be Tamil."""
    starts: set[int] = set()
    for line in regex.finditer(r"[^\n]+", text):
        words = list(_LATIN.finditer(text, *line.span()))
        if 3 * sum(_is_foreign(word[0]) for word in words) >= len(words):
            starts.update(word.start() for word in words)
    return starts


@lru_cache(maxsize=1 << 16)
def _is_foreign(word: str) -> bool:
    word = composed(word).lower()
    is_plain = word.isascii() and len(word) < 7
    return not _TAMIL_SOUNDS.fullmatch(word) or (is_plain and bool(_NOT_TAMIL.search(word)))
