"""How long an editor waits at the review desk, in real Chromium, on text of the Kural."""

import itertools
import re
import statistics
import tempfile

from playwright.sync_api import sync_playwright

from benchmarks.driving import Desk, Server, launch_chromium
from benchmarks.harness import parser, print_header, print_row
from scd_core.formats import read_documents
from scd_core.project import learning, suggesting
from scd_core.text.document import Document

SIZES = (300, 10_000, 100_000)
TAUGHT, LOADS, EDITS = 300, 3, 12
TARGETS = {"First render": 1000, "Edit to paint": 50, "Edit to disk": 150}
TARGETS |= {"New suggestions": 1000, "Chart click": 200}

# All is timed by the page's own clock, so that the driver's round trips do not count.
STOPWATCH = """
window.painted = () => new Promise((done) =>
    requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
window.until = (test) => new Promise((done) => {
    const watcher = new MutationObserver(() => {
        if (test()) watcher.disconnect(), done(performance.now());
    });
    watcher.observe(document, {subtree: true, childList: true, attributes: true});
});
window.firstRender = until(() => document.querySelector(".panes .page span")).then(painted);
for (const type of ["keydown", "pointerup"])
    addEventListener(type, (event) => (window.began = event.timeStamp), true);
"""
FIRST_RENDER = """async () =>
    await firstRender - performance.getEntriesByType("navigation")[0].loadEventStart"""
TIME_AN_EDIT = """() => {
    const [desk, badge] = [".desk", ".saving"].map((name) => document.querySelector(name));
    const before = desk.dataset.suggested;
    window.timing = until(() => badge.dataset.state != "saved").then(() => Promise.all([
        painted(),
        until(() => badge.dataset.state == "saved"),
        until(() => desk.dataset.suggested != before).then(painted),
    ]));
}"""
TIME_A_CLICK = """() => {
    const selected = () => document.querySelector(".panes .selected")?.start;
    const before = selected();
    window.timing = Promise.all([until(() => selected() != before).then(painted)]);
}"""
READ_TIMING = "async () => (await timing).map((time) => time - began)"


def joined(documents, size, is_decided):
    """A line for each document, repeated as need be. If decided, a span in every four words."""
    words = itertools.cycle(w for d in documents for w in f"{d.text}\n".split(" "))
    text = " ".join(itertools.islice(words, size)).replace("\n ", "\n")
    document = Document(f"{size:,} words" + f", {size // 4:,} spans decided" * is_decided, text)
    spans = [word.span() for word in re.finditer(r"\S+", text)][::4]
    return document.labelled(spans) if is_decided else document


def measure(desk, url, document):
    page, times = desk.page, {name: [] for name in TARGETS}
    for _ in range(LOADS):
        desk.open(url, document.id)
        times["First render"].append(page.evaluate(FIRST_RENDER))
        page.locator(".urai-chart[data-view]").wait_for()
    desk.press("End")
    for number in range(EDITS):
        desk.press("ArrowUp")
        page.wait_for_timeout(700)
        page.evaluate(TIME_AN_EDIT)
        desk.press("cb"[number % 2])
        for name, time in zip(list(TARGETS)[1:4], page.evaluate(READ_TIMING), strict=True):
            times[name].append(time)
    for number in range(EDITS):
        page.wait_for_timeout(300)
        page.evaluate(TIME_A_CLICK)
        page.locator(".chart-stage").click(position={"x": 150 + 600 * (number % 2), "y": 40})
        times["Chart click"] += page.evaluate(READ_TIMING)
    return [f"{statistics.median(each):.0f} ({max(each):.0f})" for each in times.values()]


def main():
    reference = parser(__doc__).parse_args().reference
    kural = read_documents([reference / "corpora/kural/train.jsonl"])
    cases = [*((size, False) for size in SIZES), (SIZES[-1], True)]
    documents = [joined(kural[TAUGHT:], *case) for case in cases]
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
        project = server.project
        project.settings.set(learning.KEEP_LEARNING, False)
        project.change("Import", kural[:TAUGHT])
        project.models.use(learning.train(project, "hybrid").number)
        learning.train(project, "hmm")
        project.change("Import", documents)
        suggesting.refresh(project)
        page = launch_chromium(p).new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(120_000)
        page.add_init_script(STOPWATCH)
        desk = Desk(page).open(server.start(), kural[0].id)
        print_header("Median (worst) ms", *TARGETS)
        print_row("Target", *TARGETS.values())
        for document in documents:
            print_row(document.id, *measure(desk, server.url, document))


if __name__ == "__main__":
    main()
