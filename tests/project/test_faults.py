"""Crashes, full disks and bad files: nothing acknowledged is lost, and the message is plain."""

import itertools
import os
import random
import shutil
import signal
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from scd_core.errors import UraiError
from scd_core.project import Project, learning, schema
from scd_core.text.document import Document
from scd_core.text.spans import By, Span

FIXTURES = Path(__file__).parent / "fixtures"
LESSON = Document("lesson", "the poem its gloss the end").labelled([(9, 18)])
on_unix = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs Unix processes and users")


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def work_until_killed(path, acknowledge):
    with Project(path) as project:
        for step in itertools.count(project.settings.get("steps", 0) + 1):
            with project.transaction():
                if step % 5 == 0:
                    project.change("Import", [Document(f"{step}.{n}", "a b") for n in range(4)])
                elif step % 5 == 1:
                    learning.train(project, "word")
                project.edit("long", "Mark", lambda d, at=step: d.decide([Span(at, at + 1)]))
                project.settings.set("steps", step)
            acknowledge(step)


@on_unix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_kill_9_at_a_hundred_moments(tmp_path):
    path, chance = tmp_path / "a.urai", random.Random(9)
    with Project(path) as project:
        project.change("Import", [LESSON, Document("long", "x" * 20_000)])
        learning.train(project, "word")
    for _ in range(100):
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                work_until_killed(path, lambda step, to=writing: os.write(to, b"%d\n" % step))
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as heard:
            steps = [heard.readline()]
            time.sleep(chance.uniform(0, 0.01))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            acknowledged = int([*steps, *heard][-1])
        with Project(path) as project:
            done = project.settings.get("steps")
            assert done - acknowledged in (0, 1)
            assert len(project.document("long").decisions) == done
            assert len(project.summaries()) == 2 + done // 5 * 4
            assert project.models.load(project.models.all()[0].number).method == "word"


def test_a_full_disk(project):
    project.change("Import", [LESSON])
    project.database.rows("PRAGMA max_page_count = 1")
    with pytest.raises(UraiError, match="disk is full"):
        project.change("Import", [Document("big", "word " * 50_000)], [LESSON.id])
    assert project.documents() == [LESSON]
    project.database.rows("PRAGMA max_page_count = 100000")
    assert project.undo() == "Import"


@on_unix
def test_a_read_only_folder():
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Project(folder / "a.urai") as project:
            project.change("Import", [LESSON])
        folder.chmod(0o555)
        os.seteuid(user or 65534)  # Permissions do not bind root.
        try:
            with Project(folder / "a.urai") as project:
                with pytest.raises(UraiError, match="read-only"):
                    project.change("Delete", delete=[LESSON.id])
                assert project.documents() == [LESSON]
            with pytest.raises(UraiError, match="cannot be opened"):
                Project(folder / "b.urai")
        finally:
            os.seteuid(user)


def overwrite(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * (len(content) - 4096))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("அகர முதல " * 99, "utf-8"), "not an Urai project"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "not an Urai project"),
        (lambda path: execute(path, "CREATE VIEW v AS SELECT 1"), "not an Urai project"),
        (lambda path: execute(path, "PRAGMA user_version = 999"), "newer Urai"),
        (lambda path: execute(path, "DROP TABLE records"), "damaged"),
        (lambda path: execute(path, "UPDATE records SET record = '{'"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (overwrite, "damaged"),
    ],
)
def test_a_bad_file_is_named_and_left_untouched(tmp_path, spoil, message):
    path = tmp_path / "bad.urai"
    with Project(path) as project:
        project.change("Import", [LESSON])
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(UraiError, match=f"bad.urai .*{message}"), Project(path) as project:
        project.documents()
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_every_format_opens(tmp_path, version):
    execute(tmp_path / "old.urai", (FIXTURES / f"format-{version}.sql").read_text("utf-8"))
    with Project(tmp_path / "old.urai") as project:
        [document] = project.documents()
        assert (document.text, document.base) == ("அகர முதல எழுத்து", "அகர")
        assert document.decisions == (Span(4, 8, kind="gloss"),)
        assert document.suggestions == (Span(9, 16, by=By.MODEL, probability=0.75),)
        assert project.settings.get("threshold") == 0.6
        assert project.undo() == "Mark"
        assert project.document("a").decisions == ()


def test_a_migration_is_whole_and_follows_a_backup(project, tmp_path, monkeypatch):
    project.change("Import", [LESSON])
    path, released = shutil.copy(project.path, tmp_path / "old.urai"), schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, "DELETE FROM documents; DROP TABLE no"))
    with pytest.raises(UraiError):
        Project(path)
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, "CREATE TABLE more (x)"))
    with Project(path) as migrated:
        assert (migrated.documents(), migrated.database.rows("SELECT * FROM more")) == (
            [LESSON],
            [],
        )
    monkeypatch.undo()
    with Project(tmp_path / f"old.urai-format-{len(released)}") as backup:
        assert backup.documents() == [LESSON]
