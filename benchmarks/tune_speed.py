"""In real Chromium, from a key on a Tune slider to the new chart, which follows the new scores."""

import statistics
import tempfile
from dataclasses import replace

import numpy as np
from playwright.sync_api import expect, sync_playwright

from benchmarks.driving import Server, launch_chromium
from benchmarks.harness import parser, print_header, print_row
from benchmarks.paper import corpus

SIZES = (300, 10_000, 100_000)
SLIDERS = (
    ("Default detector", "Threshold"),
    ("Paper: threshold", "Threshold"),
    ("Paper: HMM", "Boundary 3"),
    ("Paper: HMM", "Window, in words"),
)
PATIENCE_MS = 600_000
STOPWATCH = """() => {
  window.taken = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
    const painted = () => requestAnimationFrame(() => done(performance.now() - timeStamp));
    const chart = document.querySelector(".urai-chart");
    new MutationObserver(painted).observe(chart, { attributeFilter: ["data-view"] });
  }, { once: true, capture: true }));
}"""


def first_words(documents, count):
    sizes = np.cumsum([len(document.text.split()) for document in documents])
    assert sizes[-1] >= count
    return documents[: np.searchsorted(sizes, count) + 1]


def milliseconds(page, detector, name):
    page.get_by_test_id("stRadio").get_by_text(detector).click()
    page.wait_for_timeout(1500)
    page.locator(".chart-line").first.wait_for()
    expect(page.get_by_role("button", name="Stop")).to_have_count(0, timeout=PATIENCE_MS)
    slider = page.get_by_test_id("stSlider").get_by_role("slider", name=name)
    times = []
    for _ in range(5):
        page.wait_for_timeout(500)
        page.evaluate(STOPWATCH)
        slider.press("ArrowRight")
        times.append(page.evaluate("window.taken"))
    return f"{statistics.median(times):.0f} ({max(times):.0f})"


def main(reference):
    names = ("kural", "tiruvaymoli", "kural-iso", "kural-printed")
    documents = [replace(d, id=f"{name} {d.id}") for name in names for d in corpus(reference, name)]
    print_header("Words; median (worst) ms", *(": ".join(slider) for slider in SLIDERS))
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for size in SIZES:
            with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
                server.project.change("Add", first_words(documents, size))
                page = browser.new_page(viewport={"width": 1400, "height": 900})
                page.set_default_timeout(PATIENCE_MS)
                page.goto(server.start() + "/Tune")
                print_row(f"{size:,}", *(milliseconds(page, *slider) for slider in SLIDERS))
                page.close()


if __name__ == "__main__":
    main(parser(__doc__).parse_args().reference)
