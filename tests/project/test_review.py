from dataclasses import replace

import pytest

from scd_core.errors import UraiError
from scd_core.project import StaleError
from scd_core.project.review import edits, explaining, finding, inbox, poems
from scd_core.text.document import Document
from scd_core.text.spans import Span

TEXT = "one two three"
POEM = "அகர முதல எழுத்தெல்லாம் ஆதி\nபகவன் முதற்றே உலகு"
GLOSSED = "அகர முதல எழுத்து எல்லாம் அகரம் ஆகிய முதலை உடையன ஆதி பகவன் முதற்றே உலகு"


def marking(sequence, start, end, text=TEXT):
    edit = {"type": "decide", "label": "Mark", "spans": [[start, end, 1, "editor"]]}
    return edit | {"sequence": sequence, "checksum": inbox.checksum(text)}


@pytest.fixture
def send(project):
    project.change("Import", [Document("a", TEXT)])
    opened_at = project.summary("a").revision
    return lambda client, *sent: inbox.receive(project, "a", client, opened_at, sent, edits.apply)


def test_an_edit_sent_twice_is_applied_once(project, send):
    undo = {"sequence": 2, "type": "undo"}
    send("tab", marking(1, 0, 3), undo)
    assert send("tab", marking(1, 0, 3), undo, marking(3, 4, 7)).sequence == 3
    assert project.document("a").decisions == (Span(4, 7),)


def test_a_stale_client_changes_nothing(project, send):
    send("tab", marking(1, 0, 3))
    with pytest.raises(StaleError):
        send("other tab", marking(1, 4, 7))
    assert project.document("a").decisions == (Span(0, 3),)


def test_an_edit_that_does_not_fit_is_reported_and_holds_nothing_up(project, send):
    receipt = send("tab", marking(1, 0, 3, "another text"), marking(2, 9, 99), marking(3, 4, 7))
    assert [remark[:8] for remark in receipt.remarks] == ["Not done"] * 2
    assert project.document("a").decisions == (Span(4, 7),)


@pytest.mark.parametrize(
    ("text", "query", "whole", "found"),
    [
        ("தமிழ் மொழி tamil\u0331", "TAMIḺ", True, ["தமிழ்", "tamil\u0331"]),
        ("kōl kol, கோல்", "கோல்", True, ["kōl", "கோல்"]),
        ("a bat, a pat", "a bat", True, ["a bat"]),
        ("அகர அகரம்", "akara", True, ["அகர"]),
        ("அகர அகரம் கரகர", "kara", False, ["அகர", "அகரம்", "கரகர"]),
        ("அகரமுதலஎழுத்தெல்லாம்ஆதிபகவன்முதற்றேஉலகு", "āti pakavaṉ", True, ["ஆதிபகவன்"]),
        ("a b", " .* ", True, []),
        ("", "a", True, []),
    ],
)
def test_find(text, query, whole, found):
    assert [text[a:b] for a, b in finding.find(Document("a", text), query, whole)] == found


def test_why(project):
    elsewhere = Document("b", "முதல mutala முதல").labelled([(5, 16)])
    document = Document("a", GLOSSED, base=POEM).decide([Span(4, 8)])
    project.change("Import", [document, elsewhere])
    reasons = {heading: rest for heading, *rest in explaining.why(project, document, 4)}
    assert reasons["Voice"][0] == "You decided that it is commentary."
    assert reasons["The poem"][1] == "முதல"
    assert reasons["Elsewhere"][0] == "Reviewed as base text: 1. As commentary: 2."


@pytest.mark.parametrize(
    ("offset", "echo"), [(0, ("3 words later:", "ஒழுகுவாராயின்")), (8, None), (15, None)]
)
def test_why_names_a_restatement(project, offset, echo):
    document = Document("a", "ஒழுகின் ஒருவன் நன்கு ஒழுகுவாராயின்")
    reasons = {heading: rest for heading, *rest in explaining.why(project, document, offset)}
    statement, quotation = reasons.get("Echo", ("", ""))
    assert (statement.partition("stands ")[2], quotation) == (echo or ("", ""))


def test_a_lemma_deep_in_a_long_text():
    document = Document("a", "poem gloss " * 900).labelled(
        (n + 5, n + 10) for n in range(0, 9900, 11)
    )
    assert explaining.lemma(document, document.commentary()[-1]) == (9889, 9893)


def test_a_poem_is_given_or_found_in_the_work(project):
    document = Document("a", GLOSSED)
    project.change(
        "Import", [document, replace(document, id="b"), Document("c", "unrelated words")]
    )
    work = "கற்றதனால் ஆய பயனென்கொல் வாலறிவன்\nநற்றாள் தொழாஅர் எனின்\n\n" * 5 + POEM
    assert poems.give(project, "a", work, to_all=True) == 2
    assert [d.base for d in project.documents()] == [POEM, POEM, None]
    with pytest.raises(UraiError, match="No passage"):
        poems.give(project, "c", work)
    poems.give(project, "a", " ")
    assert project.document("a").base is None
