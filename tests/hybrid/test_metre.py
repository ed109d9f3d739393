"""Made-up verses whose words hint at their voice only faintly, so that their length must tell."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.accuracy import joined
from scd_core.detectors import model_file
from scd_core.detectors.decoding import decode
from scd_core.detectors.methods import detect, train
from scd_core.errors import UraiError
from scd_core.formats.cleaning import base_text
from scd_core.project import Project
from scd_core.project.review.explaining import Reason, why
from scd_core.text.document import Document
from scd_core.text.spans import Span, Voice

SYLLABLES = [consonant + vowel for consonant in "kctpmnlrvy" for vowel in "aiueo"]


def verse(seed, base_words=12):
    """Two lemmas of any lengths, each with a gloss."""
    chance = np.random.default_rng(seed)
    first = chance.integers(1, base_words)
    text, glosses = "", []
    for length in (first, base_words - first):
        text += words(chance, length, SYLLABLES[:32]) + " "
        gloss = words(chance, chance.integers(3, 12), SYLLABLES[18:])
        glosses.append((len(text), len(text) + len(gloss)))
        text += gloss + " "
    return Document(str(seed), text).labelled(glosses)


def words(chance, count, syllables):
    return " ".join(chance.choice(syllables, count))


@pytest.fixture(scope="module")
def model():
    return model_file.loads(model_file.dumps(train([verse(seed) for seed in range(80)])))


def test_the_metre_mends_words_that_are_in_doubt(model):
    gold = [verse(seed) for seed in range(100, 400)]
    texts = [each.unlabelled() for each in gold]

    def wrong(lattices):
        found = zip(gold, map(decode, texts, lattices), strict=True)
        return sum(np.sum(d.voices != d.tokens.voices(g.decisions)) for g, d in found)

    lattices = model.weigh(texts)
    assert wrong(lattices) < 0.9 * wrong([replace(each, base_length=None) for each in lattices])


def test_a_decision_against_the_metre_is_held(model):
    text = verse(100).unlabelled()
    (found,) = detect([text.decide([Span(0, len(text.text), Voice.BASE)])], model)
    assert found.base_length
    assert not found.probability.any()


def test_the_editor_is_told_of_the_metre(model, tmp_path):
    document = verse(100)
    with Project(tmp_path / "a.urai") as project:
        reasons = why(project, document, 0, detect([document], model)[0])
    statement = "Reviewed verses have about 24 sounds of base text. This one has 24."
    assert Reason("Metre", statement) in reasons


def test_the_metre_is_silent_on_many_verses_on_a_fragment_and_beside_the_poem(model):
    many, one = joined([verse(seed) for seed in range(100, 104)]), verse(100)
    texts = [many, Document("part", one.text[:14]), replace(one, base=base_text(one))]
    found = detect([each.unlabelled() for each in texts], model)
    assert [each.base_length for each in found] == [None] * 3


def test_the_metre_speaks_for_a_verse_without_commentary(model):
    assert detect([Document("bare", base_text(verse(100)))], model)[0].base_length


def test_verses_of_all_lengths_have_no_metre():
    model = train([verse(seed, base_words=2 + seed) for seed in range(30)])
    assert detect([verse(100).unlabelled()], model)[0].base_length is None


def test_a_model_with_an_impossible_metre_is_refused(model):
    parts = model.to_parts()
    parts["reader"]["metre"][0] = [1e12, 5]
    with pytest.raises(UraiError, match="damaged"):
        model_file.loads(model_file.dumps(SimpleNamespace(method="hybrid", to_parts=lambda: parts)))
