"""A project: documents, their history, and all that belongs with them, in one file."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, closing
from os import PathLike
from pathlib import Path
from typing import Self

from scd_core.errors import UraiError
from scd_core.project.database import Database
from scd_core.project.encoder_scores import EncoderScores
from scd_core.project.history import History, Placed, Step, reversal, reverse
from scd_core.project.jobs import Jobs
from scd_core.project.shelves import Models, Settings, Sources
from scd_core.project.summary import Summary
from scd_core.project.tables import Stored, Tables
from scd_core.text.document import Document

_PARSED_AT_ONCE = 200


class StaleError(UraiError):
    """A change was worked out from a document that has been changed elsewhere since."""


class Project:
    """Every change is on disk when its call returns. Threads and processes may share a project."""

    def __init__(self, path: str | PathLike[str]) -> None:
        """Open the file, or create it."""
        self.path = Path(path).resolve()
        self.database = Database(self.path)
        self.history = History(self.database)
        self.settings = Settings(self.database)
        self.sources = Sources(self.database)
        self.models = Models(self.database)
        self.thorough_models = Models(self.database, thorough=True)
        self.encoder_scores = EncoderScores(self.database)
        self.jobs = Jobs()
        self._tables = Tables(self.database)
        self._listed: tuple[object, list[Summary]] = None, []

    def close(self) -> None:
        self.jobs.finish()
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def revision(self) -> int:
        """Rises whenever a document or its suggestions change."""
        return int(self.database.value("SELECT revision FROM clock"))

    @property
    def edited(self) -> tuple[int, int]:
        """Changes when a document does, but not with suggestions: a key for caches."""
        count, latest = self.database.rows("SELECT count(*), max(revision) FROM documents")[0]
        return count, latest or 0

    def transaction(self) -> AbstractContextManager[object]:
        """What is done inside happens wholly or not at all, and nothing else changes meanwhile."""
        return self.database.transaction()

    def summaries(self) -> list[Summary]:
        with self.database.transaction(writing=False):
            moment = self.revision, self.database.rollbacks
            if self._listed[0] != moment:
                self._listed = moment, self._tables.summaries()
            return list(self._listed[1])

    def summary(self, document_id: str) -> Summary:
        for summary in self._tables.summaries(document_id):
            return summary
        raise _missing(document_id)

    def documents(self, ids: Iterable[str] | None = None) -> list[Document]:
        """Those named, or all in the project's order, each with its stored suggestions."""
        names = [summary.id for summary in self.summaries()] if ids is None else list(ids)
        # Parsing a few at a time first lets an editor's saves through meanwhile.
        for first in range(_PARSED_AT_ONCE, len(names), _PARSED_AT_ONCE):
            self._tables.read(names[first : first + _PARSED_AT_ONCE])
        with self.database.transaction(writing=False):
            names = [summary.id for summary in self.summaries()] if ids is None else names
            stored = self._tables.read(names)
        for name in names:
            if name not in stored:
                raise _missing(name)
        return [stored[name].document for name in names]

    def document(self, document_id: str) -> Document:
        return self.documents([document_id])[0]

    def edit(self, document_id: str, label: str, how: Callable[[Document], Document]) -> Document:
        """Change a document as it now stands, in one undoable step."""
        with self.transaction():
            edited = how(self.document(document_id))
            self.change(label, [edited])
        return edited

    def change(
        self,
        label: str,
        put: Iterable[Document] = (),
        delete: Iterable[str] = (),
        *,
        after: str | None = None,
        since: int | None = None,
    ) -> None:
        """Add, replace and delete documents in one undoable step.

        New documents follow the document `after`, or all others. `since` is the `revision` at which
        the caller read the documents: if one has changed after it, nothing is done.
        """
        documents = {document.id: document for document in put}
        names = [*delete, *documents]
        with self.transaction():
            old = self._tables.read(names)
            for stored in old.values():
                if since is not None and stored.revision > since:
                    name = stored.document.title or stored.document.id
                    raise StaleError(f"{name} has been changed elsewhere; look at it and try again")
            added = [name for name in documents if name not in old]
            positions = dict(zip(added, self._room(len(added), after), strict=True))
            positions |= {name: stored.position for name, stored in old.items()}
            new: dict[str, Placed | None] = {name: None for name in old if name not in documents}
            for name, document in documents.items():
                if name not in old or old[name].document != document:
                    new[name] = document, positions[name]
            if new:
                local = len(new) == 1 and not added and None not in new.values()
                self.history.record(label, self._put(old, new), next(iter(new)) if local else None)

    def undo(self, document_id: str | None = None) -> str | None:
        """Take back the step that `history.next_undo` names. Returns its label."""
        with self.transaction():
            return self._turn(self.history.next_undo(document_id))

    def redo(self, document_id: str | None = None) -> str | None:
        with self.transaction():
            return self._turn(self.history.next_redo(document_id))

    def suggest(self, suggested: Iterable[tuple[Document, float]], basis: str, since: int) -> None:
        """Store documents' suggestions, each with its doubt. This is no step in the history.

        A document that has changed after the revision `since` is passed over.
        """
        if not (pairs := list(suggested)):
            return
        with self.transaction():
            stored = self._tables.read(document.id for document, _ in pairs)
            revision = self._tick()
            for document, doubt in pairs:
                if document.id in stored and stored[document.id].revision <= since:
                    spans = document.suggestions
                    self._tables.write_suggestions(document.id, spans, revision, basis, doubt)

    def to_bytes(self) -> bytes:
        """A copy to keep or to send, without the history or the files of deleted documents."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            self.database.copy_to(copy)
            copy.executescript("DELETE FROM reversals; DELETE FROM steps; DELETE FROM receipts")
            copy.execute(
                "DELETE FROM sources WHERE digest NOT IN"
                " (SELECT value FROM records, json_tree(record) WHERE key = 'digest')"
            )
            copy.execute("DELETE FROM encoder_scores WHERE id NOT IN (SELECT id FROM documents)")
            copy.execute("VACUUM")
            return copy.serialize()

    def _turn(self, step: Step | None) -> str | None:
        if step is None:
            return None
        ways = self.history.reversals(step)
        now = self._tables.read(ways)
        then = {name: reverse(now.get(name), way) for name, way in ways.items()}
        self.history.turn(step, self._put(now, then))
        return step.label

    def _put(self, old: Mapping[str, Stored], new: Mapping[str, Placed | None]) -> dict[str, bytes]:
        """Returns the way back for each document."""
        revision = self._tick()
        for name, placed in new.items():
            if placed:
                self._tables.write(old.get(name), *placed, revision)
            else:
                self._tables.delete(name)
        return {
            name: reversal(old.get(name), placed[0] if placed else None)
            for name, placed in new.items()
        }

    def _tick(self) -> int:
        self.database.write("UPDATE clock SET revision = revision + 1")
        return self.revision

    def _room(self, count: int, after: str | None) -> list[float]:
        """Positions for new documents."""
        if not count:
            return []
        value = self.database.value
        low = value("SELECT max(position) FROM documents WHERE ?1 IS NULL OR id = ?1", after) or 0
        high = value("SELECT min(position) FROM documents WHERE position > ?", low)
        gap = 1 if high is None else (high - low) / (count + 1)
        return [low + gap * number for number in range(1, count + 1)]


def _missing(document_id: str) -> UraiError:
    return UraiError(f"there is no document {document_id} in this project")
