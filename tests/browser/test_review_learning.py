"""The desk with a model behind it, starting from an empty project and a known poem."""

import re
from dataclasses import replace

import numpy as np
from playwright.sync_api import expect

from benchmarks.driving import ROOT, Desk
from scd_core.formats import read_documents
from scd_core.project import State, learning
from scd_core.project.suggesting import Suggester
from scd_core.text.document import Document
from scd_core.text.spans import Span, Voice

EXAMPLE = read_documents([ROOT / "assets/examples/english.jsonl"])
POEM = "the heron waits beside the silent river"
GLOSSED = "the heron waits a tall bird stays long beside the silent river near quiet water"


def test_from_one_pasted_poem_to_a_model(server, page):
    server.project.change("Import", [Document("a", GLOSSED), Document("b", GLOSSED)])
    desk = Desk(page).open(server.start(), "a")
    expect(desk.message).to_contain_text("No suggestions yet")
    desk.press("o")
    page.get_by_label("Paste the poem").fill(POEM)
    page.get_by_role("button", name="Use this poem").click()
    expect(desk.word("bird")).to_contain_class("commentary")
    assert desk.painted(".commentary") == ["a tall bird stays long", "near quiet water"]

    page.get_by_label("The known poem").get_by_text("river").click()
    assert desk.painted(".selected") == ["river"]
    desk.press("w")
    expect(page.locator(".reasons")).to_contain_text("matches this in the known poem:river")

    desk.finish()
    desk.ready("b")
    assert server.project.summary("a").state is State.REVIEWED
    expect(page.locator(".models")).to_contain_text(re.compile("newer model|Suggested by model"))
    desk.press("u")
    expect(desk.word("bird")).to_contain_class("commentary")


def test_corrections_detectors_newer_models_and_bulk(server, page):
    project = server.project
    unread = [replace(document.unlabelled(), base=None) for document in EXAMPLE[-4:]]
    project.change("Import", [*EXAMPLE[:6], *unread, Document("a", GLOSSED)])
    first = learning.retrain(project).model
    learning.train(project, "hmm")
    desk, models = Desk(page).open(server.start(), "a"), page.locator(".models")
    expect(models).to_contain_text(f"Suggested by model {first.number}")

    desk.word("heron").click()
    desk.press("c")
    models.get_by_role("button", name="Paper: HMM").click()
    expect(models).to_contain_text(f"Suggested by model {first.number + 1}")
    assert desk.painted(".commentary.decided")[0].strip() == "heron"
    desk.press("d")
    expect(models).to_contain_text(f"Suggested by model {first.number}")

    # The reviewed part retrains the model, and nothing on screen moves until it is asked for.
    shown = desk.painted(".commentary")
    desk.finish("Shift+A")
    expect(models).to_contain_text("Use the newer model")
    assert desk.painted(".commentary") == shown
    desk.press("u")
    expect(models).to_contain_text(f"Suggested by model {project.models.in_use().number}")

    project.settings.set("bulk limit", 5.0)
    project.change("Poems", [document.unlabelled() for document in EXAMPLE[:6]])
    page.get_by_role("button", name="Accept in bulk").click()
    expect(page.get_by_role("dialog")).to_contain_text("The model expects")
    page.get_by_role("button", name=re.compile(r"^Accept \d+ doc")).click()
    expect(page.get_by_role("dialog")).to_contain_text("Undo: Accept")
    assert State.ACCEPTED in {summary.state for summary in project.summaries()}


def a_fix_that_mends_a_neighbour(suggester, documents):
    """A document, a word to mark, the key that marks it, and another word that follows suit."""
    for document, lattice in zip(documents, suggester.weigh(documents), strict=True):
        tokens, before = lattice.tokens, suggester.decode(document, lattice).voices
        for at, voice in enumerate(1 - before):
            fix = Span(int(tokens.starts[at]), int(tokens.ends[at]), Voice(voice))
            after = suggester.decode(document.decide([fix]), lattice).voices
            for other in np.flatnonzero(after != before):
                if other != at:
                    return document, fix, (int(tokens.starts[other]), after[other])
    raise AssertionError("no correction changes any other word")


def test_one_fix_mends_its_neighbours(server, page):
    unread = [replace(document.unlabelled(), base=None) for document in EXAMPLE[8:20]]
    server.project.settings.set(learning.KEEP_LEARNING, False)
    server.project.change("Import", [*EXAMPLE[:3], *unread])
    learning.retrain(server.project)
    suggester = Suggester.in_use(server.project)
    document, fix, (offset, voice) = a_fix_that_mends_a_neighbour(suggester, unread)
    page.goto(f"{server.start()}/Review?document={document.id}&at={fix.start}")
    desk = Desk(page).ready(document.id)
    desk.press("bc"[fix.voice])
    expect(desk.message).to_contain_text("The suggestions changed")
    mended = desk.text.locator(".changed.suggested" + (".base", ".commentary")[voice])
    assert offset in mended.evaluate_all("(all) => all.map((piece) => piece.start)")
