from playwright.sync_api import expect

from scd_core.text.document import Document

TITLE = "*kaṇ* ![a](b)"


def test_search_correct_a_split_choose_a_lemma_and_export(server, page):
    text = "மலைநாடன் [ka] *kaṇ* $x$ வந்தான்"
    server.project.change("Add", [Document("1", text, TITLE).labelled([(9, 23)])])
    page.goto(server.start() + "/Glossary")
    expect(page.get_by_text("3 lemmas in 3 places")).to_be_visible()
    expect(page.get_by_role("heading", name="நாடன் noun")).to_be_visible()
    page.locator(".dvn-scroller").first.click(position={"x": 100, "y": 122})
    expect(page.get_by_role("heading", name="வா verb")).to_be_visible()
    page.get_by_role("textbox", name="Search").fill("malai")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="மலை noun")).to_be_visible()
    expect(page.get_by_text("மலைநாடன் ] [ka] *kaṇ* $x$").first).to_be_visible()

    page.get_by_role("button", name="Analyses of this word").click()
    panel = page.get_by_role("dialog")
    panel.get_by_label("Suggested split").fill("மலைநாடன்")
    panel.get_by_role("button", name="Save split").click()
    expect(panel.get_by_label("Your split")).to_have_value("மலைநாடன்")
    expect(panel.get_by_text("guess", exact=True).first).to_be_visible()
    panel.get_by_role("button", name="Another lemma").click()
    page.get_by_role("textbox", name="Lemma").fill("malaināṭaṉ")
    page.get_by_role("button", name="Confirm this lemma").click()
    expect(panel.get_by_role("button", name="Confirmed here")).to_be_disabled()
    [split] = server.project.document("1").word_splits
    assert split.analyses[0].startswith("malaināṭaṉ noun case=nominative")

    panel.get_by_role("button", name="Close").click()
    expect(page.get_by_role("heading", name="மலைநாடன் noun")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV", exact=True).click()
    assert "மலைநாடன்,noun,confirmed,மலைநாடன்" in download.value.path().read_text("utf-8-sig")
