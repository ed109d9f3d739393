"""Sentences by their punctuation, with no training."""

from collections.abc import Iterator, Set
from typing import NamedTuple

import regex

from scd_core.segmentation.sentences.abbreviations import (
    CLOSING_FORMULAS,
    LISTED,
    is_initial,
    word_key,
)
from scd_core.segmentation.sentences.tamil import CLOSING, Ending, ending_of
from scd_core.text.document import Document
from scd_core.text.layers import SignKind
from scd_core.text.tokens import masked

STOPS = r".?!…।॥|。！？؟۔։።"
CLOSERS = r"\p{Pe}\p{Pf}\"'"
OPENERS = r"\p{Ps}\p{Pi}\"'"
_STOP = regex.compile(
    rf"(?P<stop>[{STOPS}]++(?:[^\S\n]*+(?:\d++[^\S\n]*+[।॥|]++|[{STOPS}]++(?!\w)))*+)"
    rf"(?P<closers>(?:[{CLOSERS}]|[^\S\n][\p{{Pe}}\p{{Pf}}](?!\w))*+)(?P<space>\s*+)"
)
_WORD_BEFORE = regex.compile(r"(?r)[\w.-]{0,30}")
_WORD_AFTER = regex.compile(rf"[{OPENERS}]*+(\w{{0,30}})")
_ASIDE = regex.compile(r"\([^()\n]{1,60}\)|\[[^\[\]\n]{1,60}\]")
_REFERENCE = regex.compile(r"[(\[][^()\[\]\n]{0,50}\d\.?[)\]](?P<stop>\.?)\s*+")
_PARAGRAPH = regex.compile(r"(?<=\S)[^\S\n]*+\n[^\S\n]*+\n\s*+(?=\S)")
_QUOTING = (Ending.QUOTATIVE, Ending.REPORTING)
_READ_AS_TEXT = (SignKind.MARK, SignKind.HEADING)
_NEXT_TEXT = regex.compile(r"\s*+")
_OPENING_WORDS = frozenset(
    "The This That These There It He She They We You In But However If When What My Please".split()
)


class Stop(NamedTuple):
    """A mark that might end a sentence, and what stands around it."""

    word: str
    word_start: int
    mark: str
    closers: str
    spaced: bool
    next_word: str
    next_start: int


def stops(text: str) -> Iterator[Stop]:
    """All but those inside a short aside in brackets, such as (தொல். சொல். 12)."""
    plain = _ASIDE.sub(lambda aside: aside[0][:-2].replace(".", "-") + aside[0][-2:], text)
    for stop in _STOP.finditer(plain):
        before = _WORD_BEFORE.match(text, 0, stop.start())
        after = _WORD_AFTER.match(text, stop.end())
        assert before and after  # Both patterns match nothing too.
        word, spaced = before[0].strip("-."), bool(stop["space"])
        yield Stop(
            word, before.start(), stop["stop"], stop["closers"], spaced, after[1], stop.end()
        )


def punctuated_starts(document: Document, abbreviations: Set[str] = LISTED) -> list[int]:
    """Where the marks and blank lines say that a sentence begins."""
    text = scanned(document)
    starts = [len(text) - len(text.lstrip())]
    for stop in stops(text):
        if stop.next_start > starts[-1] and _ends_sentence(stop, starts[-1], text, abbreviations):
            # A reference after the stop belongs to the sentence that it supports.
            reference = _REFERENCE.match(text, stop.next_start)
            starts.append(reference.end() if reference else stop.next_start)
    return sorted({*starts[1:], *layout_starts(document, text)} - {len(text)})


def scanned(document: Document) -> str:
    """The text with folio numbers and the like blanked, since their stops end nothing."""
    return masked(document.text, [s for s in document.signs if s.kind not in _READ_AS_TEXT])


def layout_starts(document: Document, text: str) -> list[int]:
    """Where the scanned text goes on after a blank line, and on either side of a heading."""
    edges = (at for sign in document.signs if sign.kind is SignKind.HEADING for at in sign[:2])
    spaces = [*_PARAGRAPH.finditer(text), *(_NEXT_TEXT.match(text, edge) for edge in edges)]
    return [space.end() for space in spaces if space and space.start() > 0]


def is_abbreviation(word: str, abbreviations: Set[str]) -> bool:
    key = word_key(word)
    return key in abbreviations or key in CLOSING_FORMULAS or is_initial(word)


def _ends_sentence(stop: Stop, sentence_start: int, text: str, abbreviations: Set[str]) -> bool:
    if (
        text.startswith((",", ";", ":"), stop.next_start)
        or ending_of(word_key(stop.next_word)) in _QUOTING
    ):
        return False
    if stop.mark[0] not in ".?!…":
        return True
    if not stop.spaced:
        return _lacks_its_space(stop)
    if stop.mark == ".":
        is_numbering = stop.word.isdigit() and stop.word_start == sentence_start
        return not is_numbering and _is_full_stop(stop, abbreviations)
    trails_off = stop.mark.startswith(("..", "…", ". ."))
    return not ((trails_off or stop.closers) and stop.next_word[:1].islower())


def _lacks_its_space(stop: Stop) -> bool:
    if stop.mark != ".":
        return stop.mark[0] in "?!" and stop.next_word.istitle() and not stop.closers
    return ending_of(word_key(stop.word)) in CLOSING and not stop.word.isascii()


def _is_full_stop(stop: Stop, abbreviations: Set[str]) -> bool:
    if word_key(stop.word) in CLOSING_FORMULAS:
        return True
    if is_abbreviation(stop.word, abbreviations):
        return stop.next_word in _OPENING_WORDS
    return not (stop.next_word[:1].isdigit() and stop.word.lower() == "no")
