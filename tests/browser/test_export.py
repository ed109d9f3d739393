from playwright.sync_api import expect

from scd_core.project import Project, importing
from scd_core.text.editing import edit_text
from scd_core.text.spans import By
from tests.formats.making import docx, r, read, reading_of, shown, suggested


def download(page, button="Download"):
    with page.expect_download() as event:
        page.get_by_role("button", name=button, exact=True).click()
    return event.value.suggested_filename, event.value.path().read_bytes()


def choose_format(page, title):
    page.get_by_role("combobox", name="Format").fill(title)
    page.get_by_role("option", name=title).click()


def test_exports_follow_the_choices_and_the_latest_edit(server, page, tmp_path):
    project = server.project
    importing.carry_out(
        project, importing.plan(project, reading_of("a.docx", docx(r("அக முதல ஆதி"))))
    )
    project.edit("a", "Mark", lambda document: document.labelled([(3, 7)], By.EDITOR))
    project.change("Add", [suggested("one ‹two›")])
    page.goto(server.start() + "/Export")
    expect(page.get_by_text("1 document holds unreviewed suggestions")).to_be_visible()
    assert download(page) == ("Test-base-with-suggestions.txt", "அக ஆதி\n\none\n".encode())

    page.get_by_text("Reviewed only").click()
    page.get_by_text("ISO 15919").click()
    expect(page.locator("code")).to_have_text("aka āti")
    project.edit("a", "Correct", lambda document: edit_text(document, 2, 2, "ர"))
    assert download(page) == ("Test-base.txt", "akara āti\n".encode())

    choose_format(page, "Back into the original")
    expect(page.get_by_text("a-marked.docx")).to_be_visible()
    assert shown(*read(*download(page))) == "அகர ‹முதல› ஆதி"

    name, data = download(page, "Download the whole project")
    (tmp_path / f"copy of {name}").write_bytes(data)
    with Project(tmp_path / f"copy of {name}") as copy:
        assert copy.documents() == project.documents()
