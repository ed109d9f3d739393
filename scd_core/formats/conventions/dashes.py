"""The pattern of printed Tamil commentaries: the verse, "lemma - gloss; lemma - gloss.", a note."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from scd_core.text.keys import sound_keys
from scd_core.text.layers import Sign, SignKind
from scd_core.text.signs import BLANK_LINE, first_word
from scd_core.text.spans import By, Range, Span, Voice, overlapping, trimmed
from scd_core.text.tokens import words

GENERAL_NOTE = "general note"

_DASH = regex.compile(r"(?<=[\p{L}\p{M}][’”'\"?!)]?\s{0,4})(?:-{1,2}+|[–—―=])(?=\s*+[^\d\s-])")
_SPACED = regex.compile(r"\s[-–—―=]+\s")
_LATIN_HYPHEN = regex.compile(r"(?<=[\p{Latin}\p{M}])-\p{Latin}")
_STOP = regex.compile(r"(?r)(?:;|[.?!:](?=[\s)’”'\"]))[)’”'\"]*")
_PAUSE = regex.compile(r"(?r)[,\n]")
_LINE_OR_STOP = regex.compile(r"(?r)\n|(?:[.?!:;]\)?|[-–]\s?\S{1,3}\))\s")
# (இ-ள்) for இதன் பொருள், (எ-று) for என்றவாறு, (உ-ம்) for உதாரணம்.
_ABBREVIATION = regex.compile(r"(?<=(?<!\w)[இஎஉieu] ?)[-–] ?(?:ள்|று|ம்|ḷ|ṟu|m)(?!\w)")
_NOTE = regex.compile(
    r"(?:விளக்கம்|குறிப்பு|விசேடவுரை)(?=\s*+[:(]|[ \t]*+\n)|(?<=[\n.?] {0,9})\(.{40}"
)
_END_OF_GLOSSES = regex.compile(r"[.?!][)’”'\"]*[ \t]*\n|\n\s*\n")
_LONGEST_LEMMA = 160
_LONGEST_POEM = 2000


_Entry = tuple[int, Range]
"""Where a lemma starts, and its dash."""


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
            and not _ABBREVIATION.match(text, match.start())
            and all(sign.kind in may_be_dash for sign in overlapping(signs, *match.span()))
        ]
        if dashes:
            _read_verse(text, signs, (start, end), dashes, found)
    return found


def _verses(text: str, signs: Sequence[Sign]) -> Iterator[Range]:
    """From one verse number or heading to the next; failing numbers, paragraphs."""
    bounds = [sign[:2] for sign in signs if sign.kind in (SignKind.VERSE, SignKind.HEADING)]
    if not any(sign.kind is SignKind.VERSE for sign in signs):
        bounds = sorted(bounds + [match.span() for match in BLANK_LINE.finditer(text)])
    for before, after in pairwise([(0, 0), *bounds, (len(text), len(text))]):
        if before[1] < after[0]:
            yield trimmed(text, before[1], after[0])


def _read_verse(
    text: str, signs: Sequence[Sign], verse: Range, dashes: list[Range], found: Dashed
) -> None:
    start, end = verse
    note = _NOTE.search(text, dashes[0][0], end)
    stop = note.start() if note else end
    entries = list(_entries(text, start, [dash for dash in dashes if dash[1] < stop]))
    if not entries:
        return
    if ending := _END_OF_GLOSSES.search(text, entries[-1][1][1], stop):
        stop = ending.end()
    if poem := _poem(text, start, entries):
        found.signs.append(Sign(*poem, SignKind.POEM))
    reached = entries[0][0]  # What stands before the first lemma may be either voice.
    for span in [*_glosses(text, entries, stop, found.signs), *_note(text, signs, stop, end)]:
        found.spans.extend([Span(reached, span.start, Voice.BASE, By.MARKUP), span])
        reached = span.end


def _glosses(text: str, entries: list[_Entry], stop: int, separators: list[Sign]) -> Iterator[Span]:
    ends = [*(lemma for lemma, _ in entries[1:]), stop]
    for (_, dash), following in zip(entries, ends, strict=True):
        start, end = trimmed(text, dash[1], following)
        separators.append(Sign(*dash, SignKind.SEPARATOR))
        if start < end and text[end - 1] in ";,":
            separators.append(Sign(end - 1, end, SignKind.SEPARATOR))
            end -= 1
        yield Span(start, end, by=By.MARKUP)


def _note(text: str, signs: Sequence[Sign], start: int, end: int) -> Iterator[Span]:
    if first_word(text, signs, start, end) is not None:
        start, end = trimmed(text, start, end)
        yield Span(start, end, by=By.MARKUP, kind=GENERAL_NOTE, lemma=(start, start))


def _entries(text: str, start: int, dashes: list[Range]) -> Iterator[_Entry]:
    """A dash with no stop before it is part of a gloss."""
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


def _poem(text: str, start: int, entries: list[_Entry]) -> Range | None:
    """The lines above the glosses, if the lemmata repeat most of them."""
    end = text.rfind("\n", start, entries[0][0])
    if not start < end < start + _LONGEST_POEM:
        return None
    lemmata = [text[end : entries[0][0]], *(text[lemma : dash[0]] for lemma, dash in entries)]
    poem = _sound_triples(text[start:end])
    is_repeated = len(poem & _sound_triples(" ".join(lemmata))) > 0.6 * len(poem)
    return trimmed(text, start, end) if is_repeated else None


def _sound_triples(text: str) -> set[str]:
    sounds = "".join(sound_keys(words(text).forms))
    return {sounds[start : start + 3] for start in range(len(sounds) - 2)}
