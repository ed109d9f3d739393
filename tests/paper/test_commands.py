import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from scd_core.cli.main import main
from scd_core.cli.reporting import say_notices
from scd_core.formats import write


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def records(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def written(path, *lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


@pytest.fixture
def marked(reviewed, tmp_path):
    (tmp_path / "marked.jsonl").write_bytes(write(reviewed, "jsonl"))
    return tmp_path / "marked.jsonl"


def test_train_then_detect_keeps_what_the_input_marks(marked, reviewed, tmp_path):
    model, text = tmp_path / "model", reviewed[0].text
    assert run("train", marked, "--method", "threshold", "--output", model).exit_code == 0
    new = written(
        tmp_path / "new.jsonl", {"id": "a", "text": text}, {"id": "b", "text": text, "spans": []}
    )
    found, kept = records(run("detect", new, "--model", model))
    assert found["text"] == text
    assert found["spans"]
    assert kept["spans"] == []


def test_detect_finds_the_poem_in_the_whole_work(reviewed, tmp_path):
    known = [document for document in reviewed if document.base]
    (tmp_path / "work.txt").write_text("\n\n".join(each.base for each in known), encoding="utf-8")
    lines = {"id": "a", "text": known[3].text}, {"id": "b", "text": "something else"}
    result = run("detect", written(tmp_path / "new.jsonl", *lines), "--base", tmp_path / "work.txt")
    found, _ = records(result)
    assert "b: no passage of" in result.stderr
    assert found["spans"][0] == list(known[3].commentary()[0][:2])


def test_with_neither_model_nor_poem_detect_says_so_and_writes_nothing(tmp_path):
    new = written(tmp_path / "new.jsonl", {"id": "a", "text": "one two"})
    result = run("detect", new, "--output", tmp_path / "out")
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert not (tmp_path / "out").exists()


def test_train_never_writes_over_its_input(marked):
    before = marked.read_bytes()
    assert run("train", marked, "--method", "word", "--output", marked).exit_code == 2
    assert marked.read_bytes() == before


def test_a_setting_that_would_do_nothing_is_refused(marked, tmp_path):
    result = run("train", marked, "--window", 7, "--output", tmp_path / "model")
    assert result.exit_code == 2
    assert "apply only to" in result.stderr


def test_evaluate_always_has_the_floor(marked):
    result = run("evaluate", marked, "--method", "word", "--method", "hmm", "--folds", 3)
    names = [line.split("  ")[0] for line in result.stdout.splitlines()]
    assert names == ["method", "everything is commentary", "word", "hmm"]
    assert "in 3 folds" in result.stderr


def test_evaluate_reports_progress_and_slips(marked):
    curve = records(run("evaluate", marked, "--method", "word", "--report", "progress", "--json"))
    assert curve[0]["reviewed"] < curve[-1]["reviewed"]
    slips = records(run("evaluate", marked, "--method", "word", "--report", "slips", "--json"))
    assert min(slip["against"] for slip in slips) >= 0.95


def test_the_tuned_settings_give_the_stated_score(marked):
    [best] = records(run("tune", marked, "--method", "threshold", "--stop-words", "English"))
    settings = best.pop("settings")
    options = ("--window", settings["window"], "--similarity-threshold", settings["threshold"])
    rows = records(run("evaluate", marked, "--method", "threshold", *options, "--json"))
    assert rows[-1] == {"method": "threshold", **best}


@pytest.mark.parametrize("curve", ["sliding", "tumbling"])
def test_scds_suggests_glosses_from_a_corpus(marked, reviewed, tmp_path, curve):
    document = reviewed[0]
    poem = " ".join(document.text[s.start : s.end] for s in document.voices() if not s.voice)
    new = written(tmp_path / "poem.jsonl", {"id": "poem", "text": poem})
    [found] = records(run("scds", new, "--corpus", marked, "--curve", curve))
    assert found["similar"][0]["id"] == document.id
    assert document.id in {gloss["scd"]["document"] for gloss in found["glosses"]}
    assert max(window["similarity"] for window in found["curve"]) > 0.5


def test_many_notices_are_summarised(capsys):
    say_notices([(f"d{n}", "the poem is missing") for n in range(1000)])
    assert capsys.readouterr().err == "urai: d0, d1, d2 and 997 more: the poem is missing\n"
    say_notices([("d", f"notice {n}") for n in range(1000)])
    assert len(capsys.readouterr().err.splitlines()) < 10


def test_the_commands_help_needs_no_numerical_library():
    names = ", ".join(("train", "detect", "evaluate", "tune", "scds"))
    script = f"import sys; from scd_core.cli.commands import {names}; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
