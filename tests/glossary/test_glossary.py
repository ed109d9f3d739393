import csv
import io
from dataclasses import replace

import docx
import openpyxl
import pytest
from click.testing import CliRunner
from lxml import etree

from scd_core.cli.main import main
from scd_core.formats import write
from scd_core.glossary import collate, compile_glossary, search
from scd_core.glossary.entries import caveats, references
from scd_core.glossary.exports import export_glossary
from scd_core.morphology import Analyser
from scd_core.text.document import Document
from scd_core.text.layers import Note, Sign, SignKind
from scd_core.text.spans import By, Span

ANALYSER = Analyser()


def commented(name, marked, base=None):
    """Commentary stands between bars."""
    text, spans = "", []
    for number, part in enumerate(marked.split("|")):
        spans += [(len(text), len(text) + len(part))] * (number % 2)
        text += part
    return Document(name, text, base=base).labelled(spans)


CORPUS = [
    commented("one", "பனி பழத்தை |கனியை| பறவையும் |=புள்ளும் <&>| பலா"),
    commented("two", "paḻaṅkaḷ |kaṉikaḷ|"),
]
ENTRIES = compile_glossary(CORPUS, ANALYSER)


def test_lemmas_of_the_base_text_in_tamil_order_and_one_script():
    assert [entry.lemma for entry in ENTRIES] == ["உம்", "பலா", "பழம்", "பறவை", "பனி"]


def test_an_entry_has_its_forms_references_contexts_and_glosses():
    entry = ENTRIES[2]
    assert {form: references(places) for form, places in entry.forms.items()} == {
        "paḻaṅkaḷ": "two",
        "பழத்தை": "one",
    }
    assert list(entry.glosses) == [("paḻaṅkaḷ", "kaṉikaḷ", True), ("பனி பழத்தை", "கனியை", True)]
    assert entry.occurrences[0].context() == ("பனி", "பறவை உம் பலா")
    assert not ENTRIES[1].glosses


def test_notes_folios_and_unreviewed_glosses():
    document = Document(
        "leaf",
        "[12b] மழை நீர் மலை",
        signs=(Sign(0, 5, SignKind.FOLIO),),
        suggestions=(Span(10, 14, by=By.MODEL),),
        notes=(Note(15, 18, "வரை"),),
    )
    mountain, rain = compile_glossary([document], ANALYSER)
    assert [*mountain.glosses, *rain.glosses] == [("மலை", "வரை", True), ("மழை", "நீர்", False)]
    assert rain.occurrences[0].reference == "leaf 12b"


def test_a_letter_shared_with_the_commentary_goes_to_both():
    document = Document("1", "கெடுமறிவு").labelled([]).decide([Span(4, 9, shared=True)])
    [entry] = compile_glossary([document], ANALYSER)
    assert (list(entry.forms), list(entry.glosses)) == (["கெடும்"], [("கெடும்", "அறிவு", True)])


def test_what_cannot_be_read_is_left_out_and_said():
    leaf = Document("leaf", "அகரமுதலவெழுததெலலாமாதிபகவனமுதறறெயுலகு" * 2)
    assert compile_glossary([leaf], ANALYSER) == []
    assert "without puḷḷi" in caveats([leaf])[-1]


@pytest.mark.parametrize("query", ["பழம்", "paḻam", "PALAM", "பழங்களுக்கு", " paḻaṅ"])
def test_search_in_either_script_by_lemma_or_form(query):
    assert search(ENTRIES, query, ANALYSER)[0].lemma == "பழம்"


def test_search_finds_nothing_for_another_word():
    assert search(ENTRIES, "[dog]", ANALYSER) == []


def test_exports_keep_users_text_as_text():
    tei = etree.fromstring(export_glossary(ENTRIES, "tei"))
    assert [entry.findtext("{*}form/{*}orth") for entry in tei.iter("{*}entry")][2] == "பழம்"
    assert "=புள்ளும் <&>" in [gloss.text for gloss in tei.iter("{*}def")]
    paragraphs = [
        each.text for each in docx.Document(io.BytesIO(export_glossary(ENTRIES, "docx"))).paragraphs
    ]
    assert "பழம் noun. paḻaṅkaḷ two. பழத்தை one" in paragraphs
    assert "\tபனி பழத்தை] கனியை (one)" in paragraphs
    formula = compile_glossary([Document("=1+1", "மழை", notes=(Note(0, 3, "-um"),))], ANALYSER)
    row = openpyxl.load_workbook(io.BytesIO(export_glossary(formula, "xlsx"))).active[2]
    assert [(cell.value, cell.data_type) for cell in (row[5], row[11])] == [
        ("=1+1", "s"),
        ("-um", "s"),
    ]


POEM = "வான்மழை பெய்ய வயல்விளையு மஃதின்றேற்\nறேன்மலரும் வாடி விடும்"
QUOTED = "அஃது இன்றேல் |இல்லையாயின்| வான் மழை பெய்ய |பொழிய| வயல் விளையும் தேன் மலரும் வாடி விடும்"


def variants(marked):
    collation = collate([commented("1", marked, POEM)], ANALYSER)
    assert not collation.obstacles
    return [(each.kind, each.reading, each.poem_reading) for each in collation.variants]


def test_sandhi_and_word_order_are_no_variants():
    assert variants(QUOTED) == []


@pytest.mark.parametrize(
    ("old", "new", "variant"),
    [
        ("பெய்ய", "பெய்து", ("differs", "பெய்து", "பெய்ய")),
        ("வாடி", "ஆடி", ("differs", "ஆடி", "வாடி")),
        ("இன்றேல்", "இன்றால்", ("differs", "இன்றால்", "மஃதின்றேற்")),
        (" வாடி", "", ("only in the poem", "", "வாடி")),
        ("வயல் ", "குன்றத்துக் கொக்கு |புள்| வயல் ", ("only in the text", "குன்றத்துக் கொக்கு", "")),
    ],
)
def test_any_other_difference_is_one(old, new, variant):
    assert variants(QUOTED.replace(old, new)) == [variant]


def test_a_wrong_poem_is_named_not_collated():
    document = replace(commented("1", QUOTED), base="கற்க கசடறக் கற்பவை கற்றபின் நிற்க அதற்குத் தக")
    assert collate([document], ANALYSER) == ([], {"1": "the poem does not fit the base text"})


def test_the_commands(tmp_path):
    path = tmp_path / "in.jsonl"
    path.write_bytes(write([commented("1", QUOTED.replace("பெய்ய", "பெய்து"), POEM)], "jsonl"))

    def rows(*arguments):
        result = CliRunner().invoke(main, [*arguments, str(path)], catch_exceptions=False)
        return list(csv.DictReader(io.StringIO(result.stdout_bytes.decode("utf-8-sig"))))

    assert [(row["form"], row["gloss"]) for row in rows("glossary", "--search", "pey")] == [
        ("பெய்து", "பொழிய")
    ]
    assert [(row["text"], row["poem"]) for row in rows("variants")] == [("பெய்து", "பெய்ய")]
