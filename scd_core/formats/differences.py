"""Where two versions of a text differ, word by word or letter by letter."""

import unicodedata
from itertools import accumulate
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from scd_core.text.spans import Range

_UNIT = regex.compile(r"(?:\p{Han}|[\p{L}\p{M}\p{N}]+|\S|^)\s*")


class Change(NamedTuple):
    old: Range
    new: Range


def differences(old: str, new: str) -> list[Change]:
    """Word by word, so that a moved boundary never lands in the wrong word."""
    if old == new:
        return []
    before, after = _UNIT.findall(old), _UNIT.findall(new)
    here, there = ([0, *accumulate(map(len, units))] for units in (before, after))
    changes: list[Change] = []
    is_open = False
    for step in Levenshtein.opcodes(compared(before), compared(after), score_hint=32):
        first, last, start, end = step.src_start, step.src_end, step.dest_start, step.dest_end
        if step.tag == "equal":
            changes += [
                Change((here[i], here[i + 1]), (there[j], there[j + 1]))
                for i, j in zip(range(first, last), range(start, end), strict=True)
                if before[i] != after[j]
            ]
        else:
            origin = changes.pop() if is_open else Change((here[first], 0), (there[start], 0))
            changes.append(Change((origin.old[0], here[last]), (origin.new[0], there[end])))
        is_open = step.tag != "equal"
    return changes


def compared(units: list[str]) -> list[str]:
    """As they are compared: composed, and without the spaces after them."""
    return [unicodedata.normalize("NFC", unit.rstrip()) for unit in units]


def letter_changes(was: str, now: str) -> list[Change]:
    same = Levenshtein.opcodes(was, now).as_matching_blocks()
    ends = [(0, 0), *((block.a + block.size, block.b + block.size) for block in same)]
    changes = (
        Change((a, block.a), (b, block.b)) for (a, b), block in zip(ends, same, strict=False)
    )
    return [
        change
        for change in changes
        if change.old[0] < change.old[1] or change.new[0] < change.new[1]
    ]
