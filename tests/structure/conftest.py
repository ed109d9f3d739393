"""Made-up texts whose sentences and sections are known."""

import random
from itertools import accumulate

import pytest

from scd_core.text.cuts import Cuts
from scd_core.text.document import Document

SYLLABLES = [consonant + vowel for consonant in "கசடதபமயலவ" for vowel in ("", "ா", "ி", "ோ", "ே")]


def coined(dice, count):
    return ["".join(dice.choices(SYLLABLES, k=3)) for _ in range(count)]


def joined(name, parts):
    """The document, and where its parts begin."""
    return Document(name, "".join(parts)), tuple(accumulate(map(len, parts[:-1])))


@pytest.fixture
def sectioned():
    def make(lengths, seed=0, space=" ", line_end="\n"):
        dice, common = random.Random(seed), coined(random.Random("common"), 30)
        sections = []
        for length in lengths:
            own = coined(dice, 12)
            lines = (dice.sample(own, 4) + dice.sample(common, 5) for _ in range(length))
            sections.append("".join(space.join(dice.sample(ws, 9)) + line_end for ws in lines))
        return joined(f"sections-{seed}", sections)

    return make


@pytest.fixture
def spoken():
    """Sentences that end in words no rule knows, so that only learning can find them."""

    def make(count, seed=0, space=" ", stop="", decided=False):
        dice, nouns = random.Random(seed), coined(random.Random("nouns"), 40)
        words = (dice.choices(nouns, k=dice.randint(3, 8)) for _ in range(count))
        parts = [space.join([*ws, dice.choice(["ஞூழு", "ஙூழு"])]) + stop + space for ws in words]
        document, starts = joined(f"spoken-{seed}", parts)
        cuts = Cuts.decided(starts, len(document.text)) if decided else Cuts()
        return Document(document.id, document.text, sentences=cuts), starts

    return make
