import socket

import pytest
from click.testing import CliRunner

from scd_core.cli.main import main
from scd_core.errors import UraiError
from scd_core.project import library
from scd_core.text.document import Document


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("URAI_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("URAI_PROJECT", "")
    return tmp_path / "data"


def test_the_next_start_opens_the_last_project(home, tmp_path, monkeypatch):
    assert library.current() == home / "My project.urai"
    library.create("குறள்")
    library.choose(tmp_path / "elsewhere.urai")
    monkeypatch.setenv("URAI_PROJECT", "")
    assert library.current() == tmp_path / "elsewhere.urai"
    assert library.known() == [tmp_path / "elsewhere.urai", home / "குறள்.urai"]


@pytest.mark.parametrize("name", ["", " ", "../up", "a/b", "a\\b", "C:x", ".hidden", "க" * 99])
def test_a_name_is_no_path(name):
    with pytest.raises(UraiError, match="name"):
        library.create(name)


def test_restoring_overwrites_nothing_and_keeps_no_bad_file(project, home):
    project.change("Import", [Document("a", "x")])
    assert library.restore(project.to_bytes(), "copy").documents() == project.documents()
    with pytest.raises(UraiError, match="already"):
        library.restore(project.to_bytes(), "copy")
    with pytest.raises(UraiError, match="not an Urai project"):
        library.restore(b"PK" * 999, "bad")
    assert sorted(path.name for path in home.iterdir()) == ["copy.urai", "recent.txt"]


def test_the_launcher_names_a_busy_port_and_a_foreign_file(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        busy = CliRunner().invoke(main, ["--port", port, "--no-browser"])
    (tmp_path / "notes.txt").write_text("not a project " * 99)
    foreign = CliRunner().invoke(
        main, [str(tmp_path / "notes.txt"), "--port", port, "--no-browser"]
    )
    assert (busy.exit_code, foreign.exit_code) == (2, 2)
    assert "not free" in busy.stderr
    assert foreign.stderr == "urai: notes.txt is not an Urai project\n"
