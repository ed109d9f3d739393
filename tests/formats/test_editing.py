from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scd_core.errors import UraiError
from scd_core.formats.jsonl import from_record, to_record
from scd_core.text.editing import edit_text, excerpt
from scd_core.text.layers import Anchor, Sign, SignKind, Source, WordSplit
from scd_core.text.signs import References, find_signs
from scd_core.text.tokens import words
from tests.formats.making import documents, marked, shown, texts


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("அக ‹முதல›", (0, 2, "அகர"), "அகர ‹முதல›"),
        ("a ‹bc› d", (4, 4, "x"), "a ‹bcx› d"),
        ("a ‹bc› d", (2, 2, "x"), "a ‹xbc› d"),
        ("a ‹bc› d", (2, 4, "xyz"), "a ‹xyz› d"),
        ("a ‹bc› d", (2, 5, ""), "a d"),
        ("‹a› b", (0, 0, "x"), "‹xa› b"),
        ("a ‹b›", (3, 3, "x"), "a ‹bx›"),
        ("‹க›ல", (1, 2, "ால"), "‹கா›ல"),
    ],
)
def test_spans_follow_a_correction(before, edit, after):
    edited = edit_text(marked(before), *edit)
    assert shown(edited) == after
    assert edited.is_reviewed


def test_a_correction_ends_only_the_signs_and_splits_it_touches():
    splits = (WordSplit(0, 2, ("a", "b")), WordSplit(9, 11, ("c", "d")))
    edited = edit_text(marked("ab [12b] cd", word_splits=splits), 0, 1, "xx")
    assert edited.signs == (Sign(4, 9, SignKind.FOLIO),)
    assert edited.word_splits == (WordSplit(10, 12, ("c", "d")),)


def test_an_edit_outside_the_text_is_refused():
    with pytest.raises(UraiError, match="not a range"):
        edit_text(marked("ab"), 1, 3, "")


@given(documents(), st.data())
def test_edits_and_excerpts_keep_every_layer_valid(document, data):
    original = document.text
    document = replace(document, source=Source("f", "0", (Anchor(0, len(original), 0),)))
    was_reviewed = document.is_reviewed
    for cuts in data.draw(st.lists(st.booleans(), max_size=4)):
        start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(document.text))] * 2)))
        was_reviewed &= bool(document.text)
        if cuts:
            document = excerpt(document, start, end)
        else:
            document = edit_text(document, start, end, data.draw(texts))
    assert from_record(to_record(document)) == document
    assert document.is_reviewed or not was_reviewed or not document.text
    anchors = document.source.anchors
    assert (anchors[0].start, anchors[-1].end) == (0, len(document.text))
    for start, end, offset in anchors:
        assert document.text[start:end] == original[offset : offset + end - start]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("முத-\n[12b]லாக", ["முதலாக"]),
        ("முத-\n[12b] லாக ஆதி", ["முதலாக", "ஆதி"]),
        ("அகர [f. 3] முதல (p. 12) ஆதி [l. 4]", ["அகர", "முதல", "ஆதி"]),
        ("ka[ṭ]al [sic] ala[...]kal", ["kaṭal", "ala", "kal"]),
        ("1. அகர\n2. முதல", ["அகர", "முதல"]),
        ("அகர (7)\nமுதல (8)", ["அகர", "முதல"]),
        ("akara mutala    5\nāti", ["akara", "mutala", "āti"]),
        (
            "in 1912 [a gloss] had 5\nand North-\nEast",
            "in 1912 a gloss had 5 and North East".split(),
        ),
    ],
)
def test_signs_are_no_words(text, forms):
    assert words(text, find_signs(text)).forms == forms


def test_line_ends_can_be_declared_no_word_ends():
    text = "அகர முத\nல ஆதி\n\nபகவன்"
    assert words(text, find_signs(text, join_lines=True)).forms == ["அகர", "முதல", "ஆதி", "பகவன்"]


def test_signs_serve_as_references():
    document = marked("a [12b] b [l. 3] c [13a] d")
    places = [References(document).at(document.text.rindex(f"{word}")) for word in "acd"]
    assert places[1:] == ["12b, l. 3", "13a"]
    assert References(document).at(0) == ""
