"""The text that the encoder is shown. It knows Tamil in Tamil script and in no other."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Ints
from scd_core.detectors.hybrid.passage import Passage
from scd_core.text.keys import sound_keys
from scd_core.text.scripts import to_tamil

_LONGEST_FORM, _LONGEST_GAP = 60, 6
_SAMPLE = 20_000
# About one sound in twenty of Tamil is one of these, which Sanskrit and Hindi lack.
_ONLY_TAMIL, _LEAST_SHARE = re.compile("[ṉṟḻ]"), 0.01
_ONE_SYLLABLE = re.compile("[^aāiīuūeēoō][aāiīuūeēoō]|a[iu]")
_LATIN = re.compile("[a-z]")
_SPACES = re.compile(r"\s+")


class Rendering(NamedTuple):
    text: str
    starts: Ints
    """Where each token is in the text. The Latin letters of one Tamil letter share a range."""
    ends: Ints


def is_tamil(passages: Sequence[Passage]) -> bool:
    forms = list(chain.from_iterable(passage.forms for passage in passages))
    sounds = "".join(sound_keys(forms[:: 1 + len(forms) // _SAMPLE]))
    return len(_ONLY_TAMIL.findall(sounds)) > _LEAST_SHARE * len(sounds)


def render(passage: Passage, tamil: bool) -> Rendering:
    forms = [form[:_LONGEST_FORM] for form in passage.forms]
    gaps = [_SPACES.sub(" ", gap)[-_LONGEST_GAP:] for gap in passage.gaps]
    firsts = list(range(len(forms) + 1))
    if tamil:
        forms, firsts = _in_tamil_script(forms, gaps)
    following = [gaps[stop - 1] for stop in firsts[1:]]
    parts = list(chain.from_iterable(zip(forms, following, strict=True)))
    edges = np.cumsum([0, *map(len, parts)])
    starts, ends = (np.repeat(edge, np.diff(firsts)) for edge in (edges[:-1:2], edges[1::2]))
    return Rendering("".join(parts), starts, ends)


def _in_tamil_script(forms: list[str], gaps: list[str]) -> tuple[list[str], list[int]]:
    """Words or syllables, and the token at which each begins."""
    keys = sound_keys(forms)
    firsts = [
        at
        for at in range(len(keys))
        if not at or gaps[at - 1] or not _ONE_SYLLABLE.fullmatch(keys[at - 1] + keys[at])
    ] + [len(keys)]
    units = list(pairwise(firsts))
    spelt = to_tamil("\0".join("".join(keys[first:stop]) for first, stop in units)).split("\0")
    # A word with sounds that Tamil lacks is of another language.
    return [
        "".join(forms[first:stop]) if _LATIN.search(word) else word
        for word, (first, stop) in zip(spelt, units, strict=True)
    ], firsts
