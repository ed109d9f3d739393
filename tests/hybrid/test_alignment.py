from dataclasses import replace

import pytest

from scd_core.alignment import align, locate
from scd_core.text.document import Document
from scd_core.text.scripts import to_iso

POEM = "வான்மழை பெய்ய வயல்விளையும் அஃதின்றேல்\nதேன்மலரும் வாடி விடும்"
REORDERED = (
    "வயல் விளையும் கழனிகள் நெல்லைத் தரும் வான் மழை பெய்ய மேகம் மழை பொழிதலால் "
    "அஃது இன்றேல் அம்மழை இல்லையாயின் தேன் மலரும் வாடி விடும் பூக்களும் உலர்ந்து போம்"
)
QUOTED = "வயல் விளையும் வான் மழை பெய்ய அஃது இன்றேல் தேன் மலரும் வாடி விடும்"


def quoted(document):
    return " ".join(document.text[slice(*link.text)] for link in align(document).links)


@pytest.mark.parametrize("poem", [POEM, to_iso(POEM), POEM.replace("்", "").replace("ே", "ெ")])
def test_the_poem_is_found_through_sandhi_reordering_and_script(poem):
    document = Document("a", REORDERED, base=poem)
    assert quoted(document) == QUOTED
    assert align(document).fit == "whole"
    linked = "".join(poem[slice(*link.poem)] for link in align(document).links)
    assert len(linked) > 0.9 * len("".join(poem.split()))


def test_links_point_at_the_poems_own_letters():
    document = Document("a", "the heron a tall bird waits both days", base="The heron waits, both")
    links = align(document).links
    assert [document.base[slice(*link.poem)] for link in links] == ["The", "heron", "waits", "both"]


def test_of_two_equal_words_the_first_is_the_lemma():
    document = Document("a", "மலை குன்று நின்ற நின்ற கடல் ஆழி", base="மலை நின்ற கடல்")
    assert [link.text[0] for link in align(document).links] == [0, 11, 23]


def test_a_text_without_spaces_is_aligned_by_letters():
    document = Document("a", "".join(REORDERED.split()), base=POEM)
    assert quoted(document).replace(" ", "") == "".join(QUOTED.split())


@pytest.mark.parametrize(
    ("poem", "fit"), [(None, "missing"), (" - ", "missing"), ("கல்வி கரையில கற்பவர் நாள்சில", "wrong")]
)
def test_a_poem_that_is_no_use_is_named_so(poem, fit):
    alignment = align(Document("a", REORDERED, base=poem))
    assert (alignment.fit, alignment.links) == (fit, ())


def test_only_the_quoted_lines_of_a_longer_poem_are_used(verses):
    chapter = "\n\n".join([verses[3].base, POEM, verses[4].base])
    document = Document("a", REORDERED, base=chapter)
    assert (align(document).fit, quoted(document)) == ("partial", QUOTED)


def test_each_document_finds_its_passage_in_the_whole_work(verses):
    known = [verse for verse in verses if verse.base]
    work = "\n\n".join(verse.base for verse in reversed(known))
    stranger = Document("x", "nothing of the kind is quoted here")
    located = locate([*(replace(verse, base=None) for verse in known), stranger], work)
    assert [each.base for each in located] == [*(verse.base for verse in known), None]


def test_a_long_run_of_verses_is_aligned_piece_by_piece(verses):
    known = [verse for verse in verses if verse.base]
    run = Document("a", " ".join(v.text for v in known), base="\n".join(v.base for v in known))
    assert len(run.text) > 2500
    expected = sum(len(quoted(verse).split()) for verse in known)
    assert len(quoted(run).split()) == pytest.approx(expected, rel=0.05)


def test_a_neighbouring_verse_that_shares_words_is_left_out():
    work = f"தேன் மலரும் வயல் கண்டார் கோடி உறும் 11\n{POEM} 12\nவான்மழை இன்றேல் வையம் கெடும் 13"
    assert locate([Document("a", REORDERED)], work)[0].base == f"{POEM} 12"
