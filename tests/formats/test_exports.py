import csv
import io
from dataclasses import replace

import openpyxl
import pytest
from lxml import etree

from scd_core.formats import Convention, Style, export, write
from scd_core.formats.cleaning import base_text
from scd_core.formats.transliterating import Script, transliterated
from scd_core.text.cuts import Cuts
from scd_core.text.spans import By, Span
from tests.formats.making import marked, read, shown, suggested, unzipped

TEI = {"t": "http://www.tei-c.org/ns/1.0"}
REORDERED = marked(
    "the grey cloud ‹that is the first rain› upon the hill ‹on the slope› leans ‹hangs low›",
    base="The grey cloud leans\nupon the hill",
)


def text_of(document, to, **style):
    return export([document], to, Style(**style)).data.decode().removesuffix("\n")


def fused():
    document = marked("கெடு‹மறிவு›")
    return document.decide([Span(4, 9, shared=True)])


@pytest.mark.parametrize(
    ("pattern", "cleaned"),
    [
        ("a ‹x y› b ‹z›", "a b"),
        ("‹x› a\nb ‹y›\nc", "a\nb\nc"),
        ("a\n‹a whole line›\nb", "a\nb"),
        ("a ‹x›\n\n  b", "a\n\n  b"),
        ("a - ‹x›; b-‹y›.", "a b"),
        ("a‹-x,› b‹-y.›", "a b"),
        ("a (‹x›), b [‹y›].", "a, b."),
        ("a, ‹x›; b", "a, b"),
        ("well-known ‹x› self-same", "well-known self-same"),
        ("a ‹x [12b] y› b", "a [12b] b"),
        ("學而‹馬融曰›時習", "學而時習"),
        ("a ‹x›\r\nb", "a\r\nb"),
        ("‹all of it›", ""),
        ("no  commentary - at all; ", "no  commentary - at all; "),
    ],
)
def test_the_cleaned_text_has_its_lines_and_no_leftovers(pattern, cleaned):
    assert base_text(marked(pattern)) == cleaned


def test_a_shared_letter_is_parted_only_where_the_voices_are():
    assert text_of(fused(), "base") == "கெடும்"
    assert text_of(fused(), "commentary") == "அறிவு"
    assert text_of(fused(), "brackets") == "கெடு[மறிவு]"
    assert text_of(fused(), "brackets", script=Script.ISO) == "keṭum[aṟivu]"


@pytest.mark.parametrize("to", ["tei", "docx", "html", "jsonl"])
def test_a_shared_letter_reads_back(to):
    exported = export([fused()], to)
    assert base_text(*read(exported.name, exported.data)) == "கெடும்"


def test_chosen_brackets_replace_the_sources():
    (document,) = read("a.txt", "a (x y) b (z)", convention=Convention("()"))
    assert text_of(document, "brackets", brackets="{{}}") == "a {{x y}} b {{z}}"


def test_brackets_that_the_text_has_itself_are_pointed_out():
    assert "of its own" in export([marked("a [b c] ‹d›")], "brackets").notices[0]


def test_a_gloss_corrected_in_its_middle_is_still_one_gloss():
    document = suggested("a ‹b c d›").decide([Span(4, 5)])
    assert text_of(document, "brackets") == "a [b c d]"


def test_the_known_poem_keeps_its_own_order():
    assert text_of(REORDERED, "poem").splitlines() == [
        "The grey cloud[1] leans[2]",
        "upon the hill[3]",
        "[1] The grey cloud: that is the first rain",
        "[2] leans: hangs low",
        "[3] upon the hill: on the slope",
    ]


def test_a_wrong_poem_gives_way_to_the_cleaned_text():
    exported = export([replace(REORDERED, base="கடல் அலை மணல் முத்து")], "poem")
    assert exported.data.decode().startswith("the grey cloud[1] upon the hill[2] leans[3]")
    assert "no known poem that fits" in exported.notices[0]


@pytest.mark.parametrize("to", ["docx-notes", "tei-notes", "html-notes"])
def test_notes_stand_at_their_lemmata(to):
    exported = export([marked("அகர ‹x y› முதல ‹z›")], to)
    (poem,) = read(exported.name, exported.data)
    assert poem.text == "அகர முதல"
    assert [(note.end, note.text) for note in poem.notes] == [(3, "x y"), (8, "z")]


def test_tei_glosses_point_to_their_lemmata_and_say_who_decided():
    document = suggested("a b ‹x› c ‹y›").decide([Span(8, 9, by=By.EDITOR)])
    root = etree.fromstring(write([document], "tei"))
    first, second = root.xpath("//t:seg[@type='commentary']", namespaces=TEI)
    assert (first.get("resp"), first.get("cert"), second.get("resp")) == (
        "#model",
        "0.8",
        "#editor",
    )
    assert root.xpath("string(id($name))", name=first.get("corresp")[1:]) == "a b"
    assert "unreviewed suggestions" in root.xpath("string(//t:notesStmt)", namespaces=TEI)


def test_tei_has_the_sentences_even_where_a_gloss_crosses_them():
    document = marked("One ‹two. Three› four.", sentences=Cuts.decided([9], 20))
    data = write([document], "tei")
    sentences = etree.fromstring(data).xpath("//t:s", namespaces=TEI)
    assert ["".join(s.itertext()) for s in sentences] == ["One two. ", "Three four."]
    (again,) = read("a.xml", data)
    assert (shown(again), again.sentences.starts()) == ("One ‹two. Three› four.", (9,))


def test_word_and_html_say_when_they_hold_suggestions():
    for documents, says_so in (([suggested("a ‹b›")], True), ([marked("a ‹b›")], False)):
        word = unzipped(write(documents, "docx"))["word/document.xml"]
        assert (b"unreviewed suggestions" in word) == says_so
        assert (b"unreviewed suggestions" in write(documents, "html")) == says_so


def test_users_text_stays_text_in_a_web_page():
    text = '<script>x</script> <img src="a"> "q"'
    document = marked(f"{text} ‹{text}›", name=text, title=text, base=text)
    page = etree.HTML(export([document], "html", Style(title=text)).data)
    assert page.xpath("//script | //img | //link | //@src") == []


@pytest.mark.parametrize("to", ["csv", "xlsx"])
@pytest.mark.parametrize("gloss", ["=1+1", "-um", "@x", "'=a", "007"])
def test_a_gloss_that_looks_like_a_formula_stays_text(to, gloss):
    data = write([marked(f"a ‹{gloss}› b")], to)
    if to == "xlsx":
        cell = openpyxl.load_workbook(io.BytesIO(data)).active["E2"]
        assert (cell.value, cell.data_type) == (gloss, "s")
    else:
        assert list(csv.reader(io.StringIO(data.decode())))[1][4][0] not in "=-@"
    assert shown(*read(f"a.{to}", data)) == f"a ‹{gloss}› b"


def test_the_gloss_table_gives_references():
    rows = list(
        csv.DictReader(io.StringIO(write([marked("[3a] a ‹x› [3b] b ‹y›")], "csv").decode()))
    )
    assert [(r["reference"], r["lemma"], r["gloss"]) for r in rows] == [
        ("3a", "a", "x"),
        ("3b", "b", "y"),
    ]


def test_the_word_table_has_the_probability_of_commentary():
    rows = csv.DictReader(io.StringIO(text_of(suggested("a ‹b›"), "table")))
    found = [(r["id"], r["start"], r["end"], r["word"], r["probability"]) for r in rows]
    assert found == [("one", "0", "1", "a", "0.2"), ("one", "2", "3", "b", "0.8")]


def test_either_script_keeps_spans_and_signs():
    document = marked("அகர [12b] ‹முதல எழுத்து›", title="தமிழ்", base="அகர")
    iso = transliterated(document, Script.ISO)
    assert (shown(iso), iso.title, iso.base) == ("akara [12b] ‹mutala eḻuttu›", "tamiḻ", "akara")
    assert transliterated(iso, Script.TAMIL) == document


def test_a_translation_is_not_put_into_tamil_letters():
    document = marked("akara mutala\nA is the first of all the letters")
    assert (
        text_of(document, "base", script=Script.TAMIL)
        == "அகர முதல\nA is the first of all the letters"
    )
