from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scd_core.errors import UraiError
from scd_core.segmentation.methods import SENTENCE_METHODS
from scd_core.segmentation.sentences.segmenter import SentenceSegmenter
from scd_core.sequence.backoff import Backoff
from scd_core.sequence.n_best import Lists, n_best
from scd_core.text.cuts import Cuts, segments
from scd_core.text.document import Document
from scd_core.text.layers import Sign, SignKind
from scd_core.text.letters import snap_to_letters

LEARNERS = [method for method in SENTENCE_METHODS if method != "rules"]


def starts_in(target, teachers=(), method="hybrid"):
    return SentenceSegmenter.fit(teachers, [target], method).cut([target])[0].sentences.starts()


@pytest.mark.parametrize("method", LEARNERS)
def test_bare_text_is_cut_as_punctuated_text_teaches(spoken, method):
    teacher, _ = spoken(150, stop=".")
    target, starts = spoken(30, seed=1)
    assert starts_in(target, [teacher], method) == starts
    assert starts_in(target, [teacher], "rules") == ()


def test_text_without_spaces_is_cut_between_letters(spoken):
    teacher, _ = spoken(150, stop=".")
    target, starts = spoken(30, seed=1, space="")
    assert starts_in(target, [teacher]) == starts


def test_decided_cuts_can_overrule_what_punctuation_suggests(spoken):
    teacher, _ = spoken(150, stop=";", decided=True)
    target, starts = spoken(20, seed=1, stop=";")
    teacher, target = (replace(d, text=d.text + "." * 20) for d in (teacher, target))
    assert starts_in(target, [teacher])[: len(starts)] == starts


def test_the_part_that_the_editor_has_read_teaches_the_rest(spoken):
    target, starts = spoken(120)
    read = Cuts().decide(0, starts[79] + 1, starts[:80])
    assert starts_in(replace(target, sentences=read)) == starts


def test_its_own_suggestions_teach_a_model_nothing(spoken):
    teacher, starts = spoken(150)
    target, _ = spoken(30, seed=1)
    segmenter = SentenceSegmenter.fit(
        [replace(teacher, sentences=Cuts(suggested=starts))], [target]
    )
    assert segmenter.models == {}
    assert "needs 30 sentences" in segmenter.notices[0]


@pytest.mark.parametrize("method", SENTENCE_METHODS)
def test_no_method_overrules_a_decision(spoken, method):
    teacher, _ = spoken(150, stop=".")
    target, starts = spoken(30, seed=1)
    odd = target.text.index(" ") + 1
    cuts = Cuts().decide(odd, odd + 1, [odd]).decide(starts[3], starts[3] + 1)
    found = starts_in(replace(target, sentences=cuts), [teacher], method)
    assert odd in found
    assert starts[3] not in found


@pytest.mark.parametrize("method", SENTENCE_METHODS)
def test_empty_and_one_word_documents_have_no_cuts(spoken, method):
    teachers = [spoken(60, stop=".", decided=True)[0]]
    targets = [Document(str(n), text) for n, text in enumerate(["", " \n", "அகர", "அகர.", "?", ""])]
    cut = SentenceSegmenter.fit(teachers, targets, method).cut(targets)
    assert [document.sentences.starts() for document in cut] == [()] * len(targets)


def test_a_long_text_is_cut_alike_across_the_blocks_it_is_read_in(spoken):
    target, starts = spoken(9000, seed=1)
    assert starts_in(target, [spoken(150, stop=".")[0]]) == starts


@given(st.text("அகாம்ொ aB1.?!()“”\n\r।。魚\u200d\u0331\U00011315\0", max_size=80))
def test_sentences_rejoin_to_the_text_and_cut_no_letter(text):
    starts = starts_in(Document("d", text))
    assert "".join(segments(text, starts)) == text
    assert all(0 < at < len(text) and snap_to_letters(text, at, at) == (at, at) for at in starts)


def test_an_unknown_method_is_named():
    with pytest.raises(UraiError, match="no method 'svm'"):
        SentenceSegmenter.fit([], [], "svm")


def test_backoff_probabilities_leave_room_for_one_unseen_outcome():
    outcomes, fine = np.array([1, 1, 2, 3, 1]), np.array([7, 7, 7, 8, 8])
    model = Backoff.fit(outcomes, [np.zeros(5, int), fine])
    for context in (7, 8, 9):
        logs = model.log_probability(np.arange(1, 5), [np.zeros(4, int), np.full(4, context)])
        assert np.exp(logs).sum() == pytest.approx(1)


def test_the_n_best_are_those_of_a_full_search():
    odds = np.random.default_rng(0).normal(size=7)
    every = sorted(product([False, True], repeat=7), key=lambda labels: -odds @ labels)
    assert n_best(odds, 10).tolist() == [list(labels) for labels in every[:10]]


def test_reranking_learns_to_overturn_the_local_order():
    lists = Lists(np.arange(0, 80, 2), np.tile([0.5, 0], 40), np.tile([[0.0], [1.0]], (40, 1)))
    assert lists.shares(np.zeros(1))[1] < 0.5 < lists.shares(lists.fit(lists.firsts + 1))[1]


@pytest.mark.parametrize("method", SENTENCE_METHODS)
def test_headings_and_paragraphs_stand_apart_though_no_teacher_had_any(spoken, method):
    signs = (Sign(9, 14, SignKind.HEADING),)
    target = Document("d", "One two.\nTitle\nthree four\n\nfive six.", signs=signs)
    found = starts_in(target, [spoken(60, stop=".", decided=True)[0]], method)
    assert {9, 15, 27} <= set(found)
