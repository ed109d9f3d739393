import random
import textwrap
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scd_core.segmentation.methods import TOPIC_METHODS
from scd_core.segmentation.topics import cut_topics, measure_cohesion
from scd_core.sequence.segments import expected_segments
from scd_core.text.cuts import Cuts, segments
from scd_core.text.document import Document
from scd_core.text.scripts import to_iso

LENGTHS = [8, 14, 6, 11, 9, 16, 7]


def starts_in(document, *options):
    return cut_topics([document], *options)[0].topics.starts()


def distances(found, starts):
    """From each true cut to the nearest found, in characters."""
    return np.abs(np.subtract.outer(starts, found)).min(axis=1)


@pytest.mark.parametrize("method", ["bayes", "utiyama", "hmm"])
@pytest.mark.parametrize("lengths", [LENGTHS, [40, 70, 35, 55]])
def test_sections_of_any_length_are_found_without_their_number(sectioned, method, lengths):
    document, starts = sectioned(lengths)
    assert starts_in(document, method) == starts


@pytest.mark.parametrize("method", ["blocks", "lsa", "vocabulary"])
def test_texttiling_has_a_valley_at_each_change(sectioned, method):
    document, starts = sectioned(LENGTHS)
    found = starts_in(document, method, 1.0)
    # New words go on arriving after a change, so their valley comes up to two lines late.
    assert distances(found, starts).max() < (130 if method == "vocabulary" else 70)
    assert len(found) <= 2 * len(starts)


def test_the_script_and_the_line_ends_make_no_difference(sectioned):
    document, starts = sectioned(LENGTHS)
    text = to_iso(document.text).replace("\n", "\r\n")
    lines = [text.count("\n", 0, at) for at in starts_in(Document("d", text))]
    assert lines == [document.text.count("\n", 0, at) for at in starts]


@pytest.mark.parametrize("space", [" ", ""])
def test_one_unbroken_run_is_cut_near_its_changes(sectioned, space):
    document, starts = sectioned([25, 40, 30, 35], space=space, line_end=space)
    found = starts_in(document)
    assert len(found) == len(starts)
    assert distances(found, starts).max() <= 130


def test_wrapped_prose_is_cut_at_sentences_not_at_line_ends(sectioned):
    document, starts = sectioned(LENGTHS, line_end=". ")
    assert starts_in(Document("d", textwrap.fill(document.text, 47))) == starts


def test_text_without_topics_is_left_whole(sectioned):
    lines = sectioned(LENGTHS)[0].text.splitlines()
    random.Random(0).shuffle(lines)
    assert starts_in(Document("d", "\n".join(lines))) == ()


def test_a_higher_threshold_only_adds_cuts(sectioned):
    [curve] = measure_cohesion([sectioned(LENGTHS)[0]], "blocks")
    cuts = [set(curve.starts(threshold)) for threshold in (0, 0.3, 0.6, 1)]
    assert not cuts[0]
    assert cuts[-1]
    assert all(fewer <= more for fewer, more in pairwise(cuts))


@pytest.mark.parametrize("method", TOPIC_METHODS)
def test_no_method_overrules_a_decision(sectioned, method):
    document, starts = sectioned(LENGTHS)
    odd = document.text.index(" ", 200) + 1
    cuts = Cuts().decide(odd, odd + 1, [odd]).decide(starts[2], starts[2] + 1)
    found = starts_in(replace(document, topics=cuts), method)
    assert odd in found
    assert starts[2] not in found


def test_the_editors_sections_teach_their_length(sectioned):
    document, starts = sectioned([6, 6] * 12)
    # Every line of a pair of sections shares a long word, so that pairs pass for sections.
    pairs = segments(document.text, starts[1::2])
    text = "".join(part.replace("\n", f" ஞ{'ஙஞழறனணளரநஜஷஸ'[n]}ஞூ\n") for n, part in enumerate(pairs))
    lines = [at + 1 for at, character in enumerate(text) if character == "\n"]
    narrow = tuple(lines[5:-1:6])
    taught = Document("d", text, topics=Cuts().decide(0, narrow[5] + 1, narrow[:6]))
    assert starts_in(Document("d", text)) == narrow[1::2]
    assert {*narrow[:6], *narrow[1::2]} < set(starts_in(taught)) <= set(narrow)


def test_short_documents_teach_each_other_their_common_plan():
    def chapter(number):
        dice = random.Random(number)
        parts = [
            "".join(
                f"{part}{dice.randrange(150):03} {part}{dice.randrange(150):03} theme{number}\n"
                for _ in range(dice.randint(5, 12))
            )
            for part in "abcd"
        ]
        return Document(str(number), "".join(parts)), np.cumsum([*map(len, parts)])[:-1].tolist()

    documents, starts = zip(*map(chapter, range(40)), strict=True)
    found = [list(document.topics.starts()) for document in cut_topics(documents)]
    assert np.mean([one == other for one, other in zip(found, starts, strict=True)]) > 0.8


@pytest.mark.parametrize("method", TOPIC_METHODS)
def test_empty_and_tiny_documents_have_no_cuts(sectioned, method):
    tiny = [Document(str(n), text) for n, text in enumerate(["", "அகர", " \n", "?\n!\n…", "அ\nஆ"])]
    assert cut_topics([], method) == []
    assert cut_topics(tiny, method) == tiny
    assert cut_topics([*tiny, sectioned(LENGTHS)[0], tiny[0]], method)[:3] == tiny[:3]


@given(
    st.lists(st.sampled_from(["அகர ", "முதல\n", "魚", ". ", "\r\n", "b\u0331\n"]), max_size=150),
    st.sampled_from(list(TOPIC_METHODS)),
)
def test_sections_rejoin_to_the_text(pieces, method):
    text = "".join(sorted(pieces[:60]) + pieces[60:])
    starts = starts_in(Document("d", text), method, 1.0)
    assert all(segments(text, starts)) or not text
    assert "".join(segments(text, starts)) == text


def test_the_sums_over_segmentations_are_those_of_a_full_search():
    dice = np.random.default_rng(0)
    table, by_length, by_start = dice.normal(size=(6, 6)), dice.normal(size=6), dice.normal(size=6)
    ways = np.array([(1, *cuts) for cuts in product([0, 1], repeat=5)])
    weights = np.exp(
        [
            sum(table[b - 1, b - a - 1] + by_length[b - a - 1] + by_start[a] for a, b in parts)
            for parts in (pairwise([*np.flatnonzero(way), 6]) for way in ways)
        ]
    )
    chances, lengths = expected_segments(table, by_length, by_start, np.arange(6))
    assert chances == pytest.approx(weights @ ways / weights.sum())
    assert lengths @ np.arange(1, 7) == pytest.approx(6)
