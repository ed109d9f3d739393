"""No command writes over the editor's work."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from scd_core.cli.main import main
from scd_core.project import Project

EXAMPLE = Path(__file__).parents[1] / "assets/examples/tamil.jsonl"
READING = [
    name
    for name in main.list_commands(None)
    if any(parameter.name == "files" for parameter in main.get_command(None, name).params)
]


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "texts").mkdir()
    return shutil.copy(EXAMPLE, tmp_path / "texts/marked.jsonl")


def refusal(*arguments, output):
    before = output.read_bytes()
    result = CliRunner().invoke(main, [*map(str, arguments), "--output", str(output)])
    assert (result.exit_code, output.read_bytes()) == (2, before)
    return result.stderr


@pytest.mark.parametrize("command", READING)
def test_an_input_is_not_replaced(command, texts):
    assert "also an input" in refusal(command, texts, output=texts)
    assert "also an input" in refusal(command, texts.parent, output=texts)


def test_nor_is_a_file_that_an_option_names(texts, tmp_path):
    (poems := tmp_path / "poems.txt").write_text("வான் மழை", "utf-8")
    assert "also an input" in refusal("detect", texts, "--base", poems, output=poems)


@pytest.mark.parametrize("command", READING)
def test_a_project_is_not_replaced(command, texts, tmp_path):
    Project(tmp_path / "work.urai").close()
    assert "is a project" in refusal(command, texts, output=tmp_path / "work.urai")


def test_an_earlier_result_is_replaced(texts, tmp_path):
    (result := tmp_path / "poem.txt").write_text("earlier")
    CliRunner().invoke(main, ["convert", str(texts), "--to", "base", "--output", str(result)])
    assert result.read_text("utf-8").startswith("வான் மழை")
