import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from scd_core.errors import UraiError
from scd_core.formats import Split, export
from scd_core.text.editing import edit_text
from scd_core.text.spans import By
from tests.formats.making import docx, marked, r, read, shown, tei, unzipped

BOLD, NOTE = "<w:b/>", '<w:r><w:footnoteReference w:id="1"/></w:r>'
WORD = docx(
    r("அகர மு")
    + r("தல ஆதி", BOLD)
    + NOTE
    + r(" a&amp;b ", '<w:rStyle w:val="UraiLemma"/>')
    + r("c"),
    f"<w:ins>{r('one two')}</w:ins><w:r><w:tab/><w:t>three</w:t></w:r>",
    footnotes=["a note"],
)
TEI = (
    "<?xml version='1.0'?>\r\n<!-- kept -->\r\n"
    + tei(
        "<lg>\r\n  <l n='1'>அகர  மு<hi>தல</hi>\r\n ஆதி<note>a note</note></l>\r\n"
        "<l>a&amp;b <app><lem>c</lem><rdg>d</rdg></app> &#x61;ne two three</l></lg>"
    )
).encode()
FILES = [("a.docx", WORD), ("a.xml", TEI)]


def written_back(documents, data):
    return export(documents, "source", sources=lambda digest: data)


def with_commentary(document, *passages, by=By.EDITOR):
    starts = [document.text.index(passage) for passage in passages]
    ranges = [(start, start + len(text)) for start, text in zip(starts, passages, strict=True)]
    return document.unlabelled().labelled(ranges, by)


def test_a_span_across_lines_is_valid_and_reads_back_as_one():
    data = tei("<l>a b</l><l>c &amp; d</l>").encode()
    result = written_back([with_commentary(*read("a.xml", data), "b\nc")], data).data
    assert b'<l>a <seg type="commentary" resp="urai:editor" part="I">b</seg></l>' in result
    assert shown(*read("a.xml", result)) == "a ‹b\nc› & d"


def test_tei_keeps_every_other_byte():
    result = written_back([with_commentary(*read("a.xml", TEI), "முதல ஆதி\na&b", "two")], TEI)
    assert re.sub(rb"</?seg[^>]*>", b"", result.data) == TEI
    assert result.name == "a-marked.xml"


def test_word_keeps_its_other_parts_and_its_formatting():
    result = written_back([with_commentary(*read("a.docx", WORD), "முதல", "b c")], WORD).data
    before, after = unzipped(WORD), unzipped(result)
    assert {name for name in before if before[name] != after[name]} == {
        "word/document.xml",
        "word/styles.xml",
    }
    old, new = (read("a.docx", data, notes=("footnotes",))[0] for data in (WORD, result))
    assert (new.text, new.notes) == (old.text, old.notes)
    bold = etree.fromstring(after["word/document.xml"]).xpath("//*[*/*[local-name()='b']]/*/text()")
    assert "".join(bold) == "தல ஆதி"
    assert b'<w:basedOn w:val="UraiLemma"/>' in after["word/styles.xml"]


@pytest.mark.parametrize(("name", "data"), FILES, ids=["word", "tei"])
@given(choices=st.data())
def test_marks_and_corrections_read_back_also_the_second_time(name, data, choices):
    for _ in range(2):
        (document,) = read(name, data)
        for _ in range(choices.draw(st.integers(0, 2))):
            word = choices.draw(st.sampled_from(list(re.finditer(r"\S+", document.text))))
            start = choices.draw(st.sampled_from([word.start(), word.end()]))
            document = edit_text(
                document, start, word.end(), choices.draw(st.sampled_from(["ழ", "x <y"]))
            )
        words = [word.span() for word in re.finditer(r"\S+", document.text)]
        edges = sorted(choices.draw(st.sets(st.integers(0, len(words)), max_size=5)))
        ranges = [
            (words[a][0], words[b - 1][1]) for a, b in zip(edges[::2], edges[1::2], strict=False)
        ]
        document = document.unlabelled().labelled(ranges, By.EDITOR)
        result = written_back([document], data)
        data = result.data
        assert shown(*read(name, data)) == shown(document)
        assert result.notices == []


@pytest.mark.parametrize(("name", "data"), FILES, ids=["word", "tei"])
def test_one_document_goes_back_without_touching_the_marks_of_another(name, data):
    first, second = read(name, data, split=Split.LINE)
    data = written_back([with_commentary(first, "ஆதி")], data).data
    second = read(name, data, split=Split.LINE)[1]
    result = written_back([with_commentary(second, "two", by=By.BULK)], data)
    first, second = read(name, result.data, split=Split.LINE)
    assert "‹ஆதி›" in shown(first)
    assert "‹two›" in shown(second)
    assert (first.is_reviewed, second.is_reviewed) == (True, False)


def test_p4_gets_only_the_attributes_it_knows():
    data = b"<TEI.2><text><body><p>a b</p></body></text></TEI.2>"
    result = written_back([with_commentary(*read("a.xml", data), "b", by=By.BULK)], data).data
    assert b'<seg type="commentary" subtype="suggested">b</seg>' in result


def test_a_correction_that_cannot_be_made_is_reported():
    data = tei("<l>a</l><l>b</l>").encode()
    joined_lines = edit_text(*read("a.xml", data), 1, 2, "")
    assert "could not be made in full" in written_back([joined_lines], data).notices[-1]


def test_other_documents_have_no_file_to_go_back_into():
    with pytest.raises(UraiError, match="TEI or Word"):
        export([marked("a")], "source")
