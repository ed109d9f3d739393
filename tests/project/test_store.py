import shutil
import sqlite3
import threading
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as some

from scd_core.project import Project, StaleError, State, history
from scd_core.text.document import Document
from scd_core.text.editing import edit_text
from scd_core.text.layers import Note, Source
from scd_core.text.spans import By, Span, Voice

TEXT = "அகர\r\nமுதல\nஆதி \U00011fc0 பகவன் முதற்றே உலகு"


def ids(project):
    return [summary.id for summary in project.summaries()]


def reopened(project):
    with Project(project.path) as again:
        return again.documents()


def mark(start, end, voice=Voice.COMMENTARY):
    return lambda document: document.decide([Span(start, end, voice)])


def test_a_document_comes_back_whole(project):
    gloss = Span(5, 9, kind="gloss", remark="=1+1", lemma=(0, 3), shared=True)
    document = Document(
        "a",
        TEXT,
        title="![a](b)",
        base="அகர",
        decisions=(gloss,),
        suggestions=(Span(0, 3, Voice.BASE, By.MODEL, 0.75), Span(3, 9, by=By.MODEL, shared=True)),
        notes=(Note(0, 3, "note"),),
        source=Source("a.txt", "00"),
    )
    project.change("Import", [document, Document("empty", "")])
    assert reopened(project) == [document, Document("empty", "")]


def test_states(project):
    plain = Document("new", "a b")
    project.change(
        "Import",
        [
            plain,
            replace(plain, id="begun").decide([Span(0, 1)]),
            replace(plain, id="accepted").labelled([], By.BULK),
            replace(plain, id="reviewed").labelled([]),
        ],
    )
    assert [(s.id, s.words) for s in project.summaries()] == [(state, 2) for state in State]
    assert [summary.state for summary in project.summaries()] == list(State)


def test_a_split_keeps_its_place_and_is_one_step(project):
    project.change("Import", [Document(name, name) for name in "abc"])
    project.change("Split", [Document("b1", "x"), Document("b2", "y")], ["b"], after="b")
    assert ids(project) == ["a", "b1", "b2", "c"]
    with Project(project.path) as later:
        assert later.undo() == "Split"
    assert ids(project) == ["a", "b", "c"]
    assert project.redo() == "Split"
    assert ids(project) == ["a", "b1", "b2", "c"]


RANGES = some.tuples(some.integers(0, 8), some.integers(1, 4), some.sampled_from([*Voice, None]))


@given(some.lists(RANGES, max_size=6))
def test_undo_and_redo_retrace_every_state(tmp_path_factory, edits):
    with Project(tmp_path_factory.mktemp("history") / "a.urai") as project:
        project.database.rows("PRAGMA synchronous = OFF")
        project.change("Import", [Document("a", TEXT)])
        states = [project.document("a")]
        for start, length, voice in edits:
            old, end = states[-1], start + length
            new = (
                edit_text(old, start, end, "க" * 5)
                if voice is None
                else mark(start, end, voice)(old)
            )
            project.change("Edit", [new])
            states += [new] if new != old else []
        for state in states[-2::-1]:
            project.undo("a")
            assert project.document("a") == state
        assert project.undo("a") is None
        for state in states[1:]:
            project.redo("a")
            assert project.document("a") == state


def test_undo_in_one_document_leaves_the_others(project):
    project.change("Import", [Document("a", "x y"), Document("b", "x y")])
    project.edit("a", "Mark a", mark(0, 1))
    project.edit("b", "Mark b", mark(0, 1))
    assert project.undo("a") == "Mark a"
    assert [len(document.decisions) for document in reopened(project)] == [0, 1]
    project.edit("b", "Mark more", mark(2, 3))
    assert project.redo() is None


def test_history_is_bounded(project, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 3)
    for name in "abcde":
        project.change(name, [Document(name, "")])
    assert list(iter(project.undo, None)) == ["e", "d", "c"]


def test_a_stale_change_is_refused(project):
    project.change("Import", [Document("a", "x y")])
    seen, revision = project.document("a"), project.revision
    with Project(project.path) as other:
        other.edit("a", "Mark", mark(0, 1))
    with pytest.raises(StaleError):
        project.change("Mark", [mark(2, 3)(seen)], since=revision)
    project.suggest([(replace(seen, suggestions=(Span(2, 3, by=By.MODEL),)), 1.0)], "1", revision)
    assert project.document("a") == mark(0, 1)(seen)


def test_a_failed_transaction_leaves_no_trace(project):
    project.change("Import", [Document("a", "x y")])
    with pytest.raises(ZeroDivisionError), project.transaction():
        project.edit("a", "Mark", mark(0, 1))
        raise ZeroDivisionError
    with Project(project.path) as other:
        other.edit("a", "Mark", mark(2, 3))
    assert project.document("a").decisions == (Span(2, 3),)


def test_writers_on_separate_connections_lose_nothing(project):
    project.change("Import", [Document("a", "x" * 40)])

    def write(first):
        with Project(project.path) as own:
            for at in range(first, 40, 2):
                own.edit("a", "Mark", mark(at, at + 1))

    threads = [threading.Thread(target=write, args=(first,)) for first in (0, 1)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(project.document("a").decisions) == 40


def test_an_edit_among_many_spans_writes_few_rows(project):
    spans = [(at, at + 1) for at in range(0, 10_000, 4)]
    project.change("Import", [Document("a", "a b " * 2500).labelled(spans)])
    with project.database.transaction() as connection:
        before = connection.total_changes
        project.edit("a", "Mark", mark(9998, 9999))
        assert connection.total_changes - before < 12


def test_the_file_can_be_copied_while_open(project, tmp_path):
    project.change("Import", [Document("a", "x")])
    project.settings.set("threshold", 0.7)
    with Project(shutil.copy(project.path, tmp_path / "copy.urai")) as copy:
        assert (ids(copy), copy.settings.get("threshold")) == (["a"], 0.7)


def test_a_copy_to_send_holds_nothing_deleted(project):
    kept, secret = project.sources.keep(b"kept file"), project.sources.keep(b"secret file")
    documents = [Document("a", "x", source=Source("a", kept))]
    documents.append(Document("b", "secret text", source=Source("b", secret)))
    project.change("Import", documents)
    project.change("Delete", delete=["b"])
    copy = project.to_bytes()
    assert b"kept file" in copy
    assert b"secret" not in copy
    connection = sqlite3.connect(":memory:")
    connection.deserialize(copy)
    assert connection.execute("SELECT count(*) FROM reversals").fetchall() == [(0,)]
