from playwright.sync_api import expect

from scd_core.project import Project
from scd_core.text.document import Document


def test_back_up_create_restore_and_switch(server, page):
    server.project.change("Import", [Document("a", "அகர முதல")])
    page.goto(server.start() + "/Projects")
    title = page.get_by_role("heading", level=1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()

    page.get_by_label("Name of the new project").fill("புதிய [ka]")
    page.get_by_role("button", name="Create").click()
    expect(title).to_have_text("புதிய [ka]")

    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.get_by_test_id("stFileChipDeleteBtn")).to_be_visible()
    page.get_by_label("Name of the restored project").fill("Restored")
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(title).to_have_text("Restored")
    with Project(server.folder / "Restored.urai") as restored:
        assert restored.documents() == server.project.documents()

    page.get_by_role("button", name="Test", exact=True).first.click()
    expect(title).to_have_text("Test")
