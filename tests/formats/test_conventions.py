import pytest

from scd_core.formats import Convention, Split
from scd_core.formats.cleaning import base_text
from scd_core.formats.glosses import gloss_text, glosses, passage
from scd_core.text.signs import References
from scd_core.text.spans import Voice
from scd_core.text.tokens import words
from tests.formats.making import docx, r, read, reading_of, shown, tei

DASHES = Convention("dashes")
PRINTED = """<html><h3>மழை</h3><table>
<tr><td>1.<td>வான்மழை பெய்ய<br>வயல்விளையும்.<br>
வான் மழை பெய்ய - மேகம் பொழிதலால், நீர்
பெருக; வயல் விளையும்-கழனி நெல் தரும். <br><b>விளக்கம்</b><br>(வான்-ஆகுபெயர்.)
<tr><td>2.<td>சிறுதுளி கூடும்<br>பெருவெள்ளம்.<br>
சிறு துளி கூடும் = துளிகள் சேரும், பெரு வெள்ளம் = அது பெருக்காம்.</table></html>"""


def proposed(name, content):
    ((parsed, _),) = reading_of(name, content).files
    return parsed.likely_convention, parsed.likely_split


@pytest.mark.parametrize(
    ("text", "convention", "result"),
    [
        ("a [x y] b [ z ]", Convention("[]"), "a [‹x y›] b [ ‹z› ]"),
        ("(a) x y (b) z", Convention("()", Voice.BASE), "(a) ‹x y› (b) ‹z›"),
        ("a (x (y) z) b", Convention("()"), "a (‹x (y) z›) b"),
        ("a <<x>> b", Convention("<<…>>"), "a <<‹x›>> b"),
        ("a |x| b |y|", Convention("||"), "a |‹x›| b |‹y›|"),
        ("a [12b] b [x [13a] y] ka[ṭ]al", Convention("[]"), "a [12b] b [‹x [13a] y›] ka[ṭ]al"),
        ("學(馬融)¶\n(曰子)而", Convention("()"), "學(‹馬融)¶\n(曰子›)而"),
        ("a [x b [y] c", Convention("[]"), "a [x b [‹y›] c"),
    ],
)
def test_brackets_become_labels_and_stay_in_the_text(text, convention, result):
    (document,) = read("a.txt", text, convention=convention)
    assert shown(document) == result
    assert document.is_reviewed


def test_brackets_never_become_labels_unasked():
    text = "a [long gloss] b [another gloss]"
    assert proposed("a.txt", text)[0] == Convention("[]")
    assert read("a.txt", text)[0].decisions == ()


def test_a_convention_does_not_relabel_what_has_labels():
    record = '{"text": "a [b] c", "spans": [[6, 7]]}'
    assert shown(*read("a.jsonl", record, convention=Convention("[]"))) == "a [b] ‹c›"


def test_stray_brackets_and_dashes_are_not_proposed():
    text = "It was a well-known town [sic] by the sea - or near it - and (some say) older. " * 30
    assert proposed("a.txt", text)[0] is None


def test_the_model_does_not_see_the_brackets():
    (document,) = read("a.txt", "word[gloss]word", convention=Convention("[]"))
    assert words(document.text, document.signs).gaps == ["", " ", " ", ""]
    assert base_text(document) == "word word"


def test_what_is_amiss_with_the_marks_is_reported():
    result = reading_of(
        "a.txt", "a [x] b]\n\nc d", convention=Convention("[]"), split=Split.BLANK_LINE
    )
    assert [bool(document.decisions) for document in result.documents] == [True, False]
    assert "without a partner" in result.notices[0]
    assert "left unlabelled: 1" in result.notices[1]


def test_a_printed_tamil_commentary_needs_no_pattern():
    assert proposed("a.html", PRINTED) == (DASHES, Split.NUMBER)
    first, second = read("a.html", PRINTED, convention=DASHES, split=Split.NUMBER)
    assert [(passage(first, *g.lemma), gloss_text(first, g)) for g in glosses(first)] == [
        ("வான் மழை பெய்ய", "மேகம் பொழிதலால், நீர் பெருக"),
        ("வயல் விளையும்", "கழனி நெல் தரும்."),
        ("", "விளக்கம் (வான்-ஆகுபெயர்.)"),
    ]
    assert (second.id, second.title) == ("a-2", "மழை · 2")
    assert second.base == "சிறுதுளி கூடும்\nபெருவெள்ளம்."
    assert base_text(second) == "2.\nசிறு துளி கூடும் பெரு வெள்ளம்"
    assert first.is_reviewed
    assert second.is_reviewed


def test_a_dash_that_is_set_aside_still_separates():
    (document,) = read("a.txt", "தரலான்-ஒழுக்கம்", convention=DASHES)
    assert words(document.text, document.signs).forms == ["தரலான்", "ஒழுக்கம்"]
    assert shown(document) == "தரலான்-‹ஒழுக்கம்›"


def test_hyphens_within_english_glosses_are_no_dashes():
    (document,) = read("a.txt", "rain - water, well-known; hill - a slope.", convention=DASHES)
    assert shown(document) == "rain - ‹water, well-known›; hill - ‹a slope.›"


def test_a_commentators_abbreviation_is_no_dash():
    (document,) = read("a.txt", "(இ-ள்) வான் - மேகம்; வயல் - கழனி (எ-று).", convention=DASHES)
    assert shown(document) == "(இ-ள்) வான் - ‹மேகம்›; வயல் - ‹கழனி (எ-று).›"


def test_paragraphs_without_the_pattern_stay_undecided():
    (document,) = read("a.txt", "A preface.\n\nrain - water; hill - slope.", convention=DASHES)
    assert document.decisions[0].start == len("A preface.\n\n")


@pytest.mark.parametrize(
    ("name", "content", "marking"),
    [
        (
            "a.docx",
            docx(r("a ") + r("x", "<w:b/>") + r(" ") + r("y", "<w:bCs/>") + r(" b")),
            "bold",
        ),
        ("a.docx", docx(r("a ") + r("x y", "<w:i/>") + r(" b", '<w:i w:val="0"/>')), "italic"),
        ("a.docx", docx(r("a ") + r("x y", '<w:color w:val="FF0000"/>') + r(" b")), "color:FF0000"),
        (
            "a.docx",
            docx(r("a ") + r("x y", '<w:rStyle w:val="UraiLemma"/>') + r(" b")),
            "style:Urai Lemma",
        ),
        ("a.docx", docx(r("a ") + r("x y", '<w:rStyle w:val="UraiLemma"/>') + r(" b")), "bold"),
        ("a.html", "<p>a <em>x</em> <i>y</i> b", "italic"),
        ("a.html", '<font color=blue>a <span style="color: red">x y</span> b', "colour:red"),
        ("a.html", '<p>a <span class="urai">x y</span> b', "style:urai"),
        ("a.xml", tei("<p>a <gloss>x y</gloss> b</p>"), "gloss"),
        ("a.xml", tei('<p>a <hi rend="small">x y</hi> <hi>b</hi></p>'), "hi[rend=small]"),
        ("a.xml", tei('<p>a <q type="c">x</q> <seg type="c">y</seg> b</p>'), "@type=c"),
        ("a.xml", tei('<p>a <note place="inline">x y</note> b</p>'), "note"),
    ],
)
def test_formatting_becomes_labels(name, content, marking):
    assert shown(*read(name, content, convention=Convention(marking))) == "a ‹x y› b"


def test_an_element_that_names_the_base_text_is_proposed_as_such():
    verse = '<div n="{}"><quote type="base-text">yoga</quote><p>a rather long explanation</p></div>'
    content = tei(verse.format(1) + verse.format(2))
    convention, split = proposed("a.xml", content)
    assert convention == Convention("quote[type=base-text]", Voice.BASE)
    documents = read("a.xml", content, convention=convention, split=split)
    assert [(d.id, shown(d)) for d in documents][1] == ("a-2", "yoga\n‹a rather long explanation›")


def test_notes_are_commentary_only_when_asked():
    content = docx(
        r("அகர") + '<w:r><w:footnoteReference w:id="1"/></w:r>' + r(" முதல"), footnotes=["x"]
    )
    assert "footnotes (1)" in reading_of("a.docx", content).notices[0]
    assert [note[:3] for note in read("a.docx", content, notes=("footnotes",))[0].notes] == [
        (3, 3, "x")
    ]


def test_a_tei_note_lies_on_its_target():
    content = tei('<p>a <term xml:id="t">b c</term> d<note target="#t">x</note></p>')
    (document,) = read("a.xml", content, notes=("notes",))
    assert (document.text, document.notes[0][:3]) == ("a b c d", (2, 5, "x"))


def test_a_word_comment_lies_on_its_range(tmp_path):
    import docx as library

    written = library.Document()
    paragraph = written.add_paragraph("a ")
    written.add_comment(paragraph.add_run("b c"), "x")
    written.save(tmp_path / "a.docx")
    (document,) = read("a.docx", (tmp_path / "a.docx").read_bytes(), notes=("comments",))
    assert document.notes[0][:3] == (2, 5, "x")


@pytest.mark.parametrize(
    ("text", "split", "parts"),
    [
        ("a\nb\n \nc", Split.BLANK_LINE, [("a-1", "", "a\nb"), ("a-2", "", "c")]),
        ("a\nb", Split.LINE, [("a-1", "", "a"), ("a-2", "", "b")]),
        (
            "# A\na\n# B\n## C\nc",
            Split.HEADING,
            [("a-1", "A", "# A\na"), ("a-2", "C", "# B\n## C\nc")],
        ),
        ("7. a\n44) x\n8. b", Split.NUMBER, [("a-7", "7", "7. a\n44) x"), ("a-8", "8", "8. b")]),
        ("a (7)\nb\nc (8)", Split.NUMBER, [("a-7", "7", "a (7)"), ("a-8", "8", "b\nc (8)")]),
    ],
)
def test_splitting_keeps_titles_and_numbers(text, split, parts):
    assert [(d.id, d.title, d.text) for d in read("a.txt", text, split=split)] == parts


def test_a_later_document_knows_the_folio_it_starts_on():
    assert References(read("a.txt", "[12b] a\n\nb", split=Split.BLANK_LINE)[1]).at(0) == "12b"
