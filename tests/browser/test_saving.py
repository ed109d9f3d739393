"""No edit is lost or silently overwritten, and the page never claims more than is on disk."""

import threading

import pytest
from playwright.sync_api import expect

from benchmarks.driving import Desk
from scd_core.project import learning
from scd_core.text.document import Document

WORDS = [f"w{number}" for number in range(400)]


@pytest.fixture
def desk(server, page):
    server.project.settings.set(learning.KEEP_LEARNING, False)
    server.project.change("Import", [Document("a", " ".join(WORDS))])
    return Desk(page).open(server.start(), "a")


def glosses(server):
    document = server.project.document("a")
    return [document.text[span.start : span.end] for span in document.commentary()]


def mark_quickly(desk, count):
    """Every other word, 30 ms apart by the page's own clock."""
    desk.page.evaluate(
        """async (count) => {
            const press = (key) =>
                document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key}));
            for (let done = 0; done < count; done++) {
                ["c", "ArrowRight", "ArrowRight"].forEach(press);
                await new Promise((resolve) => setTimeout(resolve, 30));
            }
        }""",
        count,
    )


def test_no_quick_edit_is_lost_even_in_a_crash(desk, server, page):
    mark_quickly(desk, 100)
    desk.saved()
    assert glosses(server) == WORDS[:200:2]

    crash = threading.Timer(1.5, server.kill)
    crash.start()
    mark_quickly(desk, 100)
    crash.join()
    expect(desk.saving).to_contain_text("not saved")
    expect(page.locator(".banner")).to_contain_text("Urai is not answering")
    server.start()
    desk.saved()
    assert glosses(server) == WORDS[::2]
    assert len(list(iter(lambda: server.project.undo("a"), None))) == 200


def test_an_edit_is_called_unsaved_until_it_is_answered_and_is_applied_once(desk, server, page):
    held = []
    page.route("**/api/review/save", lambda route: held.append(route), times=1)
    desk.open(server.url, "a")  # A page that is already loaded may let a request slip past a route.
    desk.press("c End c z")
    while not held:
        expect(desk.saving).to_have_text("Not saved yet")
    expect(desk.saving).to_have_text("Not saved yet")
    assert glosses(server) == []
    held[0].fetch()
    held[0].abort()
    desk.saved()
    assert glosses(server) == ["w0"]
    assert list(iter(lambda: server.project.undo("a"), None)) == ["Mark as commentary"]


def test_edits_outlive_their_tab(desk, server, page, context):
    server.kill()
    desk.press("c")
    expect(desk.saving).to_have_text("1 edit not saved")
    page.close()
    later = Desk(context.new_page()).open(server.start(), "a")
    assert later.painted(".commentary") == glosses(server) == ["w0"]


def test_a_stale_tab_overwrites_nothing_silently(desk, server, context):
    stale = Desk(context.new_page())
    stale.page.route("**/api/review/status", lambda route: route.abort())
    stale.open(server.url, "a")
    for choice, expected in (("Discard my edits", ["w0"]), ("Lay my edits over it", ["w399"])):
        desk.press("Home c End c" if expected == ["w399"] else "Home c")
        desk.saved()
        before = glosses(server)
        stale.press("Home b")
        expect(stale.page.locator(".banner")).to_contain_text("changed elsewhere")
        assert glosses(server) == before
        stale.page.get_by_role("button", name=choice).click()
        stale.saved()
        assert glosses(server) == expected
    desk.press("Home")
    expect(desk.word("w0")).not_to_contain_class("commentary")


def test_a_chart_that_could_not_be_fetched_comes_later(desk, server, context):
    later = Desk(context.new_page())
    later.page.route("**/plotly.min.js", lambda route: route.abort())
    with later.page.expect_event("requestfailed", lambda request: "plotly" in request.url):
        later.open(server.url, "a")
    later.page.unroute("**/plotly.min.js")
    later.press("Home c")
    later.page.set_viewport_size({"width": 1300, "height": 900})
    expect(later.page.locator(".urai-chart[data-view]")).to_be_attached(timeout=20_000)
