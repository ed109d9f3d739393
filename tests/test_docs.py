"""The manual's examples run, and it leaves out no command."""

import pkgutil
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from scd_core.cli.main import main
from scd_core.formats import read_documents

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def text_of(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.M | re.S)


@pytest.fixture
def documents(tmp_path, monkeypatch):
    """A working folder with the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "assets/examples/tamil.jsonl", "marked.jsonl")
    documents = read_documents(["marked.jsonl"])
    Path("new.txt").write_text(documents[0].text, "utf-8")
    Path("poems.txt").write_text("\n\n".join(each.base or "" for each in documents), "utf-8")
    Path("kural.html").write_text("<p>1. மழை - நீர்; வயல் - கழனி.</p>", "utf-8")
    return documents


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python_examples_run(page, documents):
    for example in blocks(page, "python"):
        if "neural" not in example:  # That one downloads an encoder.
            exec(example, {"documents": documents, "teachers": documents})


def test_the_main_job_runs_as_shown(documents):
    for line in "".join(blocks("commands.md", "sh")).splitlines():
        result = CliRunner().invoke(main, shlex.split(line)[1:])
        assert result.exit_code == 0, result.output
    assert Path("cleaned.txt").read_text("utf-8").startswith("வான் மழை பெய்ய வயல் விளையும்")


@pytest.mark.parametrize("page", PAGES)
def test_options_shown_exist(page):
    for name, rest in re.findall(r"(?:^|`)urai ([a-z]+)([^`\n#]*)", text_of(page), re.M):
        known = {flag for option in main.get_command(None, name).params for flag in option.opts}
        assert set(re.findall(r"--[a-z-]+", rest)) <= known


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text_of(page))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_every_command_and_page_is_listed():
    assert set(re.findall(r"\| `urai (\w+)`", text_of("commands.md"))) == {
        *main.list_commands(None)
    }
    assert set(re.findall(r"\(docs/([\w-]+\.md)", text_of("README.md"))) == {*PAGES} - {"README.md"}


def test_python_names_listed_exist():
    for row in re.findall(r"^\| `urai .*", text_of("commands.md"), re.M):
        for name in re.findall(r"`([\w.]+)`", row.split("|")[3]):
            assert pkgutil.resolve_name(f"scd_core.{name}")
