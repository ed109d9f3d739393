"""Wrapping the hybrid's scores as lattices, with what the editor should know of them."""

import numpy as np
import regex

from scd_core.alignment.aligner import Alignment
from scd_core.arrays import Bools, Floats
from scd_core.detectors.hybrid import states
from scd_core.detectors.hybrid.passage import gloss_odds
from scd_core.detectors.protocol import Lattice
from scd_core.sequence.totals import Total
from scd_core.text.tokens import Tokens

POEM_NOTICES = {
    "missing": ("No poem is known for this text, so the suggestions are less sure.",),
    "wrong": ("The known poem was not found in this text, and was not used.",),
    "partial": ("Only part of the known poem was found in this text.",),
}
SHORT_POEM = ("The known poem seems to lack part of the base text.",)

_POEM_WEIGHT = 0.88
# No Tamil word begins with these consonants, and few with ம after a word that ends in u.
_SHARED = regex.compile(r"[ஙடணரலழளறன](?!்)|(?<=[ுூ]\0)ம(?!்)")


def lattice(
    tokens: Tokens,
    scores: Floats,
    by_letter: bool,
    notices: tuple[str, ...],
    base_length: Total | None = None,
) -> Lattice:
    shared = _shared_letters(tokens) if by_letter else None
    chain, voices = states.CHAIN, states.VOICES
    return Lattice(
        tokens, scores, chain, voices, notices, shared, by_token=True, base_length=base_length
    )


def poem_scores(alignment: Alignment) -> Floats:
    """By the known poem alone."""
    return _POEM_WEIGHT * gloss_odds(alignment)[:, None] * states.VOICES


def poem_lattice(alignment: Alignment) -> Lattice:
    notices = POEM_NOTICES.get(alignment.fit, ()) if len(alignment.tokens) else ()
    return lattice(alignment.tokens, poem_scores(alignment), alignment.by_letter, notices)


def _shared_letters(tokens: Tokens) -> Bools:
    pairs = zip(["", *tokens.forms], tokens.forms, tokens.gaps, strict=False)
    return np.array(
        [
            bool(before)
            and not gap
            and _SHARED.match(f"{before}\0{form}", len(before) + 1) is not None
            for before, form, gap in pairs
        ],
        bool,
    )
