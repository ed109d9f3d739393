from playwright.sync_api import expect

from scd_core.text.document import Document
from tests.formats.making import marked, shown
from tests.formats.test_reading import AS_UNICODE, TSCII

VERSES = "1. அகர [முதல எழுத்து]\n2. ஆதி [பகவன் முதற்று]"
AWKWARD = "[ka] *kaṇ* <ta> $x$ ~~y~~ ![a](b)"


def upload(page, **files):
    payloads = [
        {"name": name, "mimeType": "text/plain", "buffer": content}
        for name, content in files.items()
    ]
    expect(page.get_by_role("button", name="Load the example")).to_be_visible()
    expect(page.locator("input[type=file]")).to_have_count(1)
    page.locator("input[type=file]").set_input_files(payloads)


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_marks_are_previewed_and_stored_only_when_confirmed(server, page):
    page.goto(server.start() + "/Corpus")
    upload(page, **{"verses.txt": VERSES.encode(), "~$lock.docx": b"\x04name"})
    expect(page.locator(".urai-preview .commentary")).to_have_text(["முதல எழுத்து", "பகவன் முதற்று"])
    expect(page.get_by_text("lock file")).to_be_visible()
    page.get_by_text("the base text", exact=True).click()
    expect(page.locator(".urai-preview .commentary")).to_have_text(["அகர", "ஆதி"])
    assert server.project.documents() == []
    press(page, "Add, with these marks as labels")
    expect(page.get_by_text("Documents: 2 new.")).to_be_visible()
    assert shown(server.project.document("verses-1")) == "1. ‹அகர› [முதல எழுத்து]"

    upload(page, **{"verses.txt": (VERSES + " உலகு").encode()})
    expect(page.locator(".urai-preview .new").last).to_have_text("உலகு")
    press(page, "Add without labels")
    expect(page.get_by_text("Documents: 1 changed, 1 unchanged.")).to_be_visible()
    assert shown(server.project.document("verses-2")) == "2. ‹ஆதி› [பகவன் முதற்று] உலகு"

    upload(page, **{"old.txt": TSCII})
    page.get_by_text("Convert from TSCII", exact=True).click()
    expect(page.locator(".urai-preview")).to_have_text(AS_UNICODE)


def test_the_list_finds_deletes_and_restores(server, page):
    long = Document("long", "word " * 2000, title=AWKWARD)
    server.project.change("Fill", [marked(f"அகர ‹முதல› {AWKWARD}", title=AWKWARD), long])
    page.goto(server.start() + "/Corpus")
    expect(page.get_by_text(f"{AWKWARD} is one run of 2,000 words")).to_be_visible()
    page.get_by_label("Search titles and texts").fill("Mutala")
    page.keyboard.press("Enter")
    expect(page.locator(".urai-name")).to_have_text(AWKWARD)
    expect(page.locator(".urai-preview")).to_have_text(f"அகர முதல {AWKWARD}")
    page.get_by_role("button", name="Delete 1 document", exact=True).click()
    expect(page.get_by_text("No document fits")).to_be_visible()
    assert [document.id for document in server.project.documents()] == ["long"]
    press(page, "Undo: Delete 1 document")
    expect(page.locator(".urai-name")).to_have_text(AWKWARD)
    press(page, "Divide it in Structure")
    page.wait_for_url("**/Structure?document=long")


def test_an_empty_project_takes_the_example_and_pasted_text(server, page):
    page.goto(server.start() + "/Corpus")
    press(page, "Load the example")
    expect(page.get_by_text("model-written example is in")).to_be_visible()
    assert {document.id[:2] for document in server.project.documents()} == {"ta", "en"}
    page.get_by_label("Or paste a text").fill("word")
    page.keyboard.press("Control+Enter")
    press(page, "Add to the project")
    expect(page.get_by_text("Documents: 1 new.")).to_be_visible()
    assert server.project.documents()[-1].text == "word"
