from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from scd_core.alignment import align
from scd_core.detectors import model_file
from scd_core.detectors.hybrid import HybridDetector
from scd_core.detectors.methods import detect, train
from scd_core.errors import UraiError
from scd_core.formats.cleaning import base_text
from scd_core.text.document import Document
from scd_core.text.scripts import to_iso
from scd_core.text.spans import By, Span, Voice


def bare(documents):
    return [replace(document.unlabelled(), base=None) for document in documents]


def share_wrong(gold, detections):
    pairs = zip(gold, detections, strict=True)
    return np.concatenate([d.voices != d.tokens.voices(g.decisions) for g, d in pairs]).mean()


def respelt(document, spell):
    text, commentary = "", []
    for span in document.voices():
        piece = spell(document.text[span.start : span.end])
        commentary += [(len(text), len(text) + len(piece))] * span.voice
        text += piece
    return Document(document.id, text).labelled(commentary)


def as_on_a_leaf(text):
    return regex.sub(r"[\s்]", "", text).replace("ே", "ெ").replace("ோ", "ொ")


@pytest.mark.parametrize("method", ["hybrid", "crf"])
def test_unseen_verses_are_labelled_far_better_than_by_one_voice(verses, method):
    held_out = verses[::5]
    model = train([replace(v, base=None) for v in verses if v not in held_out], method)
    assert share_wrong(held_out, detect(bare(held_out), model)) < 0.25


@pytest.mark.parametrize("seed", range(3))
def test_a_small_model_is_not_thrown_by_text_that_it_has_seen(verses, seed, monkeypatch):
    monkeypatch.setattr(HybridDetector, "recipe", replace(HybridDetector.recipe, seed=seed))
    assert share_wrong(verses, detect(bare(verses), train(verses))) < 0.02


def test_a_long_poem_without_commentary_is_base_text(verses, model):
    poem = Document("poem", "\n".join(verse.base for verse in verses if verse.base))
    assert detect([poem], model)[0].voices.mean() < 0.05


def test_a_model_reads_iso_as_it_reads_tamil_script(verses, model):
    (tamil,) = detect(bare(verses[:1]), model)
    (iso,) = detect([Document("iso", to_iso(verses[0].text).upper())], model)
    assert iso.probability == pytest.approx(tamil.probability)


def test_a_stored_model_of_print_reads_palm_leaves(verses, model):
    leaves = [respelt(verse, as_on_a_leaf) for verse in verses]
    stored = model_file.loads(model_file.dumps(model))
    assert share_wrong(leaves, detect(bare(leaves), stored)) < 0.2


def test_voices_that_change_inside_words_are_learnt_by_letter(verses):
    fused = [respelt(verse, str.strip) for verse in verses]
    detections = detect(bare(fused), train(fused))
    assert max(map(len, detections[0].tokens.forms)) <= 2
    assert share_wrong(fused, detections) < 0.2


def test_a_letter_shared_by_two_voices_is_flagged_and_undone():
    text = "கல்லாதார்செல்வம்கெடுமறிவில்லாதவர்பொருளழிந்துபோகும்"
    (found,) = detect([Document("a", text, base="கல்லாதார் செல்வம் கெடு")])
    (gloss,) = found.document.commentary()
    assert (text[gloss.start :][:3], gloss.shared) == ("மறி", True)
    assert base_text(found.document).strip().endswith("கெடும்")


def test_dashes_are_used_where_present_and_not_missed_where_absent(verses):
    def printed(verse):
        return respelt(verse, lambda piece: f"- {piece};" if piece == piece.strip() else piece)

    held_out = verses[::5]
    model = train([printed(verse) for verse in verses if verse not in held_out])
    with_dashes = [printed(verse) for verse in held_out]
    assert share_wrong(with_dashes, detect(bare(with_dashes), model)) < 0.05
    assert share_wrong(held_out, detect(bare(held_out), model)) < 0.3


def test_the_poem_alone_labels_a_document(verses):
    known = [verse for verse in verses if verse.base]
    assert share_wrong(known, detect([verse.unlabelled() for verse in known])) < 0.04


def test_documents_without_a_poem_learn_from_those_with_one(verses):
    held_out = verses[::5]
    known = [verse.unlabelled() for verse in verses if verse.base and verse not in held_out]
    found = detect(bare(held_out) + known)
    assert share_wrong(held_out, found[: len(held_out)]) < 0.3
    assert "No poem is known" in found[0].notices[0]


def test_a_wrong_poem_is_reported_and_changes_nothing(verses, model):
    (plain,) = bare(verses[:1])
    without, wrong = detect([plain, replace(plain, base="கல்வி கரையில கற்பவர் நாள்சில")], model)
    assert wrong.probability == pytest.approx(without.probability, abs=1e-4)
    assert (without.notices, len(wrong.notices)) == ((), 1)


def test_half_a_poem_is_reported_and_the_other_half_stays_base_text(verses):
    model = train([replace(v, id=f"{v.id}-{copy}") for copy in range(6) for v in verses])
    short = replace(verses[0].unlabelled(), base=verses[0].base.partition("\n")[0])
    (found,) = detect([short], model)
    assert "lack" in found.notices[0]
    assert share_wrong(verses[:1], [found]) < 0.1


@pytest.mark.parametrize(("poem", "cause"), [(None, "no known poem"), ("x y z", "not found")])
def test_with_nothing_to_go_on_there_is_no_guess(verses, poem, cause):
    with pytest.raises(UraiError, match=cause):
        detect([replace(verses[0].unlabelled(), base=poem)])


def test_suggestions_and_bulk_acceptance_teach_nothing(verses, model):
    suggested = [detection.document for detection in detect(bare(verses), model)]
    accepted = [
        each.decide(span._replace(by=By.BULK) for span in each.suggestions) for each in suggested
    ]
    with pytest.raises(UraiError, match="nothing to learn"):
        train(suggested + accepted)


def test_one_voice_alone_is_refused_by_name():
    with pytest.raises(UraiError, match="Nothing is marked as commentary"):
        train([Document("a", "அகர முதல").labelled([])])


def test_one_tiny_document_gives_a_working_model():
    model = train([Document("a", "அகர முதல").labelled([(4, 8)])])
    texts = ["அகர முதல", "அகர", "", " - "]
    found = detect([Document(text, text) for text in texts], model)
    assert [len(each.voices) for each in found] == [2, 1, 0, 0]
    assert found[0].voices.tolist() == [0, 1]


def test_a_decision_is_held_whatever_the_model_thinks(verses, model):
    gloss = verses[0].commentary()[0]
    overruled = bare(verses)[0].decide([Span(gloss.start, gloss.end, Voice.BASE)])
    (found,) = detect([overruled], model, threshold=0.001)
    held = found.tokens.voices(overruled.decisions) == Voice.BASE
    assert not found.voices[held].any()
    assert not found.probability[held].any()


def test_the_threshold_biases_the_decoder(verses, model):
    shares = [
        np.concatenate([each.voices for each in detect(bare(verses), model, threshold)]).mean()
        for threshold in (0.02, 0.5, 0.98)
    ]
    assert shares[0] > shares[1] > shares[2]


def test_a_document_gets_the_same_answer_alone_and_in_a_large_batch(verses, model):
    (alone,) = detect(bare(verses[-1:]), model)
    assert detect(bare(verses) * 70, model)[-1].probability == pytest.approx(
        alone.probability, abs=1e-3
    )


@pytest.mark.parametrize("array", ["vectors", "codes"])
def test_a_model_whose_arrays_do_not_fit_is_refused(model, array):
    parts = model.to_parts()
    parts["reader"]["tagger"][array] = parts["reader"]["tagger"][array][:-3]
    with pytest.raises(UraiError, match="damaged"):
        model_file.loads(model_file.dumps(SimpleNamespace(method="hybrid", to_parts=lambda: parts)))


@given(
    st.text("அஇகமரதாிெோ் \n-thā中r\u0325\u0332", max_size=60),
    st.text("அஇகமரதாிெோ் \n-thā中r\u0325\u0332", max_size=20),
)
def test_any_text_and_poem_give_links_and_spans_inside_them(model, gloss, poem):
    document = Document("a", f"{poem} {gloss}", base=poem)
    for link in align(document).links:
        assert 0 <= link.poem[0] < link.poem[1] <= len(poem)
    (found,) = detect([document], model)
    assert "".join(document.text[s.start : s.end] for s in found.document.voices()) == document.text
    assert np.isfinite(found.probability).all()


def test_on_another_work_the_poem_decides(verses):
    model = train([replace(v, id=f"{v.id}-{copy}") for copy in range(6) for v in verses])
    text = "the heron waits a tall bird stays very long beside the silent river near quiet water"
    (found,) = detect([Document("a", text, base="The heron waits beside the silent river")], model)
    assert base_text(found.document).strip() == "the heron waits beside the silent river"
    assert found.notices == ()
