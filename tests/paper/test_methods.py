from dataclasses import replace

import numpy as np
import pytest

from scd_core.detectors.methods import detect, train
from scd_core.detectors.paper import PaperSettings
from scd_core.errors import UraiError
from scd_core.text.document import Document
from scd_core.text.layers import Note
from scd_core.text.scripts import to_iso
from scd_core.text.spans import Span, Voice

papers = pytest.mark.parametrize("method", ["hmm", "threshold", "word"])


def commentary(document):
    return [document.text[span.start : span.end] for span in document.commentary()]


@papers
def test_decisions_are_never_overruled(reviewed, method):
    detector = train(reviewed[1:], method)
    for voice in Voice:
        decided = reviewed[0].unlabelled().decide([Span(0, len(reviewed[0].text), voice)])
        assert set(detect([decided], detector)[0].voices) == {voice}


@papers
def test_empty_and_one_word_documents_are_read(reviewed, method):
    documents = [Document("empty", ""), Document("signs", " — "), Document("one", "மழை")]
    assert [len(each.voices) for each in detect(documents, train(reviewed, method))] == [0, 0, 1]
    assert detect([], train(reviewed, method)) == []


@papers
def test_one_document_is_enough(reviewed, method):
    [found] = detect([reviewed[0].unlabelled()], train(reviewed[:1], method))
    assert found.document.suggestions


@papers
@pytest.mark.parametrize("spans", [None, [], [(0, 7)]])
def test_without_a_gloss_the_message_says_what_is_missing(method, spans):
    document = Document("1", "one two")
    with pytest.raises(UraiError, match="commentary follows at least one whole word"):
        train([document if spans is None else document.labelled(spans)], method)


@pytest.mark.parametrize("method", ["hmm", "threshold"])
def test_a_model_learnt_in_tamil_script_reads_transliteration(reviewed, method):
    tamil = reviewed[0].unlabelled()
    found = detect([tamil, Document("iso", to_iso(tamil.text))], train(reviewed, method))
    assert found[0].voices.tolist() == found[1].voices.tolist()


@pytest.mark.parametrize("method", ["threshold", "word"])
def test_located_notes_teach_what_inline_glosses_do(method):
    noted = Document("1", "dark clouds gather", notes=(Note(5, 11, "rain is near"),))
    [found] = detect([Document("2", "dark clouds rain is near")], train([noted], method, window=1))
    assert commentary(found.document)[-1] == "rain is near"


def test_the_word_method_draws_by_its_counts_and_repeats_itself():
    taught = Document("1", "a b a a b b b c").labelled([(8, 15)])
    new = Document("2", "a c b new " * 1000)
    first, again = detect([new, new], train([taught], "word"))
    assert first.voices.reshape(-1, 4).mean(axis=0) == pytest.approx([0, 1, 0.75, 0.5], abs=0.05)
    assert np.array_equal(first.voices, again.voices)


def test_stems_and_stop_words_keep_the_offsets():
    taught = Document("1", "The cities grew larger").labelled([(16, 22)])
    detector = train([taught], "threshold", window=3, stemmer="english", stop_words=["the", "of"])
    [found] = detect([Document("2", "THE  City of the grew; unheard of things")], detector, 0.5)
    assert commentary(found.document) == ["things"]


def test_keys_follow_each_option():
    forms = ["Running", "running", "runs", "THE", "மரங்கள்", "maraṅkaḷ"]
    plain = PaperSettings()
    assert len(set(plain.keys(forms))) == 4
    assert len(set(replace(plain, lower_case=False).keys(forms))) == 5
    assert len(set(replace(plain, stemmer="english").keys(forms[:3]))) == 1
    assert len(set(replace(plain, stemmer="tamil").keys(["மரம்", "மரத்தை", "marattil"]))) == 1
    assert len(set(replace(plain, stemmer="tamil-lemmas").keys([*forms[4:], "மரம்"]))) == 1
    assert replace(plain, stop_words=("the",)).keys(forms).count("") == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"window": 4}, "odd number"),
        ({"window": 10**9 + 1}, "odd number"),
        ({"threshold": float("nan")}, "between 0 and 1"),
        ({"boundaries": [0.4, 0.2]}, "must rise"),
        ({"boundaries": []}, "must rise"),
        ({"stemmer": "klingon"}, "tamil"),
    ],
)
def test_bad_settings_are_named(reviewed, options, cause):
    with pytest.raises(UraiError, match=cause):
        train(reviewed, "hmm", **options)


@pytest.mark.parametrize(
    ("number", "value", "expected"),
    [
        (1, 0.3, (0.1, 0.3, 0.4, 0.7)),
        (1, 0.7, (0.1, 0.7, 0.71, 0.72)),
        (3, 0.0, (0.01, 0.02, 0.03, 0.04)),
        (0, 1.0, (0.96, 0.97, 0.98, 0.99)),
    ],
)
def test_a_boundary_pushes_its_neighbours(number, value, expected):
    assert PaperSettings().with_boundary(number, value).boundaries == expected


def test_an_unknown_method_lists_the_known():
    with pytest.raises(UraiError, match="hybrid, crf, hmm"):
        train([], "magic")
