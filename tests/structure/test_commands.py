import json

import pytest
from click.testing import CliRunner

from scd_core.cli.main import main


@pytest.fixture
def saved(tmp_path):
    def save(name, text, **keys):
        (tmp_path / name).write_text(json.dumps({"id": "1", "text": text, **keys}) + "\n")
        return tmp_path / name

    return save


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


def starts(*arguments):
    return tuple(json.loads(run(*arguments).stdout)["starts"])


def test_sentences_learns_from_starts(saved, spoken):
    (teacher, taught), (target, wanted) = spoken(150), spoken(20, seed=1)
    lesson = saved("train.jsonl", teacher.text, starts=taught)
    assert starts("sentences", saved("text.jsonl", target.text), "--train", lesson) == wanted


def test_without_a_teacher_it_says_so(saved, spoken):
    result = run("sentences", saved("text.jsonl", spoken(20)[0].text))
    assert json.loads(result.stdout)["starts"] == []
    assert "Unpunctuated text was cut only" in result.stderr


def test_cuts_in_the_file_stay_unless_afresh(saved):
    path = saved("text.jsonl", "One two. Three.", starts=[4])
    assert starts("sentences", path) == (4,)
    assert starts("sentences", path, "--afresh") == (9,)


def test_a_sentence_a_line(saved):
    path = saved("text.jsonl", "See Xyz. Two\nmore. Three.")
    result = run("sentences", path, "--abbreviation", "xyz", "--to", "lines")
    assert result.stdout == "See Xyz. Two more.\nThree.\n"


def test_topics_writes_starts_a_curve_or_documents(saved, sectioned):
    document, wanted = sectioned([8, 14, 6, 11])
    path = saved("text.jsonl", document.text)
    assert starts("topics", path) == wanted
    assert starts("topics", path, "--threshold", 0) == ()
    curve = json.loads(run("topics", path, "--curve").stdout)["cohesion"]
    assert tuple(offset for offset, value in curve if value < 0.5) == wanted
    parts = [*map(json.loads, run("topics", path, "--to", "documents").stdout.splitlines())]
    assert [part["id"] for part in parts] == ["1", "1.2", "1.3", "1.4"]
    assert "".join(part["text"] for part in parts) == document.text


def test_each_command_reads_the_others_output_and_keeps_its_cuts(saved, sectioned, tmp_path):
    document, wanted = sectioned([8, 14, 6, 11], line_end=". ")
    first, second = tmp_path / "sentences.jsonl", tmp_path / "topics.jsonl"
    run("sentences", saved("text.jsonl", document.text), "--output", first)
    run("topics", first, "--output", second)
    assert tuple(json.loads(second.read_text())["starts"]) == wanted
    assert len(starts("sentences", second)) == 38


@pytest.mark.parametrize("command", ["sentences", "topics"])
def test_bad_input_leaves_no_output(saved, tmp_path, command):
    result = run(command, saved("text.jsonl", "abc", starts=[9]), "--output", tmp_path / "out")
    assert result.exit_code == 2
    assert "text.jsonl" in result.stderr
    assert not (tmp_path / "out").exists()
