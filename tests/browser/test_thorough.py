from playwright.sync_api import expect

from benchmarks.driving import Desk
from scd_core.detectors import model_file
from tests.neural.tiny import build_encoder, example


def open_tab(context, url):
    page = context.new_page()
    page.goto(url + "/Train")
    page.get_by_role("tab", name="Thorough model").click()
    return page


def train_from(page, folder):
    page.get_by_role("textbox", name="Folder").fill(str(folder))
    page.get_by_role("button", name="Train the thorough model").click()


def test_train_stop_close_the_tab_and_review(server, context, tmp_path, monkeypatch):
    folder, project = build_encoder(tmp_path / "encoder"), server.project
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    project.change("Add", example())
    url = server.start()
    page = open_tab(context, url)
    expect(page.get_by_role("button", name="Download 1.1 GB and train")).to_be_visible()
    page.get_by_role("combobox", name="Language model").click()
    page.get_by_role("option", name="From a folder").click()
    train_from(page, tmp_path / "nowhere")
    expect(page.get_by_text("there is no such folder")).to_be_visible()

    train_from(page, folder)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("The thorough model is training")).to_have_count(0)
    assert project.thorough_models.all() == []

    page.get_by_role("button", name="Train the thorough model").click()
    expect(page.get_by_text("The thorough model is training")).to_be_visible()
    page.close()
    page = open_tab(context, url)
    expect(page.get_by_text("with thorough model 1")).to_be_visible(timeout=180_000)
    expect(page.get_by_role("button", name="Stop")).to_have_count(0)
    model = project.thorough_models.in_use()
    assert project.encoder_scores.unread(model.number, project.documents()) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert model_file.load(download.value.path()).method == "neural"

    desk = Desk(context.new_page()).open(url, project.summaries()[-1].id)
    expect(desk.page.get_by_role("button", name="Thorough model")).to_be_visible()

    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Remove model 1").click()
    expect(page.get_by_role("button", name="Set aside")).to_have_count(0)
    page.get_by_role("tab", name="Models").click()
    page.get_by_text("Add a model from a file").click()
    page.locator("input[type=file]").set_input_files(download.value.path())
    page.get_by_role("button", name="Add and use it").click()
    expect(page.get_by_text("with thorough model")).to_be_visible()
