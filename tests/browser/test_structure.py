import pytest
from playwright.sync_api import expect

from benchmarks.driving import Desk
from scd_core.text.cuts import segments
from scd_core.text.document import Document

PROSE = "\U00011fc0 ab cd ef. “Gh ij kl.” Mn op qr. St uv"
SUBJECTS = [
    "river boat ferry oar",
    "sword shield spear war",
    "moon star night sky",
    "rice plough ox field",
]
SECTIONS = ["".join(f"{words} line{n}\n" for n in range(6)) for words in SUBJECTS]


@pytest.fixture
def desk(server, page):
    sections = Document("sections", "".join(SECTIONS)).labelled([(150, 190)])
    server.project.change("Add", [Document("prose", PROSE), sections, Document("empty", "")])
    server.start()
    return Desk(page)


def visit(desk, server, name):
    desk.page.goto(f"{server.url}/Structure?document={name}")
    desk.page.locator(f".desk[data-document={name}]").wait_for()


def click(desk, name):
    desk.page.get_by_role("button", name=name).click()


def test_sentences_are_corrected_with_the_review_gestures(desk, server):
    def sentences():
        desk.saved()
        document = server.project.document("prose")
        starts = document.sentences.starts()
        expect(desk.text.locator(".cut")).to_have_count(len(starts))
        return "|".join(segments(document.text, starts))[2:]

    visit(desk, server, "prose")
    click(desk, "Suggest sentences")
    expect(desk.text.locator(".cut.suggested")).to_have_count(3)
    desk.word("cd").click()
    desk.press("m")
    assert sentences() == "ab cd ef. “Gh ij kl.” |Mn op qr. |St uv"
    desk.word("Gh").click()
    desk.press("s")
    assert sentences() == "ab cd ef. |“Gh ij kl.” |Mn op qr. |St uv"
    desk.press("ArrowRight ]")
    assert sentences() == "ab cd ef. |“Gh ij |kl.” Mn op qr. |St uv"
    desk.word("op").click()
    desk.drag(desk.page.locator(".handle.start"), desk.word("op"))
    assert sentences() == "ab cd ef. |“Gh ij kl.” Mn |op qr. |St uv"
    desk.drag(desk.word("cd"), desk.word("ij"))
    desk.press("c")
    assert sentences() == "ab |cd ef. “Gh ij |kl.” Mn |op qr. |St uv"
    desk.press("z")
    assert sentences() == "ab cd ef. |“Gh ij kl.” Mn |op qr. |St uv"

    desk.press("Shift+A")
    desk.saved()
    visit(desk, server, "prose")
    expect(desk.text.locator(".cut.decided")).to_have_count(3)
    desk.press("Control+a x")
    assert sentences() == "ab cd ef. |“Gh ij kl.” |Mn op qr. |St uv"


def test_the_threshold_is_dragged_and_a_split_is_undone(desk, server):
    page, project = desk.page, server.project
    visit(desk, server, "sections")
    page.get_by_text("Topics", exact=True).click()
    click(desk, "Suggest topics")
    expect(desk.text.locator(".cut")).to_have_count(3)

    line = page.get_by_role("slider")
    desk.drag(line, page.get_by_role("toolbar"))
    expect(desk.text.locator(".cut")).to_have_count(0)
    own_threshold = page.get_by_role("button", name="method's own threshold")
    expect(own_threshold).to_be_visible()
    visit(desk, server, "empty")
    visit(desk, server, "sections")
    expect(line).to_have_attribute("aria-valuenow", "0")
    own_threshold.click()
    expect(desk.text.locator(".cut")).to_have_count(3)

    desk.saved()
    whole = project.document("sections")
    desk.word("shield").click()
    click(desk, "Split into documents here")
    expect(desk.text).not_to_contain_text("shield")
    parts = project.documents(["sections", "sections.2"])
    glosses = [part.text[span.start : span.end] for part in parts for span in part.commentary()]
    assert len(glosses) == 2
    assert "".join(glosses) == whole.text[150:190]
    click(desk, "Undo: Split into 2 documents")
    expect(desk.text).to_contain_text("shield")
    assert project.document("sections") == whole

    click(desk, "Split at every section")
    expect(desk.text).not_to_contain_text("sword")
    assert [document.text for document in project.documents()[1:-1]] == SECTIONS
