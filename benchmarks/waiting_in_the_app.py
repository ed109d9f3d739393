"""The part of `waiting` that times the app's pages and buttons, in Chromium."""

import tempfile
import time

from playwright.sync_api import sync_playwright

from benchmarks import harness
from benchmarks.accuracy import unlabelled
from benchmarks.driving import PeakMemory, Server, launch_chromium
from scd_core.formats import write
from scd_core.project import learning

# What shows that a page is ready for use.
PAGES = {
    "Review": ".desk[data-suggested]",
    "Structure": "text=Split into documents here",
    "Export": 'button:has(:text-is("Download"))',
    "Glossary": "text=lemmas in",
    "Train": "text=Methods compared",
    "Tune": "text=held-out words",
    "Corpus": "text=Search titles and texts",
}
# Streamlit's header has a Stop of its own, which shows no progress.
STOP = '[data-testid=stButton] button:has(:text-is("Stop"))'


def wait(page, act, ready):
    """Seconds until the result; in brackets, until a progress bar with Stop, if that came first."""
    began, result = time.perf_counter(), page.locator(ready)
    act()
    result.or_(page.locator(STOP)).first.wait_for()
    shown = "" if result.count() else f" ({time.perf_counter() - began:.1f})"
    result.first.wait_for()
    return f"{time.perf_counter() - began:.1f}{shown}"


def visit(page, name):
    return wait(page, page.get_by_role("link", name=name, exact=True).click, PAGES[name])


def press(page, name, ready):
    return wait(page, page.get_by_role("button", name=name, exact=True).click, ready)


def time_pages(page, server, documents, lessons):
    server.project.settings.set(learning.KEEP_LEARNING, False)
    server.project.change("Import", lessons + documents)
    learning.retrain(server.project)
    opened = wait(page, lambda: page.goto(server.start()), PAGES["Corpus"])
    times = {"First page, from the command": opened}
    with PeakMemory(server.pid) as peak:
        first, second = ([visit(page, name) for name in PAGES] for _ in range(2))
        times |= {name: " / ".join(two) for name, *two in zip(PAGES, first, second, strict=True)}
        visit(page, "Structure")
        times["Suggest sentences"] = press(page, "Suggest sentences", "text=Undo: Suggest sent")
        topics = page.get_by_text("Topics", exact=True)
        times["Topic curve"] = wait(page, topics.click, ".urai-chart[data-view]")
        visit(page, "Train")
        times["Train, and suggest anew"] = press(page, "Train", "text=is trained")
    return times | {"Most GB": f"{peak.gigabytes:.1f}"}


def time_import(page, server, documents):
    path = server.folder / "texts.jsonl"
    path.write_bytes(write(documents, "jsonl"))
    page.goto(server.start())
    chooser = page.locator("input[type=file]")
    chooser.wait_for(state="attached")
    return {
        "Import: preview": wait(page, lambda: chooser.set_input_files(path), "text=Nothing is st"),
        "Import: add": press(page, "Add to the project", PAGES["Corpus"]),
    }


def in_a_new_app(browser, measure, *arguments):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(300_000)
        with page:
            return measure(page, server, *arguments)


def report(texts, lessons):
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        columns = [
            in_a_new_app(browser, time_import, documents)
            | in_a_new_app(browser, time_pages, documents, lessons)
            for documents in map(unlabelled, texts.values())
        ]
    harness.print_header("Seconds: first / second visit", *texts)
    for name in columns[0]:
        harness.print_row(name, *(column[name] for column in columns))
