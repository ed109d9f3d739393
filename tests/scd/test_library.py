import random

import pytest

from scd_core.scd.library import Library
from scd_core.text.document import Document


def glossed(name, poem, gloss):
    return Document(name, f"{poem} {gloss}").labelled([(len(poem) + 1, len(f"{poem} {gloss}"))])


SHELF = [
    glossed("rain", "dark clouds gather", "the monsoon is near"),
    glossed("storm", "thunder rolls", "the monsoon has come"),
    glossed("war", "spears glitter", "an army marches"),
]


def test_a_bare_poem_gets_the_gloss_of_the_same_words():
    poem = Document("new", "at dusk dark clouds gather over hills")
    [gloss] = Library(SHELF, list, 5).suggested_glosses(poem)
    assert poem.text[gloss.start : gloss.end] == "gather"
    assert (gloss.scd.text, gloss.scd.document) == ("the monsoon is near", "rain")


def test_documents_are_similar_by_their_commentary_not_their_poems():
    assert [found.id for found in Library(SHELF, list, 5).similar(SHELF[0])] == ["storm"]


def test_a_bare_poem_is_similar_by_its_suggested_glosses():
    similar = Library(SHELF, list, 5).similar(Document("new", "dark clouds gather"))
    assert [found.id for found in similar] == ["rain", "storm"]
    assert similar[0].similarity == pytest.approx(1)


def test_only_a_document_in_other_words_is_unlike_the_corpus():
    chance = random.Random(1)

    def phrase(letter, length):
        return " ".join(f"{letter}{chance.randrange(60)}" for _ in range(length))

    library = Library(
        [glossed(str(n), phrase("w", 9), phrase("w", 3)) for n in range(200)], list, 5
    )
    assert not library.familiarity(Document("like", phrase("w", 80))).is_unlike
    assert library.familiarity(Document("unlike", phrase("x", 80))).is_unlike


def test_a_document_that_is_the_whole_corpus_is_not_unlike_it():
    whole = Document("whole", "a b c d P " * 500).labelled((n, n + 1) for n in range(8, 5000, 10))
    assert Library([whole], list, 5).familiarity(whole) is None


@pytest.mark.parametrize("shelf", [[], [Document("empty", "")], SHELF])
@pytest.mark.parametrize("text", ["", "unheard"])
def test_with_nothing_to_go_on_nothing_is_claimed(shelf, text):
    library, document = Library(shelf, list, 5), Document("new", text)
    assert library.suggested_glosses(document) == library.similar(document) == []
    assert library.familiarity(document) is None
