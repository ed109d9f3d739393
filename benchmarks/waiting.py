"""How long each feature takes from Python, from the command line and in the app."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import harness
from benchmarks.accuracy import Corpora, unlabelled, without_poems
from benchmarks.detector_speed import cut, long_text
from benchmarks.driving import ROOT, Server, launch_chromium
from scd_core.detectors import model_file
from scd_core.detectors.methods import detect, train
from scd_core.formats import read_documents, write
from scd_core.project import learning
from scd_core.segmentation.sentences.segmenter import SentenceSegmenter
from scd_core.segmentation.topics import cut_topics

# What shows that a page is ready for use.
PAGES = {
    "Corpus": "text=Search titles and texts",
    "Review": ".desk[data-suggested]",
    "Structure": "text=Split into documents here",
    "Export": 'button:has(:text-is("Download"))',
    "Glossary": "text=lemmas in",
    "Train": "text=Methods compared",
    "Tune": "text=held-out words",
}


def features(model, model_path):
    """Each as a call on documents, and as a command."""
    return {
        "Detect": (lambda texts: detect(texts, model), ["detect", "--model", model_path]),
        "Train": (train, ["train"]),
        "Cleaned text": (lambda texts: write(texts, "base"), ["convert", "--to", "base"]),
        "Word file": (lambda texts: write(texts, "docx"), ["convert", "--to", "docx"]),
        "Sentences": (lambda texts: SentenceSegmenter.fit([], texts).cut(texts), ["sentences"]),
        "Topics": (cut_topics, ["topics"]),
    }


def run_command(*arguments):
    """Seconds, start-up included."""
    began, command = time.perf_counter(), [sys.executable, "-m", "scd_core", *arguments]
    subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    return f"{time.perf_counter() - began:.2f}"


def time_features(inputs, model, folder):
    model_file.dump(model, folder / "model")
    rows = {name: [] for name in features(None, None)}
    for documents in inputs.values():
        for name, (call, command) in features(model, folder / "model").items():
            texts, path = (
                unlabelled(documents) if name == "Detect" else documents,
                folder / "in.jsonl",
            )
            path.write_bytes(write(texts, "jsonl"))
            seconds = harness.timed(call, read_documents([path]))[1]
            rows[name].append(
                f"{seconds:.2f} / {run_command(*command, path, '-o', folder / 'out')}"
            )
    harness.print_header("Seconds: Python / command", *inputs)
    for name, cells in rows.items():
        harness.print_row(name, *cells)
    print(f"\n`urai --help`: {run_command('--help')} s")


def time_pages(documents, lessons, browser):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        server.project.settings.set(learning.KEEP_LEARNING, False)
        server.project.change("Import", lessons + unlabelled(documents))
        learning.retrain(server.project)
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(300_000)

        def start():
            page.goto(server.start())
            page.locator(PAGES["Corpus"]).wait_for()

        def visit(name):
            page.get_by_role("link", name=name, exact=True).click()
            page.locator(PAGES[name]).first.wait_for()

        times = {"First page, from the command": f"{harness.timed(start)[1]:.1f}"}
        names = [*list(PAGES)[1:], "Corpus"]
        first, second = ([harness.timed(visit, name)[1] for name in names] for _ in range(2))
        for name, *seconds in zip(names, first, second, strict=True):
            times[name] = "{:.1f} / {:.1f}".format(*seconds)
        status = Path(f"/proc/{server.pid}/status").read_text()
        times["Peak memory, GB"] = f"{int(status.split('VmHWM:')[1].split()[0]) / 2**20:.1f}"
        page.close()
        return times


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--only", choices=["features", "pages"])
    options = arguments.parse_args()
    corpora = Corpora(options.reference)
    lessons, small = (without_poems(corpora.read("kural", part)) for part in ("train", "test"))
    model, stream = train(lessons), long_text(lessons + small)
    texts = {
        "6,000 words": small,
        "10,000 documents, 1,000,000 words": cut(stream, 100),
        "One of 200,000 words": cut(stream, 200_000)[:1],
    }
    if options.only != "pages":
        found = {name: detect(unlabelled(each), model) for name, each in texts.items()}
        inputs = {
            name: [d.document.labelled(s[:2] for s in d.document.commentary()) for d in detections]
            for name, detections in found.items()
        }
        with tempfile.TemporaryDirectory() as folder:
            time_features(inputs, model, Path(folder))
    if options.only != "features":
        with sync_playwright() as playwright:
            browser = launch_chromium(playwright)
            columns = [time_pages(documents, lessons, browser) for documents in texts.values()]
        harness.print_header("Seconds: first / second visit", *texts)
        for name in columns[0]:
            harness.print_row(name, *(column[name] for column in columns))


if __name__ == "__main__":
    main()
