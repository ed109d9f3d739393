import time

import pytest
from playwright.sync_api import expect

from scd_core.formats import read_documents
from scd_core.project import learning, tuning
from scd_core.text.document import Document
from scd_core.ui.site import ASSETS, LASTING_URL

MARKUP = "<b>x</b> ![a](b)"


@pytest.fixture
def project(server):
    examples = read_documents([ASSETS / "examples" / "tamil.jsonl"])
    # The first and last lie in different folds, so each is the other's best match.
    first, last = (Document(name, f"zebra {MARKUP}{name}").labelled([(6, 23)]) for name in " .")
    server.project.change("Add", [first, *examples, last])
    return server.project


def drag(page, name, pixels):
    box = page.locator(".urai-chart").get_by_role("slider", name=name).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + pixels, steps=3)
    page.mouse.up()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_papers_threshold_drives_highlights_scores_and_the_model_in_use(server, project, page):
    learning.retrain(project, "threshold")
    page.goto(server.start() + "/Tune")
    line = page.locator(".urai-chart").get_by_role("slider", name="Threshold")
    expect(line).to_have_attribute("aria-valuenow", "0.3")
    found, recall = page.locator(".tune-text .found"), page.get_by_test_id("stMetric").nth(1)
    found_before, recall_before = found.count(), recall.inner_text()

    plot = page.locator(".chart-plot").bounding_box()
    page.mouse.move(plot["x"] + 67, plot["y"] + 20)
    expect(page.get_by_role("tooltip")).to_contain_text(f"Best SCD: {MARKUP}")
    expect(page.locator(".tune-text .pointed")).to_have_text("zebra")

    drag(page, "Threshold", -130)
    expect(recall).not_to_have_text(recall_before, use_inner_text=True)
    expect(found).not_to_have_count(found_before)
    threshold = tuning.paper_settings(project).threshold
    assert threshold == float(line.get_attribute("aria-valuenow")) > 0.7
    until(lambda: project.models.load(project.models.in_use().number).settings.threshold > 0.7)

    page.get_by_role("link", name="Train").click()
    page.get_by_role("link", name="Tune").click()
    expect(line).to_have_attribute("aria-valuenow", str(threshold))
    page.get_by_role("button", name="Back to the paper's").click()
    expect(found).to_have_count(found_before)

    page.get_by_text("Paper: HMM").click()
    second = page.locator(".urai-chart").get_by_role("slider", name="Boundary 2")
    drag(page, "Boundary 1", -100)
    expect(second).not_to_have_attribute("aria-valuenow", "0.2")
    page.get_by_role("button", name="Find the best values").click()
    expect(page.get_by_role("combobox", name="Training")).to_have_value("Counts from your spans")


def test_the_default_detectors_slider_moves_its_line_and_highlights(server, project, page):
    page.goto(server.start() + "/Tune")
    line = page.locator(".urai-chart").get_by_role("slider", name="Threshold")
    expect(line).to_have_attribute("aria-valuenow", "0.5")
    expect(page.get_by_text("so far")).to_have_count(0)
    found = page.locator(".tune-text .found")
    before = found.count()

    page.get_by_test_id("stSlider").get_by_role("slider").press("End")
    expect(line).to_have_attribute("aria-valuenow", "0.99")
    assert found.count() < before
    assert project.settings.get("threshold") == 0.99

    page.get_by_role("button", name="Find the best value").click()
    expect(line).not_to_have_attribute("aria-valuenow", "0.99")


LONG_CHART = """async (assets) => {
  const { drawChart, showRange } = await import(`${assets}/chart.js`);
  const element = document.body.appendChild(document.createElement("div"));
  element.style = "position: fixed; top: 100px; width: 1072px; z-index: 1000000";
  const values = Array.from({ length: 100000 }, (_, at) => (at === 77777 ? 1 : 0));
  const spec = { length: values.length, curve: { name: "Similarity", values } };
  await drawChart(element, spec, { onPick: (place) => (window.picked = place) });
  window.show = (from, to) => showRange(element, from, to);
}"""


def test_a_long_chart_follows_a_range_and_keeps_its_peaks_when_thinned(server, page):
    page.goto(server.start() + "/Tune")
    page.evaluate(LONG_CHART, LASTING_URL)
    chart, plot = page.locator(".urai-chart"), page.locator(".chart-plot")
    page.evaluate("show(90000, 90100)")
    expect(chart).to_have_attribute("data-view", "90000-90100")
    plot.click(position={"x": 64 + 505, "y": 50})
    assert page.evaluate("picked") == 90050

    page.evaluate("show(-5, 200000)")
    expect(chart).to_have_attribute("data-view", "0-100000")
    drawn = plot.evaluate("plot => plot.data[0].y")
    assert (max(drawn), len(drawn)) == (1, 2000)
    chart.get_by_role("button", name="Show less of the text").click()
    expect(chart).to_have_attribute("data-view", "30000-70000")
