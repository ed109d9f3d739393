"""The pattern of printed Tamil commentaries: the verse, "lemma - gloss; lemma - gloss.", a note."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex
from rapidfuzz.distance import LCSseq

from scd_core.formats.splitting import first_word, trimmed
from scd_core.text.editing import overlapping
from scd_core.text.keys import sound_keys
from scd_core.text.layers import Sign, SignKind
from scd_core.text.spans import By, Range, Span, Voice
from scd_core.text.tokens import words

GENERAL_NOTE = "general note"

_DASH = regex.compile(r"(?<=[\p{L}\p{M}][’”'\"?!)]?\s{0,4})(?:-{1,2}+|[–—―=])(?=\s*+[^\d\s-])")
_SPACED = regex.compile(r"\s[-–—―=]+\s")
_LATIN_HYPHEN = regex.compile(r"(?<=[\p{Latin}\p{M}])-\p{Latin}")
_STOP = regex.compile(r"(?r)(?:;|[.?!:](?=[\s)’”'\"]))[)’”'\"]*")
_PAUSE = regex.compile(r"(?r)[,\n]")
_LINE_OR_STOP = regex.compile(r"(?r)\n|(?:[.?!:;]\)?|\))\s")
_NOTE = regex.compile(
    r"(?:விளக்கம்|குறிப்பு|விசேடவுரை)(?=\s*+[:(]|[ \t]*+\n)|(?<=[\n.?] {0,9})\(.{40}"
)
_END_OF_GLOSSES = regex.compile(r"[.?!][)’”'\"]*[ \t]*\n|\n\s*\n")
_BLANK_LINE = regex.compile(r"\n[^\S\n]*\n")
_LONGEST_LEMMA = 160
_LONGEST_POEM = 2000


class Dashed(NamedTuple):
    spans: list[Span]
    """Both voices, for the verses that show the pattern. The rest is left undecided."""
    signs: list[Sign]


def dashed(text: str, signs: Sequence[Sign]) -> Dashed:
    hyphens_count = len(_SPACED.findall(text)) * 5 < len(_LATIN_HYPHEN.findall(text))
    # Where most dashes end a line, they only break words.
    breaks = sum(sign.kind is SignKind.BREAK for sign in signs)
    may_be_dash = () if 2 * breaks > len(_DASH.findall(text)) else (SignKind.BREAK,)
    found = Dashed([], [])
    for start, end in _verses(text, signs):
        dashes = [
            match.span()
            for match in _DASH.finditer(text, start, end)
            if (hyphens_count or not _LATIN_HYPHEN.match(text, match.start()))
            and all(sign.kind in may_be_dash for sign in overlapping(signs, *match.span()))
        ]
        if dashes:
            _read_verse(text, signs, (start, end), dashes, found)
    return found


def _verses(text: str, signs: Sequence[Sign]) -> Iterator[Range]:
    """From one verse number or heading to the next; failing numbers, paragraphs."""
    bounds = [sign[:2] for sign in signs if sign.kind in (SignKind.VERSE, SignKind.HEADING)]
    if not any(sign.kind is SignKind.VERSE for sign in signs):
        bounds = sorted(bounds + [match.span() for match in _BLANK_LINE.finditer(text)])
    for before, after in pairwise([(0, 0), *bounds, (len(text), len(text))]):
        if before[1] < after[0]:
            yield trimmed(text, before[1], after[0])


def _read_verse(
    text: str, signs: Sequence[Sign], verse: Range, dashes: list[Range], found: Dashed
) -> None:
    start, end = verse
    note = _NOTE.search(text, start + 1, end)
    if note and note.start() < dashes[0][0]:
        note = _NOTE.search(text, dashes[0][0], end)
    stop = note.start() if note else end
    entries = list(_entries(text, start, [dash for dash in dashes if dash[1] < stop]))
    if not entries:
        return
    if ending := _END_OF_GLOSSES.search(text, entries[-1][1][1], stop):
        stop = ending.end()
    lemmata = [(first, dash[0]) for first, dash in entries]
    if poem := _poem(text, trimmed(text, start, entries[0][0]), lemmata):
        found.signs.append(Sign(*poem, SignKind.POEM))
    commentary = []
    for (_, dash), following in zip(entries, [*(e[0] for e in entries[1:]), stop], strict=True):
        first, last = trimmed(text, dash[1], following)
        closed = last > first and text[last - 1] in ";,"
        found.signs.append(Sign(*dash, SignKind.SEPARATOR))
        found.signs.extend([Sign(last - 1, last, SignKind.SEPARATOR)] * closed)
        commentary.append(Span(first, last - closed, by=By.MARKUP))
    if first_word(text, signs, stop, end) is not None:
        first, last = trimmed(text, stop, end)
        commentary.append(Span(first, last, by=By.MARKUP, kind=GENERAL_NOTE, lemma=(first, first)))
    # Lines above the glosses that are not the poem may be either voice.
    reached = (
        start if poem or first_word(text, signs, start, entries[0][0]) is None else entries[0][0]
    )
    for span in commentary:
        found.spans.extend([Span(reached, span.start, Voice.BASE, By.MARKUP), span])
        reached = span.end
    found.spans.append(Span(reached, end, Voice.BASE, By.MARKUP))


def _entries(text: str, start: int, dashes: list[Range]) -> Iterator[tuple[int, Range]]:
    """Where each lemma starts, and its dash. A dash with no stop before it is part of a gloss."""
    reached = None
    for dash in dashes:
        lemma_end = trimmed(text, max(dash[0] - 8, start), dash[0])[1] - 1
        earliest = max(start if reached is None else reached, lemma_end - _LONGEST_LEMMA)
        if lemma_end <= earliest:
            continue
        if reached is None:
            stop = _LINE_OR_STOP.search(text, earliest, lemma_end)
            first = stop.end() if stop else start if earliest == start else None
        else:
            stop = _STOP.search(text, earliest, lemma_end)
            stop = stop or _PAUSE.search(text, earliest, lemma_end)
            first = stop.end() if stop and text[reached : stop.start()].strip() else None
        if first is not None:
            yield trimmed(text, first, dash[0])[0], dash
            reached = dash[1]


def _poem(text: str, lines: Range, lemmata: list[Range]) -> Range | None:
    """The lines above the glosses, if the lemmata repeat them."""
    if not 0 < lines[1] - lines[0] < _LONGEST_POEM:
        return None
    poem = _sounds(text[slice(*lines)])
    repeated = sum(_longest_share(poem, _sounds(text[slice(*lemma)])) for lemma in lemmata)
    return lines if repeated > 0.6 * len(poem) > 0 else None


def _sounds(text: str) -> str:
    return "".join(sound_keys(words(text).forms))


def _longest_share(poem: str, lemma: str) -> int:
    """The letters of a lemma that the poem has in order, if they are most of it."""
    shared = LCSseq.similarity(poem, lemma)
    return shared if shared > 0.6 * len(lemma) else 0
