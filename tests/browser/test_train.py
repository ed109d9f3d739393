from playwright.sync_api import expect

from scd_core.detectors import model_file
from scd_core.formats import read_documents
from scd_core.project import learning, measuring
from scd_core.text.spans import Voice
from scd_core.ui.site import ASSETS


def test_train_compare_find_a_slip_and_go_back(server, page):
    project = server.project
    documents = read_documents([ASSETS / "examples" / "tamil.jsonl"])
    gloss = max(documents[0].commentary(), key=lambda span: span.end - span.start)
    documents[0] = documents[0].decide([gloss._replace(voice=Voice.BASE)])
    project.change("Add", documents)
    earlier = learning.retrain(project, "word").model

    page.goto(server.start() + "/Train")
    page.get_by_role("combobox", name="Method").click()
    page.get_by_role("option", name="Default detector").click()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(
        page.get_by_text("(Default detector) is trained. It changed the suggestions in")
    ).to_be_visible()
    expect(page.get_by_text("Measured on")).to_be_visible()
    expect(page.get_by_role("rowheader", name="CRF")).to_be_attached()
    expect(page.get_by_role("button", name="Stop")).to_have_count(0)
    for method in ("Everything is commentary", "Paper: initial HMM", "Default detector"):
        expect(page.get_by_role("rowheader", name=method)).to_be_attached()
    assert measuring.Report.stored(project).is_current(project)

    page.get_by_role("tab", name="Progress").click()
    expect(page.get_by_text("While the curve falls")).to_be_visible()
    page.get_by_role("tab", name="Inside the HMM").click()
    expect(page.get_by_role("heading", name="After training")).to_be_visible()

    page.get_by_role("tab", name="Likely slips").click()
    slip = page.get_by_text(f"⟦{documents[0].text[gloss.start : gloss.end].split()[0]}")
    expect(slip).to_be_visible()
    page.get_by_role("button", name="My decision stands").first.click()
    expect(slip).to_have_count(0)

    page.get_by_role("tab", name="Models").click()
    page.get_by_role("button", name="Use", exact=True).last.click()
    expect(page.get_by_text(f"In use: {earlier.name}")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).last.click()
    assert model_file.load(download.value.path()).method == "word"
