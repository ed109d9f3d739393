import random

import pytest

from scd_core.text.document import Document


@pytest.fixture(scope="session")
def corpus():
    """Poems in words p0, p1…, and glosses in words g0, g1… with some of the poems' among them."""
    chance = random.Random(7)

    def phrase(letters):
        drawn = range(chance.randint(3, 7))
        return " ".join(f"{chance.choice(letters)}{chance.randrange(40)}" for _ in drawn)

    def document(number):
        text, spans = "", []
        for _ in range(4):
            text += phrase("p") + " "
            spans.append((len(text), len(text := text + phrase("ggggggp"))))
            text += " "
        return Document(f"d{number}", text).labelled(spans)

    return [document(number) for number in range(30)]
