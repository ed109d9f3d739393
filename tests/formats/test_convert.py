import json

import pytest
from click.testing import CliRunner

from scd_core.cli.main import main
from scd_core.project import Project
from tests.formats.making import read, shown, tei


@pytest.fixture
def convert(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("அகர [முதல எழுத்து] ஆதி [பகவன்]", encoding="utf-8")
    return lambda *arguments: CliRunner().invoke(main, ["convert", *arguments])


def test_a_convention_is_proposed_and_applied_only_when_confirmed(convert):
    result = convert("a.txt")
    assert "spans" not in json.loads(result.stdout)
    assert "--commentary '[]'" in result.stderr
    for confirmation in (["--commentary", "[]"], ["--as-proposed"]):
        assert convert("a.txt", *confirmation, "--to", "base").stdout == "அகர ஆதி\n"
    assert (
        convert("a.txt", "--base-text", "[]", "--to", "commentary", "--script", "iso").stdout
        == "akara\nāti\n"
    )


def test_a_bad_file_alone_gives_one_line_and_no_output(convert, tmp_path):
    result = convert("missing.txt", "--output", "out.jsonl")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert not (tmp_path / "out.jsonl").exists()


def test_a_bad_file_among_good_ones_is_named(convert, tmp_path):
    (tmp_path / "b.pdf").write_bytes(b"%PDF-")
    result = convert("a.txt", "b.pdf")
    assert (result.exit_code, json.loads(result.stdout)["id"]) == (2, "a")
    assert "b.pdf" in result.stderr


def test_an_input_is_never_overwritten(convert, tmp_path):
    assert convert("a.txt", "--to", "base", "-o", "./a.txt").exit_code == 2
    assert "பகவன்" in (tmp_path / "a.txt").read_text(encoding="utf-8")


def test_a_project_takes_files_and_gives_them_back_marked(convert, tmp_path):
    (tmp_path / "b.xml").write_text(tei("<p>a <hi>b</hi></p>"))
    assert "1 new" in convert("b.xml", "--commentary", "hi", "--into", "p.urai").stderr
    convert("p.urai", "--to", "project", "-o", "copy.urai")
    with Project(tmp_path / "copy.urai") as copy:
        assert shown(copy.document("b")) == "a ‹b›"
    assert shown(*read("b.xml", convert("copy.urai", "--to", "source").stdout_bytes)) == "a ‹b›"
