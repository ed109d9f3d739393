"""The whole job: upload, train, review, correct, restart, retrain, export."""

import json
import random

from playwright.sync_api import expect

from benchmarks.driving import Desk
from scd_core.project import learning

POEM_WORDS = "river heron moon rain reed cloud hill wind lotus dusk".split()
GLOSS_WORDS = "meaning namely likewise because signifies compare hence figuratively".split()
# A commentator's formula that the first model has never met. It is made to look like the poem.
FORMULA = "rivers moons"


def corpus():
    chance = random.Random(2)

    def run(words):
        return " ".join(chance.choices(words, k=chance.randint(2, 5)))

    def record(name, pieces):
        starts = [len(" ".join([*pieces[:at], ""])) for at in range(len(pieces))]
        spans = [[starts[at], starts[at] + len(pieces[at])] for at in range(1, len(pieces), 2)]
        return {"id": name, "text": " ".join(pieces), "spans": spans}

    plural = [f"{word}s" for word in POEM_WORDS if f"{word}s" not in FORMULA]
    voices = [POEM_WORDS + plural, GLOSS_WORDS] * 2
    records = [record(f"known {number}", list(map(run, voices))) for number in range(12)]
    taught = " ".join(f"{run(POEM_WORDS)} {FORMULA}" for _ in range(5)) + " hill wind"
    other = f"reed cloud {FORMULA} dusk rain namely because"
    return [*records, {"id": "taught", "text": taught}, {"id": "other", "text": other}]


def test_the_whole_loop(server, page, tmp_path):
    def visit(name):
        page.get_by_role("link", name=name, exact=True).click()

    def train():
        visit("Train")
        page.get_by_role("button", name="Train", exact=True).click()
        expect(page.get_by_text("is trained. It changed the suggestions in")).to_be_visible()

    server.project.settings.set(learning.KEEP_LEARNING, False)
    upload = tmp_path / "commentary.jsonl"
    upload.write_text("\n".join(map(json.dumps, corpus())))
    page.goto(server.start())
    page.locator("input[type=file]").set_input_files(upload)
    page.get_by_role("button", name="Add to the project").click()
    expect(page.get_by_role("button", name="Undo:")).to_be_visible()
    train()

    desk = Desk(page).open(server.url, "other")
    assert desk.painted(".commentary.suggested") == ["namely because"]
    expect(page.locator(".urai-chart[data-view]")).to_contain_text("Similarity")

    desk.open(server.url, "taught")
    for number in range(5):
        desk.drag(*(desk.word(form, number) for form in FORMULA.split()))
        page.locator(".choices").get_by_text("Commentary").click()
    desk.saved()

    page.goto("about:blank")
    server.kill()
    desk.open(server.start(), "taught")
    assert desk.painted(".commentary.decided") == [FORMULA] * 5
    desk.finish()
    desk.ready("other")

    train()
    page.get_by_role("button", name="Open other").click()
    assert desk.ready("other").painted(".commentary.suggested") == [FORMULA, "namely because"]

    visit("Export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    cleaned = download.value.path().read_text("utf-8")
    assert "reed cloud dusk rain" in cleaned
    assert not {*FORMULA.split(), *GLOSS_WORDS} & set(cleaned.split())
