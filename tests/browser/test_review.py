"""Editing at the review desk. Suggestions here are stored ones, so no model moves them."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from benchmarks.driving import Desk, Server
from scd_core.formats.cleaning import base_text
from scd_core.project import State, learning
from scd_core.text.document import Document
from scd_core.text.spans import By, Span, Voice

TEXT = "one two three four five six seven eight nine ten"
AWKWARD = "[ka] *kaṇ* <ta> $x$ ~~y~~ ![a](b) :smile: -> <img src=x> www.example.org :red[a]"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("review")) as server:
        server.project.settings.set(learning.KEEP_LEARNING, False)
        server.start()
        yield server


class Opened(Desk):
    def __init__(self, page, server, document):
        super().__init__(page)
        self.project, self.id = server.project, document.id
        self.project.change("Import", [document], [s.id for s in self.project.summaries()])
        self.open(server.url, document.id)

    def stored(self):
        self.saved()
        return self.project.document(self.id)

    def glosses(self):
        document = self.stored()
        return [document.text[span.start : span.end] for span in document.commentary()]


@pytest.fixture
def opened(page, server, request):
    def open_text(text=TEXT, suggested=(), **fields):
        ranges = [(text.index(part), text.index(part) + len(part)) for part in suggested]
        suggestions = tuple(Span(*where, by=By.MODEL, probability=0.9) for where in ranges)
        document = Document(request.node.originalname, text, suggestions=suggestions, **fields)
        return Opened(page, server, document)

    return open_text


def test_by_mouse(opened, page):
    desk = opened()
    desk.drag(desk.word("two"), desk.word("four"))
    page.locator(".choices").get_by_text("Commentary").click()
    assert desk.glosses() == desk.painted(".commentary.decided") == ["two three four"]
    desk.drag(page.locator(".handle.end"), desk.word("six"))
    desk.drag(page.locator(".handle.start"), desk.word("three"))
    assert desk.glosses() == ["three four five six"]
    desk.word("four").click()
    page.get_by_role("toolbar").get_by_role("button", name="Base text").click()
    assert desk.glosses() == ["three", "five six"]


def test_by_keyboard_alone(opened):
    desk = opened()
    desk.press("ArrowRight Shift+ArrowRight c ArrowRight c")
    assert desk.glosses() == ["two three four"]
    desk.press("ArrowRight ArrowRight ] Home [")
    assert desk.glosses() == ["one two three four five six"]
    desk.press("ArrowRight ArrowRight s")
    assert desk.glosses() == ["one two", "three four five six"]
    desk.press("End c k m")
    assert desk.glosses() == ["one two", "three four five six seven eight nine ten"]
    desk.press("Control+a x")
    assert desk.stored().decisions == ()


def test_keys_work_under_a_tamil_layout(opened, page):
    desk = opened()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "ஒ", "code": "KeyC"})
    assert desk.glosses() == ["one"]
    desk.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Mark as commentary")


def test_a_boundary_inside_a_word_with_a_shared_letter(opened):
    desk = opened("கெடுமறிவு")
    desk.press("Alt+ArrowLeft Alt+Shift+ArrowLeft Alt+Shift+ArrowLeft c h")
    assert desk.glosses() == ["மறிவு"]
    assert base_text(desk.stored()) == "கெடும்"


def test_alt_and_the_mouse_select_letters(opened, page):
    desk = opened("மொழிபெயர்ப்பு")
    page.keyboard.down("Alt")
    desk.word("மொழிபெயர்ப்பு").click(position={"x": 28, "y": 12})
    page.keyboard.up("Alt")
    desk.press("c")
    assert desk.glosses() == ["மொ"]


@pytest.mark.parametrize(
    "text",
    [
        "\U00011fc0 அகர முதல",
        "\U00011315\U00011315 👩‍👩‍👧 அகர முதல ஆதி",
        "அகர\r\nமுதல\nஆதி",
    ],
)
def test_offsets_count_code_points(opened, text):
    desk = opened(text)
    desk.word("முதல").click()
    desk.press("c")
    assert desk.glosses() == desk.painted(".commentary") == ["முதல"]


def test_right_to_left(opened):
    desk = opened("אחת שתיים שלוש")
    desk.press("ArrowLeft c")
    assert desk.glosses() == ["שתיים"]
    lefts = [desk.word(form).bounding_box()["x"] for form in ("שלוש", "שתיים", "אחת")]
    assert lefts == sorted(lefts)


def test_unspaced_text_goes_by_letters(opened):
    desk = opened("அகரமுதலஎழுத்தெல்லாம்ஆதிபகவன்முதற்றேஉலகு")
    desk.press("ArrowRight ArrowRight ArrowRight Shift+ArrowRight Shift+ArrowRight c")
    assert desk.glosses() == ["முதல"]


def test_undo_and_redo_survive_a_reload(opened, page):
    desk = opened()
    desk.press("c End c")
    desk.saved()
    page.reload()
    desk.ready(desk.id).press("Control+z")
    assert desk.glosses() == desk.painted(".commentary") == ["one"]
    page.reload()
    desk.ready(desk.id).press("Control+y")
    assert desk.glosses() == ["one", "ten"]


def test_every_occurrence_is_found_in_the_other_script_and_is_one_step(opened, page):
    desk = opened("அகர முதல " * 201)
    desk.press("f")
    page.get_by_role("searchbox").fill("Mutala")
    expect(page.locator(".preview b").first).to_have_text("முதல")
    page.get_by_label("Include").first.uncheck()
    page.get_by_label("Mark 200 occurrences as commentary").click()
    assert desk.glosses() == ["முதல"] * 200
    desk.press("z")
    assert desk.glosses() == []


def test_every_occurrence_in_the_project(opened, page):
    desk = opened()
    desk.project.change("Import", [Document("b", "One one").decide([Span(0, 3, Voice.BASE)])])
    desk.press("f")
    page.get_by_role("button", name="In all documents").click()
    page.get_by_role("button", name="Mark all as commentary").click()
    expect(page.get_by_role("dialog")).to_contain_text("Undo: Mark 2 occurrences")
    assert desk.project.document("b").decisions == (Span(0, 3, Voice.BASE), Span(4, 7))
    desk.press("Escape")
    expect(desk.word("one")).to_contain_class("commentary")


def test_a_words_analyses(opened, page):
    opened("மரத்தை வெட்டினான்").press("g")
    expect(page.get_by_role("dialog")).to_contain_text("மரம்")


def test_spans_follow_a_corrected_typo(opened, page):
    desk = opened("அக முதல", decisions=(Span(3, 7),))
    desk.press("Home e")
    page.get_by_label("The corrected text").fill("அகர")
    desk.press("Enter")
    assert (desk.stored().text, desk.stored().decisions) == ("அகர முதல", (Span(4, 8),))
    assert desk.painted(".commentary") == ["முதல"]


def test_kind_remark_and_lemma(opened, page):
    desk = opened(suggested=["four five"])
    desk.word("four").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Lemma one two three")
    desk.press("j 2 t")
    page.get_by_label("Remark").fill("<b>later hand</b>")
    desk.press("Enter l ArrowLeft l")
    [gloss] = desk.stored().commentary()
    assert gloss == Span(14, 23, kind="introduction", remark="<b>later hand</b>", lemma=(8, 13))
    desk.press("Shift+L t")
    page.get_by_label("Kind").fill("etymology")
    desk.word("ten").click()
    assert desk.stored().commentary() == [gloss._replace(kind="etymology", lemma=(14, 14))]
    assert "etymology" in desk.project.settings.get("kinds")


def test_the_cleaned_text_is_one_key_away(opened, page):
    desk = opened("one two three", suggested=["two"])
    desk.press("r")
    expect(page.get_by_label("The cleaned text")).to_have_text("one three")
    desk.press("c r")
    assert desk.stored().decisions == ()


def test_what_is_accepted_is_what_was_shown(opened, page):
    desk = opened(suggested=["two three", "nine"])
    assert desk.painted(".commentary.suggested") == ["two three", "nine"]
    meanwhile = replace(desk.stored(), suggestions=(Span(0, 3, by=By.MODEL),))
    desk.project.suggest([(meanwhile, 0.0)], "a newer model", desk.project.revision)
    desk.press("j ArrowRight c")
    desk.finish()
    expect(page.get_by_text("No document is waiting")).to_be_visible()
    stored = desk.project.document(desk.id)
    assert stored.is_reviewed
    assert [stored.text[s.start : s.end] for s in stored.commentary()] == ["two three four", "nine"]


def test_what_was_never_on_screen_is_not_taken_as_read(opened, page):
    desk = opened("one two three\n" * 400, suggested=["two"])
    desk.finish()
    page.get_by_role("button", name="Accept those unread").click()
    expect(page.get_by_text("No document is waiting")).to_be_visible()
    stored = desk.project.document(desk.id)
    assert desk.project.summary(desk.id).state is State.ACCEPTED
    assert (stored.decisions[1], stored.decisions[-1].by) == (Span(4, 7), By.BULK)


def test_reviewed_up_to_here(opened):
    desk = opened(suggested=["two", "nine"])
    desk.word("four").click()
    desk.finish("Shift+A")
    assert [span[:3] for span in desk.stored().decisions] == [(0, 4, 0), (4, 7, 1), (7, 18, 0)]


def test_the_chart_and_the_text_follow_each_other(opened, page):
    desk = opened(" ".join(f"w{number}" for number in range(3000)))
    chart = page.locator(".urai-chart")
    desk.press("End")
    page.wait_for_function("document.querySelector('.urai-chart').dataset.view?.endsWith('-3000')")
    first = int(chart.get_attribute("data-view").split("-")[0])
    page.locator(".chart-stage").click()
    [picked] = desk.painted(".selected")
    assert 2500 < first < int(picked[1:]) < 2999


def test_markup_in_a_text_or_title_stays_text(opened, page):
    desk = opened(AWKWARD, title=AWKWARD)
    desk.project.change("Import", [Document("queued", "x", title=AWKWARD)])
    page.reload()
    expect(desk.ready(desk.id).text).to_have_text(AWKWARD)
    expect(page.locator(".desk h2")).to_have_text(AWKWARD)
    queued = page.get_by_test_id("stSidebar").get_by_role("button", name="kaṇ")
    assert queued.inner_text().replace("\u2060", "") == AWKWARD
    assert queued.locator("a, img").count() == 0


@pytest.mark.parametrize("text", ["", "அகர", " … "])
def test_every_key_is_harmless_in_a_tiny_document(opened, text):
    desk = opened(text)
    desk.press("ArrowDown ArrowUp Alt+ArrowRight End c [ ] s m 1 l l h a n p j k w b x z y d u")
    desk.finish("Shift+A")
    assert desk.stored().text == text


def test_after_any_keys_the_screen_and_the_disk_agree(opened):
    desk = opened(
        "(அகர) முதல - எழுத்து, எல்லாம்;\r\nஆதி \U00011315 பகவன் முதற்றே உலகு.", ["முதல - எழுத்து"]
    )
    keys = "c c b [ ] s m x a 1 Shift+L z y j k ArrowLeft ArrowRight Shift+ArrowRight Alt+ArrowLeft"
    chance = random.Random(4)
    for _ in range(12):
        desk.press(" ".join(chance.choices(keys.split(), k=12)))
        stored = desk.stored()
        for name, spans in ((".commentary", stored.commentary()), (".decided", stored.decisions)):
            on_disk = "".join(stored.text[span.start : span.end] for span in spans)
            assert "".join(desk.painted(name)) == on_disk
        assert all(one.end <= other.start for one, other in pairwise(stored.decisions))
