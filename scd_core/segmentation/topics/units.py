"""The units between which a topic may change: lines, sentences or, failing both, short runs."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import regex

from scd_core.segmentation.sentences.rules import punctuated_starts
from scd_core.text.cuts import between
from scd_core.text.document import Document
from scd_core.text.letters import snap_to_letters

# In characters, since a palm leaf has no words to count.
_LONGEST_UNIT, _RUN = 1500, 120
_LINE_START = regex.compile(r"(?<=\S)[^\S\r\n]*+[\r\n]\s*+(?=\S)")
_WORD_START = regex.compile(r"\s++(?=\S)")


def unit_starts(document: Document) -> list[int]:
    """Offsets of all units, the first included. The editor's topic cuts are always among them."""
    text = document.text
    lines = [line.end() for line in _LINE_START.finditer(text)]
    sentences = document.sentences.starts() or punctuated_starts(document)
    chosen = sentences if _are_wrapped(lines, sentences) else lines
    starts = sorted({0, *chosen, *document.topics.made})
    starts = _divided(starts, len(text), lambda start, end: between(sentences, start, end))
    return _divided(starts, len(text), lambda start, end: _runs(text, start, end))


def _are_wrapped(lines: list[int], sentences: Sequence[int]) -> bool:
    """Lines that end wherever the page does tell nothing of the sense."""
    together = len(set(lines) & set(sentences))
    return len(sentences) > len(lines) / 4 and together <= min(len(lines), len(sentences)) / 4


def _divided(
    starts: list[int], length: int, divide: Callable[[int, int], Iterable[int]]
) -> list[int]:
    long = [unit for unit in pairwise([*starts, length]) if unit[1] - unit[0] > _LONGEST_UNIT]
    return sorted({*starts, *(start for unit in long for start in divide(*unit))})


def _runs(text: str, start: int, end: int) -> Iterable[int]:
    for at in range(start + _RUN, end - _RUN, _RUN):
        space = _WORD_START.search(text, at, at + _RUN // 2)
        yield space.end() if space else snap_to_letters(text, at, at)[0]
