import io
import json
import random
import unicodedata

import openpyxl
import pytest

from scd_core.errors import UraiError
from scd_core.formats import Convention, Split, limits, read_documents, reading, tscii, write
from scd_core.formats.archive import zipped
from scd_core.text.tokens import words
from tests.formats.making import docx, marked, r, read, reading_of, shown, tei, unzipped

TSCII = b"\xab\xb8\xc3 \xd3\xbe\xc4 \xa6\xc1\xa1\xc6\xa2 \xa6\xb8\xaa\xc7\xa2 \xa7\xc5\xc6\xa2"
AS_UNICODE = "அகர முதல மொழி கௌளி வேழி"
TABLE = 'id,title,text\n1,கோ,கொடி முதல\n2,,"a, b\nc"\n'


def workbook(*rows):
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(packed)
    return packed.getvalue()


def essence(documents):
    return [unicodedata.normalize("NFC", f"{d.id}|{d.title}|{shown(d)}") for d in documents]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text + "\n\n",
    ],
)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "கொடி [முதல]\nஆதி\n\nபகவன் [x]"),
        ("a.csv", TABLE),
        ("a.xml", tei("<lg>\n<l>கொடி [x]</l>\n<l>ஆதி</l></lg>")),
        ("a.html", "<p>கொடி\n[x]<br>ஆதி"),
        ("a.jsonl", '{"id": 1, "text": "கொடி"}\n{"text": "ஆதி"}'),
    ],
)
def test_a_file_saved_another_way_gives_the_same_documents(name, text, resave):
    options = {"convention": Convention("[]"), "split": Split.BLANK_LINE}
    assert essence(read(name, resave(text), **options)) == essence(read(name, text, **options))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id;title;text\n1;கோ;கொடி முதல\n2;;"a, b\nc"'),
        ("a.tsv", 'id\ttitle\ttext\n1\tகோ\tகொடி முதல\n2\t\t"a, b\nc"'),
        ("a.csv", "My edition, 2024\n\n" + TABLE.replace("\n2", "\n,,\n\n2")),
        ("a.CSV", TABLE.replace("id,title,text", "ID, Title ,TEXT")),
        (
            "a.xlsx",
            workbook(
                ["Text"],
                [],
                ["No.", "Title", "Text"],
                [1, "கோ", "கொடி முதல"],
                [2.0, None, "a, b\nc"],
            ),
        ),
    ],
)
def test_tables_as_people_save_them(name, content):
    assert essence(read(name, content)) == ["1|கோ|கொடி முதல", "2||a, b\nc"]


def test_lemma_and_gloss_columns_make_labelled_documents():
    first, second = read("a.csv", "எண்,மூலம்,உரை\n1,a,x y\n,b,z\n2,c,\n")
    assert (shown(first), shown(second)) == ("a ‹x y› b ‹z›", "c")
    assert first.is_reviewed


def test_a_span_that_cuts_a_letter_is_widened_with_a_notice():
    result = reading_of("a.jsonl", '{"id": "1", "text": "மொழி", "spans": [[0, 1]]}')
    assert shown(*result.documents) == "‹மொ›ழி"
    assert "whole letter" in result.notices[0]


def test_word_reads_as_if_tracked_changes_were_accepted():
    deleted = "<w:del><w:r><w:delText>gone</w:delText></w:r></w:del>"
    content = docx(r("ம") + r("ொழி ", "<w:b/>") + deleted + f"<w:ins>{r('new')}</w:ins>")
    result = reading_of("a.docx", content, convention=Convention("bold"))
    assert shown(*result.documents) == "‹மொழி› new"
    assert "tracked deletions (1)" in result.notices[0]


def test_words_automatic_numbers_are_verse_numbers(tmp_path):
    import docx as library

    written = library.Document()
    for verse in ("அகர", "முதல"):
        written.add_paragraph(verse, style="List Number")
    written.save(tmp_path / "a.docx")
    documents = read("a.docx", (tmp_path / "a.docx").read_bytes(), split=Split.NUMBER)
    assert [document.text for document in documents] == ["1. அகர", "2. முதல"]


def test_tei_gives_the_reading_text_with_its_signs():
    content = tei(
        "<lg><l>a <app><lem>b</lem><rdg>c</rdg></app> "
        "<choice><sic>d</sic><corr>e</corr></choice></l>"
        '<l>முத\n <lb break="no"/><pb n="12b"/>லாக '
        "<del>f</del><gap/> ka<supplied>ṭ</supplied>al</l></lg>"
    )
    result = reading_of("a.xml", content)
    (document,) = result.documents
    assert (document.title, document.text) == ("Work", "a b e\nமுத\n[12b]லாக […] kaṭal")
    assert words(document.text, document.signs).forms == ["a", "b", "e", "முதலாக", "kaṭal"]
    assert "variant readings (1)" in result.notices[0]


def test_xml_reads_no_other_file(tmp_path):
    (tmp_path / "other.txt").write_text("OTHER")
    (tmp_path / "tei.dtd").write_text('<!ENTITY own "DTD">')
    content = (
        f'<!DOCTYPE TEI.2 SYSTEM "{(tmp_path / "tei.dtd").as_uri()}" '
        f'[<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
        "<TEI.2><text><body><p>a &mdash; &other;&own; b</p></body></text></TEI.2>"
    )
    result = reading_of("a.xml", content)
    assert result.documents[0].text == "a — &own; b"
    assert "references to other files (1)" in result.notices[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TSCII),
        ("a.txt", TSCII.decode("cp1252")),
        ("a.html", b"<html><meta charset=windows-1252><p>" + TSCII),
        ("a.docx", docx(r(TSCII[:9].decode("cp1252")) + r(TSCII[9:].decode("cp1252")))),
        ("a.jsonl", json.dumps({"text": TSCII.decode("cp1252")})),
    ],
)
def test_tscii_is_converted_only_on_request(name, content):
    with pytest.raises(UraiError, match="--encoding tscii"):
        read(name, content)
    assert read(name, content, encoding="tscii")[0].text == AS_UNICODE


def test_the_tscii_table_has_a_letter_for_each_byte():
    assert tscii.to_unicode("\x80\x82\x8c\x9f\xb7\xc9\xdb\xeb\xfd\xfe") == "௦ஸ்ரீக்ஷ்௲ஃனனுனூன்இ"


@pytest.mark.parametrize("text", ["¡Señor! ¿Qué pasó? «Æðelræd» § 3", "kaṇ ñāṉam", AS_UNICODE])
def test_other_text_is_not_taken_for_tscii(text):
    assert read("a.txt", text)[0].text == read("a.txt", text, encoding="tscii")[0].text == text


def test_another_encoding_can_be_named():
    assert read("a.txt", "café".encode("cp1252"), encoding="cp1252")[0].text == "café"


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("a.odt", zipped({"content.xml": b""}), "save it as .docx"),
        ("a.txt", b"%PDF-1.4", "does not read .pdf"),
        ("~$a.docx", b"\x04name", "lock file"),
        ("a.docx", bytes(162), "lock file"),
        ("a.docx", docx(r("a"))[:400], "damaged"),
        ("a.docx", docx(r("jkpo; nkhop", '<w:rFonts w:ascii="Bamini"/>')), "Bamini; convert it"),
        ("a.html", '<font face="Bamini">jkpo;</font>', "Bamini; convert it"),
        ("a.txt", "அகர முதல எழுத்து".encode().decode("latin-1"), "opened as Western text"),
        ("a.txt", b"", "is empty"),
        ("a.txt", " \n", "holds no text"),
        ("a.txt", b"a\ncaf\xe9", "line 2: not valid UTF-8"),
        ("a.bin", b"ab\x01\x02\x00\x00", "not a text file"),
        ("a.xml", "<book/>", "not TEI"),
        ("a.xml", tei("\n<p>a</q>"), "line 2: not well-formed"),
        ("a.xml", tei("<hi>" * 300), "nested deeper than the limit of 250"),
        (
            "a.xml",
            f'<!DOCTYPE TEI [<!ENTITY e0 "{"a" * 999}">{ENTITIES}]>' + tei("&e9;"),
            "amplification",
        ),
        ("a.docx", docx("<w:sdt>" * 300 + "</w:sdt>" * 300), "nested deeper"),
        ("a.csv", "a,b\nc,d", "no row of column names"),
        ("a.csv", "id,text\n1,a, b", "row 2: more cells"),
        ("a.csv", 'id,text\n1,"a\n2,b', "quotation mark"),
        ("a.csv", "text,content\na,b", "two columns"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2: not valid JSON"),
        ("a.jsonl", '{"text": "a", "spans": [[0, 9]]}', r"line 1: .*\[0, 9\]"),
        ("a.jsonl", '{"text": "a", "Spans": [[0, 1]]}', '"Spans" should be "spans"'),
        ("a.jsonl", '{"text": "ka\u0304l ab cd", "spans": [[4, 6]]}', "composed letters"),
        ("a.jsonl", '{"id": "a"}', '"text" is missing'),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        (
            "a.zip",
            zipped({"a.zip": zipped({"a.zip": zipped({"a.zip": zipped({"a": b"a"})})})}),
            "nested deeper",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_refusal_names_the_file_and_the_cause(name, content, message):
    with pytest.raises(UraiError, match=message) as refusal:
        read(name, content)
    assert str(refusal.value).startswith(name)


def test_sizes_past_the_limits_are_refused_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(UraiError, match="limit of 200 MB"):
        read_documents([tmp_path / "a.txt"])
    packed = zipped({"a.txt": b"a"})
    size = packed.rindex(b"PK\x01\x02") + 24
    with pytest.raises(UraiError, match="limit of 500 MB"):
        read("a.zip", packed[:size] + (10**9).to_bytes(4, "little") + packed[size + 4 :])


def test_one_bad_file_among_many_is_named_and_the_rest_go_in(tmp_path):
    files = {"10.txt": b"ten", "2.txt": b"two", "x.pdf": b"%PDF-", ".DS_Store": b"\0"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    folder = reading.Batch()
    folder.add_path(tmp_path)
    for result in (reading.read(folder, reading.Options()), reading_of("a.zip", zipped(files))):
        assert [document.text for document in result.documents] == ["two", "ten"]
        assert ["x.pdf" in error for error in result.errors] == [True]


def test_files_with_one_name_give_documents_with_different_ids():
    documents = read("a.zip", zipped({"a.txt": b"one", "a.html": b"<p>two"}))
    assert [document.id for document in documents] == ["a", "a~2"]


def mutated(data, chance):
    start = chance.randrange(len(data))
    end = start + chance.choice([1, 1, 3, 20, len(data)])
    other = chance.randrange(len(data))
    filler = chance.choice(
        [b"", chance.randbytes(2), data[other : other + 30], b"-1", b"null", b'"']
    )
    return data[:start] + filler + data[end:]


@pytest.mark.parametrize(
    "to", ["jsonl", "tei", "html", "docx", "docx-notes", "csv", "xlsx", "brackets"]
)
def test_damaged_files_give_documents_or_one_line(to):
    chance = random.Random(to)
    sound = write(
        [marked("1. அகர [12b] ‹முதல›\n2. a - ‹b›;", base="அகர"), marked("‹c› d", "two")], to
    )
    name = {"tei": "a.xml", "docx-notes": "a.docx", "brackets": "a.txt"}.get(to, f"a.{to}")
    for _ in range(120):
        if sound.startswith(b"PK") and chance.random() < 0.7:
            parts = unzipped(sound)
            part = chance.choice(sorted(parts))
            data = zipped(parts | {part: mutated(parts[part], chance)})
        else:
            data = mutated(sound, chance)
        batch = reading.Batch()
        batch.add(name, data)
        result = reading.read(batch, reading.Options(proposed_convention=True, proposed_split=True))
        assert bool(result.documents) != bool(result.errors)
        assert all(len(error.splitlines()) == 1 for error in result.errors)
        if result.documents:
            assert list(map(shown, read("a.jsonl", write(result.documents, "jsonl")))) == list(
                map(shown, result.documents)
            )
