import json

import docx
import pytest
from hypothesis import given
from lxml import etree

from scd_core.formats import export, write
from scd_core.formats.jsonl import from_record, to_record
from scd_core.formats.targets import TARGETS
from scd_core.text.spans import By
from scd_core.text.tokens import words
from tests.formats.making import changed, corpora, documents, marked, read, shown, suggested

EDITIONS = ["jsonl", "tei", "docx", "html"]


def read_back(to, data):
    return read(f"edition{TARGETS[to].suffix}", data)


@given(documents())
def test_json_lines_loses_nothing(document):
    assert from_record(json.loads(json.dumps(to_record(document)))) == document


@pytest.mark.parametrize("to", EDITIONS)
@given(corpus=corpora)
def test_what_we_write_reads_back_with_no_option(to, corpus):
    again = read_back(to, write(corpus, to))
    assert list(map(shown, again)) == list(map(shown, corpus))
    for old, new in zip(corpus, again, strict=True):
        assert (new.id, new.title, new.base) == (old.id, old.title, old.base)
        assert words(new.text, new.signs).forms == words(old.text, old.signs).forms
        assert new.is_reviewed == old.is_reviewed
        assert [note[1:3] for note in new.notes] == [note[1:3] for note in old.notes]
        if not any(span.by.has_read_it for span in old.decisions):
            assert not any(span.by.has_read_it for span in new.decisions)


@pytest.mark.parametrize("to", sorted(set(TARGETS) - {"source"}))
@given(document=documents())
def test_every_format_takes_any_document(to, document):
    data = write([document], to)
    if to.startswith("tei"):
        root = etree.fromstring(data)
        names = {f"#{name}" for name in root.xpath("//@xml:id")}
        assert set(" ".join(root.xpath("//@corresp | //@target | //@resp")).split()) <= names


@pytest.mark.parametrize("to", EDITIONS)
def test_suggestions_stay_suggestions(to):
    exported = export([suggested("அகர ‹முதல› ஆதி")], to)
    (again,) = read_back(to, exported.data)
    assert (shown(again), again.decisions) == ("அகர ‹முதல› ஆதி", ())
    assert "unreviewed suggestions" in exported.notices[0]
    assert "with-suggestions" in exported.name


@pytest.mark.parametrize(
    ("to", "old", "new"),
    [
        ("jsonl", "[[4, 8]]", "[[9, 12]]"),
        ("tei", "முதல</seg> ஆதி", '</seg>முதல <seg type="commentary">ஆதி</seg>'),
        ("html", "முதல</span> ஆதி", '</span>முதல <span class="commentary">ஆதி</span>'),
        (
            "docx",
            'முதல</w:t></w:r><w:r><w:t xml:space="preserve"> ஆதி',
            '</w:t></w:r><w:r><w:t xml:space="preserve">முதல </w:t></w:r>'
            '<w:r><w:rPr><w:rStyle w:val="UraiCommentary"/></w:rPr><w:t>ஆதி',
        ),
    ],
)
def test_marks_moved_in_another_program_come_back(to, old, new):
    (again,) = read_back(to, changed(write([marked("அகர ‹முதல› ஆதி")], to), old, new))
    assert shown(again) == "அகர முதல ‹ஆதி›"
    assert again.is_reviewed


@pytest.mark.parametrize("to", ["tei", "docx", "html"])
def test_text_typed_in_another_program_comes_back(to):
    (again,) = read_back(to, changed(write([marked("அக ‹முதல›")], to), "அக", "அகர"))
    assert shown(again) == "அகர ‹முதல›"


def test_spans_edited_by_hand_become_labels():
    record = to_record(suggested("a ‹b› c")) | {"spans": [[4, 5]]}
    assert from_record(record).is_reviewed
    assert {span.by for span in from_record(record).decisions} == {By.MARKUP}


def test_a_record_without_spans_is_unlabelled_whatever_its_layers_say():
    record = to_record(marked("a ‹b›", by=By.EDITOR))
    del record["spans"]
    assert from_record(record).decisions == ()


def test_layers_of_a_changed_text_are_left_out_with_a_notice():
    notices = []
    document = from_record(to_record(marked("a [1b] ‹b›")) | {"text": "another b"}, notices.append)
    assert document.signs == ()
    assert "changed elsewhere" in notices[0]


def test_plain_records_stay_plain():
    record = {"id": "1", "text": "a b. c", "spans": [[2, 3]], "base": "a", "folio": ["x"]}
    assert to_record(from_record(record)) == record
    structured = to_record(from_record(record | {"starts": [5], "words": ["a", "b", "c"]}))
    assert (structured["starts"], structured["words"]) == ([5], ["a", "b", "c"])


@pytest.mark.parametrize("to", EDITIONS)
@pytest.mark.parametrize("pattern", ["அகர\r\n‹முதல›\nஆதி", "\U00011fc0 அகர ‹முதல›", "a ‹b\nc & d›"])
def test_awkward_offsets_survive(to, pattern):
    assert shown(*read_back(to, write([marked(pattern)], to))) == pattern


def test_another_library_opens_our_word_file(tmp_path):
    path = tmp_path / "edition.docx"
    path.write_bytes(write([marked("அகர ‹முதல›")], "docx"))
    runs = docx.Document(path).paragraphs[-1].runs
    assert (runs[1].text, runs[1].style.name) == ("முதல", "Urai Commentary")
