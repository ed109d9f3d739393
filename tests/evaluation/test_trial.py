from dataclasses import replace

import numpy as np
import pytest

from scd_core.detectors.paper import PaperSettings
from scd_core.errors import UraiError
from scd_core.evaluation import Comparison, Trial, evaluate
from scd_core.evaluation.comparison import EVERYTHING
from scd_core.evaluation.learning_curve import learning_curve
from scd_core.evaluation.paper_evidence import PaperEvidence
from scd_core.evaluation.slips import likely_slips
from scd_core.evaluation.tuning import best_settings, best_threshold
from scd_core.text.document import Document
from scd_core.text.layers import Note
from scd_core.text.spans import By, Span, Voice


def joined(documents, name="long"):
    text, spans = "", []
    for document in documents:
        spans += [(len(text) + s.start, len(text) + s.end) for s in document.commentary()]
        text += document.text
    return Document(name, text).labelled(spans)


def flipped(document):
    return document.decide(span._replace(voice=Voice(1 - span.voice)) for span in document.voices())


@pytest.mark.parametrize("method", ["hmm", "threshold", "word"])
def test_a_folds_own_labels_never_touch_its_evidence(corpus, method):
    changed = [flipped(corpus[0]), *corpus[1:]]
    before, after = (
        Trial.of(each).held_out(method, training="counts") for each in (corpus, changed)
    )
    same = [np.array_equal(a.scores, b.scores) for a, b in zip(before, after, strict=True)]
    own_fold = Trial.of(corpus).folds == 0
    assert np.array(same)[own_fold].all()
    assert not all(same)


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("hmm", {}),
        ("hmm", {"training": "counts", "window": 3, "boundaries": (0.3, 0.5)}),
        ("hmm", {"whole_window": True, "stop_words": ("p1", "g2")}),
        ("threshold", {"threshold": 0.5}),
    ],
)
def test_the_sliders_evidence_is_that_of_real_training(corpus, method, options):
    noted = Document("noted", "p1 p2 p3 p4", notes=(Note(3, 5, "g1"),))
    trial = Trial.of([*corpus, noted])
    quick = PaperEvidence(trial).lattices(method, PaperSettings.from_json(options))
    for ours, real in zip(quick, trial.held_out(method, **options), strict=True):
        assert ours.scores == pytest.approx(real.scores)


def test_copies_and_unread_text_are_not_scored(corpus):
    copy = replace(corpus[0], id="copy")
    bulk = corpus[5].labelled([], By.BULK)
    corrected = corpus[6].unlabelled().decide([Span(0, 2)])
    trial = Trial.of([*corpus[:5], copy, bulk, corrected])
    assert trial.documents == corpus[:5]
    assert corrected in trial.others


def test_the_read_part_of_a_lone_document_is_divided(corpus):
    whole = joined(corpus)
    half = replace(whole, decisions=whole.decisions[: len(whole.decisions) // 2])
    trial = Trial.of([half])
    assert trial.fold_count == 5
    assert "".join(each.text for each in trial.documents) == whole.text[: half.decisions[-1].end]


def test_a_long_documents_passages_share_a_fold(corpus):
    trial = Trial.of([joined(corpus * 8), *corpus[:2]])
    folds = [
        fold for each, fold in zip(trial.documents, trial.folds, strict=True) if each.id == "long"
    ]
    assert len(folds) > 1
    assert len(set(folds)) == 1


def test_a_large_corpus_is_sampled_and_says_so(corpus):
    trial = Trial.of(corpus, most_characters=1500)
    assert sum(len(document.text) for document in trial.documents) == pytest.approx(1500, rel=0.2)
    assert "a sample of" in trial.describe()


@pytest.mark.parametrize("documents", [[], [Document("1", "a")], [Document("1", "a").labelled([])]])
def test_too_little_is_said_plainly(documents):
    with pytest.raises(UraiError, match="too little to measure"):
        Trial.of(documents)


def test_unspaced_text_is_counted_in_letters_and_a_failure_is_noted():
    documents = [Document(str(n), f"அகரமுதல{n}").labelled([(3, 8)]) for n in range(3)]
    comparison = evaluate(documents, ["hmm"])
    assert comparison.rows()[0]["letters wrong in 100"] == round(100 * 3 / 7, 1)
    assert list(comparison.failures) == ["hmm"]
    assert Comparison.from_json(comparison.to_json()) == comparison


def test_methods_beat_the_floor_where_the_vocabularies_differ(corpus):
    scores = evaluate(corpus, ["word", "hmm"]).scores
    assert scores[EVERYTHING].recall == 1
    assert max(scores[m].wrong_in_100 for m in ("word", "hmm")) < scores[EVERYTHING].wrong_in_100


@pytest.mark.parametrize("method", ["hmm", "threshold"])
def test_the_best_settings_beat_the_papers(corpus, method):
    evidence, papers = PaperEvidence(Trial.of(corpus)), PaperSettings()
    best = best_settings(evidence, method, papers)
    assert evidence.score(method, best).wrong_in_100 < evidence.score(method, papers).wrong_in_100


def test_the_best_threshold_corrects_a_timid_detector(corpus):
    trial = Trial.of(corpus)
    assert best_threshold(trial, trial.held_out("threshold", threshold=0.1)) < 0.5


def test_errors_fall_as_more_is_reviewed(corpus):
    curve = learning_curve(Trial.of(corpus), "word")
    assert curve[0].reviewed == 1
    assert curve[-1].wrong_in_100 < curve[0].wrong_in_100 / 2


def test_a_gloss_left_unmarked_is_the_first_slip_at_its_place_in_the_document(corpus):
    whole = joined(corpus)
    gloss = max(
        (span for span in whole.commentary()[60:] if "p" not in whole.text[span.start : span.end]),
        key=lambda span: span.end - span.start,
    )
    trial = Trial.of([whole.decide([gloss._replace(voice=Voice.BASE)])])
    slip = likely_slips(trial, trial.held_out("word"))[0]
    assert slip.start <= gloss.start < gloss.end <= slip.end
    assert (slip.text, slip.decided) == (whole.text[slip.start : slip.end], Voice.BASE)
