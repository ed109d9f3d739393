"""Sandhi: what becomes of two words, or of a stem and its ending, where they meet."""

from collections.abc import Iterator
from enum import IntFlag
from functools import cache
from typing import NamedTuple

from scd_core.morphology.sounds import ALPHABET, CONSONANTS, VOWELS, is_light
from scd_core.text.spans import Range

FINALS = VOWELS + "ṇmṉyrlḻḷ"
INITIALS = VOWELS + "kctnpmyvñ"
_FRONT = "iīeē"
_STOPS = "kctp"
_NASAL_BEFORE = {"k": "ṅ", "c": "ñ", "t": "n"}


class Shape(IntFlag):
    """What sandhi asks about the first of two words."""

    HEAVY = 1
    CLOSED = 2
    """One short vowel and a consonant, as in kal."""
    OPEN = 4
    """The same with u, as in pacu."""
    POINTING = 8
    """The demonstratives a, i and u, and the interrogative e."""
    WORD = HEAVY | CLOSED | OPEN


class Junction(NamedTuple):
    """A word that ends in `left` and one that begins with `right` are written with `surface`."""

    left: str
    right: str
    surface: str
    before: str
    """The sounds that may precede."""
    after: str
    """The sounds that may follow."""
    cost: float
    """How unusual it is, as a negative logarithm."""
    first: Shape = Shape.WORD
    """After a word of another shape it is far more unusual."""


def _before_vowels() -> Iterator[Junction]:
    yield Junction("u", "", "", "kcṭtpṟ", VOWELS, 0.3, Shape.HEAVY)
    yield Junction("u", "", "", "vlḷḻrṇṉm", VOWELS, 1, Shape.HEAVY)
    yield Junction("u", "", "i", "kcṭtpṟ", "y", 1, Shape.HEAVY)
    yield Junction("u", "", "", "ū", "u", 3)
    yield Junction("", "", "y", _FRONT, VOWELS, 0)
    yield Junction("", "", "y", "aā", VOWELS, 4)
    yield Junction("", "", "v", "aāūoōē", VOWELS, 0.5)
    yield Junction("", "", "v", "u", VOWELS, 0.5, Shape.OPEN)
    yield Junction("", "", "vv", "aiue", VOWELS, 0, Shape.POINTING)
    yield Junction("", "", "v", "aiue", "y", 0, Shape.POINTING)


def _doubling() -> Iterator[Junction]:
    for stop in _STOPS:
        yield Junction("", "", stop, VOWELS + "yrḻ", stop, 0, Shape.WORD | Shape.POINTING)
    for sound in "ṇṉmylḷ":
        yield Junction("", "", sound, sound, VOWELS, 0, Shape.CLOSED)
        yield Junction("", "", sound + "u", sound, "kctpmnv", 6, Shape.CLOSED)
    for sound in "mnñv":
        yield Junction("", "", sound, "aiue", sound, 0, Shape.POINTING)
    yield Junction("y", "", "", VOWELS, "y", 4)


def _final_m() -> Iterator[Junction]:
    for stop, nasal in _NASAL_BEFORE.items():
        yield Junction("m", "", nasal, VOWELS + "r", stop, 0)
        yield Junction("", "", nasal, VOWELS + "ry", stop, 4)
    for stop in _STOPS:
        yield Junction("m", "", stop, "a", stop, 1, Shape.HEAVY)
    yield Junction("m", "", "", VOWELS, "mnñ", 0.7, Shape.HEAVY)
    yield Junction("m", "", "", "a", "vy", 2, Shape.HEAVY)
    yield Junction("m", "", "v", "a", VOWELS, 2, Shape.HEAVY)
    yield Junction("m", "", "v", "e", "v", 0, Shape.CLOSED)
    yield Junction("m", "", "n", VOWELS, "n", 0, Shape.CLOSED)


def _final_liquids_and_nasals() -> Iterator[Junction]:
    for liquid, nasal, stop in ("lṉṟ", "ḷṇṭ"):
        yield Junction(liquid, "", stop, VOWELS, "kcp", 0.3)
        yield Junction(nasal, "", stop, VOWELS, "kcp", 0.3)
        yield Junction(liquid, "", nasal, VOWELS, "mñ", 0.3)
        yield Junction(liquid, "", nasal, VOWELS, "kcp", 1.5, Shape.CLOSED)
        yield Junction(liquid, "t", stop + stop, VOWELS, VOWELS, 0.7)
        yield Junction(liquid, "t", stop, VOWELS, VOWELS, 1.5, Shape.HEAVY)
        yield Junction(liquid, "t", "ḵ" + stop, VOWELS, VOWELS, 0, Shape.CLOSED)
        yield Junction(liquid, "t", nasal + stop, VOWELS, VOWELS, 1.5, Shape.CLOSED)
        yield Junction(nasal, "t", nasal + stop, VOWELS, VOWELS, 0.3)
        yield Junction(nasal, "t", stop + stop, VOWELS, VOWELS, 1.5)
        yield Junction(nasal, "t", stop, VOWELS, VOWELS, 3, Shape.HEAVY)
        for final in (liquid, nasal):
            yield Junction(final, "n", nasal + nasal, VOWELS, VOWELS, 0.3, Shape.CLOSED)
            yield Junction(final, "n", nasal, VOWELS, VOWELS, 1, Shape.HEAVY)
    yield Junction("ḻ", "n", "ṇ", VOWELS, VOWELS, 3)


JUNCTIONS = (
    # The first needs a space, and lets a word begin and end with anything.
    Junction("", "", "", ALPHABET, ALPHABET, 6),
    Junction("", "", "", FINALS, INITIALS, 0),
    *_before_vowels(),
    *_doubling(),
    *_final_m(),
    *_final_liquids_and_nasals(),
)
_LEFTS, _RIGHTS = {each.left for each in JUNCTIONS}, {each.right for each in JUNCTIONS}
# By the last sound that is written: the junctions after which a word alone looks changed.
_LEAVING_A_TRACE = {
    sound: [
        junction
        for junction in JUNCTIONS[2:]
        if not junction.right
        and (junction.surface[-1:] == sound or (not junction.surface and sound in CONSONANTS))
    ]
    for sound in ALPHABET
}


def before_vowel(stem: str) -> str:
    """A stem as it stands before an ending that begins with a vowel."""
    if stem[-1] in _FRONT:
        return stem + "y"
    if stem[-1] == "u" and stem[-2:-1] not in VOWELS and not is_light(stem):
        return stem[:-1]
    if stem[-1] in VOWELS:
        return stem + "v"
    return stem + stem[-1] if is_light(stem) and stem[-1] in CONSONANTS else stem


def hardened(stem: str) -> str:
    """A stem as it stands before a stop: kal gives kaṟ, and nāḷ gives nāṭ."""
    return stem[:-1] + {"l": "ṟ", "ṉ": "ṟ", "ḷ": "ṭ", "ṇ": "ṭ"}.get(stem[-1], stem[-1])


def restored(piece: str, following: str = "") -> Iterator[tuple[str, float]]:
    """The words, with a cost, that are written `piece` before the sound `following`, or any."""
    for left, _, surface, before, after, cost, first in _LEAVING_A_TRACE.get(piece[-1:], ()):
        kept = piece[: len(piece) - len(surface)]
        if kept and piece.endswith(surface) and following in after and kept[-1] in before:
            word = kept + left
            if first & Shape.HEAVY or (
                len(word) == 1 if first is Shape.POINTING else is_light(word)
            ):
                yield word, cost


def spellings(word: str, sounds: str, start: int, end: int) -> Iterator[Range]:
    """The places between `start` and `end` where `sounds` has the word, in any shape of sandhi."""
    for right in {"", word[:1]} & _RIGHTS:
        for left in {"", word[-1:]} & _LEFTS:
            core = word[len(right) : len(word) - len(left)]
            at = sounds.find(core, start, end) if core else -1
            while at >= 0:
                beyond = at + len(core)
                before = _opening(sounds[max(at - 3, 0) : at + 1], right)
                after = _closing(sounds[beyond - 1 : beyond + 3], left)
                if before is not None and after is not None:
                    yield at - before, beyond + after
                at = sounds.find(core, at + 1, end)


@cache
def _opening(sounds: str, right: str) -> int | None:
    """How much before the last sound is a junction's; None if it cannot stand for `right`."""
    fitting = (
        len(each.surface)
        for each in JUNCTIONS
        if each.right == right
        and (right or not each.left)
        and _stands_at(each, sounds, len(sounds) - 1 - len(each.surface))
    )
    return max(fitting, default=None if right else 0)


@cache
def _closing(sounds: str, left: str) -> int | None:
    """The same after the first sound."""
    fitting = (
        len(each.surface) for each in JUNCTIONS if each.left == left and _stands_at(each, sounds, 1)
    )
    return max(fitting, default=None if left else 0)


def _stands_at(junction: Junction, sounds: str, at: int) -> bool:
    end = at + len(junction.surface)
    is_written = at > 0 and sounds.startswith(junction.surface, at)
    return (
        is_written and sounds[at - 1] in junction.before and sounds[end : end + 1] in junction.after
    )


def may_end_a_word(sounds: str) -> bool:
    return sounds[-1] in FINALS and not sounds.endswith("iy")
