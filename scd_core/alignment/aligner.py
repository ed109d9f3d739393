"""Aligning a document with its known poem."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from scd_core.alignment.candidates import find_candidates
from scd_core.alignment.cover import Cover, cover
from scd_core.alignment.passages import Work, grams, skeleton
from scd_core.alignment.walk import LETTER_BY_LETTER, WORD_BY_WORD
from scd_core.arrays import Floats, Ints
from scd_core.text.document import Document
from scd_core.text.sounds import Sounds, spell
from scd_core.text.spans import Range
from scd_core.text.style import Style
from scd_core.text.tokens import Tokens, letters, words

Fit = Literal["whole", "partial", "wrong", "missing"]

# In sounds. A longer text is aligned piece by piece, each with a margin and its own passage.
_LONGEST_WHOLE, _PIECE, _MARGIN = 2000, 700, 250
# With less of the poem plainly there, the lines that are quoted must be searched for.
_GRAM, _PLAIN_SHARE = 3, 0.5
_WHOLE_SHARE = 0.65
_LETTER_LENGTH = 2.5
_PRINTED = Style()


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
    poem: str = ""
    style: Style = _PRINTED

    @property
    def fits(self) -> bool:
        return self.fit in ("whole", "partial")

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """The base text and what it quotes: a link for a word, or for a run of letters in one."""
        poem = letters(self.poem)
        letter_of = _letter_of_each_sound(poem, words(self.poem), self.style)
        quoting = np.flatnonzero((self.cover.gloss < 0.5) & (self.cover.ends > self.cover.starts))
        spoken = np.bincount(letter_of, minlength=len(poem)) > 0
        links: list[Link] = []
        for token in quoting:
            first, last = letter_of[[self.cover.starts[token], self.cover.ends[token] - 1]]
            while last + 1 < len(poem) and not (spoken[last + 1] or poem.gaps[last + 1]):
                last += 1
            link = Link(
                (int(self.tokens.starts[token]), int(self.tokens.ends[token])),
                (int(poem.starts[first]), int(poem.ends[last])),
            )
            if self.style.unspaced and links and _goes_on(links[-1], link):
                before = links.pop()
                link = Link((before.text[0], link.text[1]), (before.poem[0], link.poem[1]))
            links.append(link)
        return tuple(links)

    @property
    def coverage(self) -> float:
        """The share of the poem's letters that the text quotes."""
        quoted = np.zeros(len(self.poem), bool)
        for link in self.links:
            quoted[slice(*link.poem)] = True
        return float(quoted[letters(self.poem).starts].mean()) if self.links else 0.0


def align(document: Document) -> Alignment:
    tokens = words(document.text, document.signs)
    style = Style.of(tokens)
    if style.unspaced:
        tokens = letters(document.text, document.signs)
    return align_tokens(tokens, document.base, style)


def align_tokens(tokens: Tokens, poem: str | None, style: Style) -> Alignment:
    found = _no_cover(len(tokens))
    poem_words = words(poem or "")
    if poem is None or not len(poem_words) or not len(tokens):
        return Alignment("missing", tokens, found)
    style = style._replace(leaf=style.leaf or Style.of(poem_words).leaf)
    keys, poem_keys = style.keys(tokens.forms), style.keys(poem_words.forms)
    text, verse = _run_together(keys), _run_together(poem_keys)
    if len(text.symbols) <= _LONGEST_WHOLE and _share_quoted(keys, poem_keys) >= _PLAIN_SHARE:
        found = _cover(text, verse, np.arange(1, len(verse.symbols)))
    else:
        work = Work(poem)
        for piece, core in _pieces(text):
            places = _sounds_in(work.quoted(keys[piece]), poem_words, verse)
            part = Sounds(text.symbols, text.starts[piece], text.ends[piece])
            inner = slice(core.start - piece.start, core.stop - piece.start)
            for whole, column in zip(found, _cover(part, verse, places), strict=True):
                whole[core] = column[inner]
    quoted = np.sum((found.ends - found.starts)[found.gloss < 0.5])
    if not quoted:
        return Alignment("wrong", tokens, _no_cover(len(tokens)))
    fit: Fit = "whole" if quoted >= _WHOLE_SHARE * len(verse.symbols) else "partial"
    return Alignment(fit, tokens, found, poem, style)


def _share_quoted(keys: list[str], poem_keys: list[str]) -> float:
    """Of the poem's letter groups, beyond what the poem read backwards finds by chance."""
    text, poem = skeleton(keys), skeleton(poem_keys)
    wanted = grams(poem, _GRAM)
    if not wanted:
        return float(poem in text)
    present = set(grams(text, _GRAM))
    found = sum(gram in present for gram in wanted)
    chance = sum(gram[::-1] in present for gram in wanted if gram[0] != gram[-1])
    return (found - chance) / max(1, len(wanted) - chance)


def _run_together(keys: list[str]) -> Sounds:
    return spell(keys, np.arange(len(keys)), np.zeros(len(keys), bool))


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
    step = size if size <= _LONGEST_WHOLE else _PIECE
    for at in range(0, size, step):
        edges = [at - _MARGIN, at, at + step, at + step + _MARGIN]
        low, first, stop, high = np.searchsorted(text.starts, edges).tolist()
        yield slice(low, high), slice(first, stop)


def _sounds_in(passages: list[Range], poem_words: Tokens, poem: Sounds) -> Ints:
    word_ranges = np.searchsorted(poem_words.starts, passages).reshape(-1, 2)
    runs = [np.arange(poem.starts[a], poem.ends[b - 1]) for a, b in word_ranges if a < b]
    return np.concatenate([np.zeros(0, np.int64), *runs])


def _letter_of_each_sound(letters: Tokens, words: Tokens, style: Style) -> Ints:
    """Letters can share a sound, as t and h do, so each is measured with the one before."""
    inside_word = (~np.isin(letters.starts, words.starts)).tolist()
    before = [
        form * inside for form, inside in zip(["", *letters.forms], inside_word, strict=False)
    ]
    pairs = style.keys([one + other for one, other in zip(before, letters.forms, strict=True)])
    sounds = [len(pair) - len(key) for pair, key in zip(pairs, style.keys(before), strict=True)]
    return np.repeat(np.arange(len(letters)), sounds)


def _goes_on(before: Link, after: Link) -> bool:
    return before.text[1] == after.text[0] and before.poem[0] <= after.poem[0] <= before.poem[1]
