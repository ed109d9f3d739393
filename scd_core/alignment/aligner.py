"""Aligning a document with its known poem."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from scd_core.alignment.candidates import find_candidates
from scd_core.alignment.cover import Cover, cover
from scd_core.alignment.poem import Poem, prepared, run_together
from scd_core.alignment.walk import LETTER_BY_LETTER, WORD_BY_WORD
from scd_core.arrays import Floats, Ints
from scd_core.batches import in_batches
from scd_core.parallel import in_threads
from scd_core.progress import quiet
from scd_core.text.document import Document
from scd_core.text.sounds import Sounds
from scd_core.text.spans import Range
from scd_core.text.style import Style
from scd_core.text.tokens import Tokens, letters, words

Fit = Literal["whole", "partial", "wrong", "missing"]

# In sounds. A longer text is aligned piece by piece, each with a margin and its own passage.
LONGEST_WHOLE, _PIECE, _MARGIN = 2000, 700, 250
_PIECES_AT_ONCE = 50
_WHOLE_SHARE = 0.65
_LETTER_LENGTH = 2.5


class Link(NamedTuple):
    text: Range
    poem: Range


@dataclass(frozen=True)
class Alignment:
    fit: Fit
    """Partial where the text quotes only part of the poem."""
    tokens: Tokens
    cover: Cover
    """Its ranges count the poem's sounds."""
    poem: Poem
    by_letter: bool

    @property
    def fits(self) -> bool:
        return self.fit in ("whole", "partial")

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """The base text and what it quotes: a link for a word, or for a run of letters in one."""
        tokens, (gloss, starts, ends, *_) = self.tokens, self.cover
        links: list[Link] = []
        for at in np.flatnonzero((gloss < 0.5) & (ends > starts)):
            text = int(tokens.starts[at]), int(tokens.ends[at])
            link = Link(text, self.poem.spelt(starts[at], ends[at]))
            if self.by_letter and links and _goes_on(links[-1], link):
                before = links.pop()
                link = Link((before.text[0], link.text[1]), (before.poem[0], link.poem[1]))
            links.append(link)
        return tuple(links)


def align(document: Document) -> Alignment:
    tokens, style = tokens_of(document)
    return align_tokens(tokens, document.base, style)


def tokens_of(document: Document) -> tuple[Tokens, Style]:
    tokens = words(document.text, document.signs)
    style = Style.of(tokens)
    return letters(document.text, document.signs) if style.unspaced else tokens, style


def align_tokens(tokens: Tokens, base: str | None, style: Style) -> Alignment:
    poem = prepared(base or "", style.leaf)
    if not len(poem) or not len(tokens):
        return Alignment("missing", tokens, _no_cover(len(tokens)), poem, style.unspaced)
    keys = poem.style.keys(tokens.forms)
    text = run_together(keys)
    if len(text.symbols) <= LONGEST_WHOLE and poem.is_plainly_in(keys):
        found = cover_whole(text, poem)
    else:
        found = _cover_by_pieces(text, keys, poem)
    share = np.sum((found.ends - found.starts)[found.gloss < 0.5]) / len(poem)
    fit: Fit = "whole" if share >= _WHOLE_SHARE else "partial" if share else "wrong"
    return Alignment(fit, tokens, found, poem, style.unspaced)


def cover_whole(text: Sounds, poem: Poem) -> Cover:
    """Of a short text, by all of a short poem."""
    return _cover(text, poem.sounds, np.arange(1, len(poem) + 1))


def _cover_by_pieces(text: Sounds, keys: list[str], poem: Poem) -> Cover:
    def cover_cores(pieces: list[tuple[slice, slice]]) -> None:
        for piece, core in pieces:
            part = Sounds(text.symbols, text.starts[piece], text.ends[piece])
            covered = _cover(part, poem.sounds, poem.places_quoted(keys[piece]))
            for whole, column in zip(found, covered, strict=True):
                whole[core] = column[core.start - piece.start : core.stop - piece.start]

    found, batches = _no_cover(len(keys)), in_batches(_pieces(text), lambda _: 1, _PIECES_AT_ONCE)
    list(in_threads(cover_cores, batches, quiet, ""))
    return found


def _no_cover(length: int) -> Cover:
    starts, ends = np.zeros((2, length), np.int64)
    return Cover(np.ones(length), starts, ends, np.zeros(length), np.zeros(length))


def _cover(text: Sounds, poem: Sounds, places: Ints) -> Cover:
    """Against the sounds of the poem at `places`."""
    # A palm leaf's அ has no sound of its own, and goes with the letter after it.
    sounding = text.ends > text.starts
    if not sounding.any() or not len(places):
        return _no_cover(len(sounding))
    voiced = Sounds(text.symbols, text.starts[sounding], text.ends[sounding])
    lengths = voiced.ends - voiced.starts
    begins_word = poem.starts.take(np.searchsorted(poem.starts, places), mode="clip") == places
    candidates = find_candidates(voiced, poem.symbols[places], begins_word)
    habits = LETTER_BY_LETTER if lengths.mean() < _LETTER_LENGTH else WORD_BY_WORD
    found = cover(candidates, lengths, len(places), habits)
    starts = places[found.starts] - 1
    ends = np.where(found.ends > found.starts, places[found.ends - 1], starts)
    spread = np.minimum(np.cumsum(sounding) - sounding, len(lengths) - 1)
    gloss: Floats = found.gloss[spread].clip(0, 1)
    return Cover(gloss, starts[spread], ends[spread], found.likeness[spread], found.claimed[spread])


def _pieces(text: Sounds) -> Iterator[tuple[slice, slice]]:
    """The tokens of each piece with its margins, and without."""
    size = len(text.symbols) + 1
    step = size if size <= LONGEST_WHOLE else _PIECE
    for at in range(0, size, step):
        edges = [at - _MARGIN, at, at + step, at + step + _MARGIN]
        low, first, stop, high = np.searchsorted(text.starts, edges).tolist()
        yield slice(low, high), slice(first, stop)


def _goes_on(before: Link, after: Link) -> bool:
    return before.text[1] == after.text[0] and before.poem[0] <= after.poem[0] <= before.poem[1]
