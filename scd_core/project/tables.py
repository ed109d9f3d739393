"""Documents as rows. Each decision has its own, so that an edit writes only what it changes."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from itertools import compress, count
from operator import is_not
from typing import Any, NamedTuple

from scd_core.errors import UraiError
from scd_core.formats.jsonl import from_record, to_record
from scd_core.project.database import Database
from scd_core.project.summary import State, Summary
from scd_core.text.document import Document
from scd_core.text.spans import By, Span, Voice
from scd_core.text.tokens import words

_VOICES = tuple(Voice)
_DECIDERS = {by.value: by for by in By}
_NO_DETAILS = Span(0, 0)[4:]
_IN_RECORD = [f.name for f in fields(Document) if f.name not in ("decisions", "suggestions")]
_LISTED = "id IN (SELECT value FROM json_each(?))"


class Stored(NamedTuple):
    document: Document
    position: float
    revision: int
    suggested: int | None
    """The revision at which the suggestions were stored."""


def span_from(row: Sequence[Any]) -> Span:
    """The inverse of writing a span as JSON."""
    span = Span(row[0], row[1], _VOICES[row[2]], _DECIDERS[row[3]], *row[4:])
    return span._replace(lemma=(span.lemma[0], span.lemma[1])) if span.lemma else span


def brief(span: Span) -> Sequence[Any]:
    """A span for JSON, without the details that it does not have."""
    return span if span[5:] != _NO_DETAILS[1:] else span[:5]


def record_of(document: Document) -> dict[str, Any]:
    """All of a document but its voices."""
    return to_record(document.unlabelled())


def same_record(old: Document, new: Document) -> bool:
    return all(getattr(old, name) == getattr(new, name) for name in _IN_RECORD)


def differences(old: Sequence[Span], new: Sequence[Span]) -> tuple[set[Span], set[Span]]:
    """The spans that went, and those that came."""
    # An edit leaves most spans the very same objects, which is quicker to see than equality.
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    before, after = set(old[head : len(old) - tail]), set(new[head : len(new) - tail])
    return before - after, after - before


def _alike(old: Sequence[Span], new: Sequence[Span]) -> int:
    return next(compress(count(), map(is_not, old, new)), min(len(old), len(new)))


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: dict[str, Stored] = {}
        self._rollbacks = 0

    def summaries(self, document_id: str | None = None) -> list[Summary]:
        rows = self._database.rows(
            "SELECT id, title, words, has_base, state, d.revision,"
            " CASE WHEN s.revision >= d.revision THEN basis END, doubt"
            " FROM documents d LEFT JOIN suggestions s USING (id)"
            + (" ORDER BY position" if document_id is None else " WHERE id = ?"),
            *([] if document_id is None else [document_id]),
        )
        return [
            Summary(name, title, size, bool(has_base), State(state), *rest)
            for name, title, size, has_base, state, *rest in rows
        ]

    def read(self, ids: Iterable[str]) -> dict[str, Stored]:
        """Those that exist. Only what has changed since the last call is parsed again."""
        with self._database.transaction(writing=False):
            if self._rollbacks != self._database.rollbacks:
                self._cache, self._rollbacks = {}, self._database.rollbacks
            heads = self._database.rows(
                "SELECT id, position, d.revision, s.revision"
                f" FROM documents d LEFT JOIN suggestions s USING (id) WHERE {_LISTED}",
                json.dumps(list(ids)),
            )
            stale = [row for row in heads if self._cache.get(row[0], ())[1:] != row[1:]]
            if stale:
                documents = self._parse([row[0] for row in stale])
                self._cache |= {row[0]: Stored(documents[row[0]], *row[1:]) for row in stale}
            return {row[0]: self._cache[row[0]] for row in heads}

    def _parse(self, ids: list[str]) -> dict[str, Document]:
        listed = json.dumps(ids)
        decisions: dict[str, list[Span]] = {name: [] for name in ids}
        try:
            for name, *row, details in self._database.rows(
                f"SELECT * FROM decisions WHERE {_LISTED} ORDER BY id, start", listed
            ):
                decisions[name].append(span_from(row + json.loads(details) if details else row))
            return {
                name: replace(
                    from_record(json.loads(record)),
                    decisions=tuple(decisions[name]),
                    suggestions=tuple(map(span_from, json.loads(spans or "[]"))),
                )
                for name, record, spans in self._database.rows(
                    "SELECT id, record, spans FROM records LEFT JOIN suggestions USING (id)"
                    f" WHERE {_LISTED}",
                    listed,
                )
            }
        except (ValueError, LookupError, TypeError) as error:
            raise UraiError(f"{self._database.path.name} is damaged; restore a backup") from error

    def write(self, old: Stored | None, new: Document, position: float, revision: int) -> None:
        before = old.document if old else None
        with self._database.transaction() as connection:
            if before and same_record(before, new):
                connection.execute(
                    "UPDATE documents SET revision = ?, state = ? WHERE id = ?",
                    (revision, State.of(new), new.id),
                )
            else:
                head = (new.title, len(words(new.text, new.signs)), bool(new.base), State.of(new))
                connection.execute(
                    "REPLACE INTO documents VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (new.id, position, revision, *head),
                )
                record = json.dumps(record_of(new), ensure_ascii=False)
                connection.execute("REPLACE INTO records VALUES (?, ?)", (new.id, record))
            self._write_decisions(new.id, before.decisions if before else (), new.decisions)
            self._cache[new.id] = Stored(new, position, revision, old.suggested if old else None)
            if new.suggestions != (before.suggestions if before else ()):
                self.write_suggestions(new.id, new.suggestions, revision)

    def _write_decisions(self, name: str, old: Sequence[Span], new: Sequence[Span]) -> None:
        went, came = differences(old, new)
        with self._database.transaction() as connection:
            connection.executemany(
                "DELETE FROM decisions WHERE id = ? AND start = ?",
                sorted((name, span.start) for span in went),
            )
            connection.executemany(
                "INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (name, *span[:4], None if span[4:] == _NO_DETAILS else json.dumps(span[4:]))
                    for span in sorted(came)
                ),
            )

    def write_suggestions(
        self,
        name: str,
        spans: tuple[Span, ...],
        revision: int,
        basis: str | None = None,
        doubt: float | None = None,
    ) -> None:
        """For a document that has been read or written in this transaction."""
        rows = json.dumps([*map(brief, spans)])
        self._database.write(
            "REPLACE INTO suggestions VALUES (?, ?, ?, ?, ?)", name, revision, basis, doubt, rows
        )
        stored = self._cache[name]
        document = replace(stored.document, suggestions=spans)
        self._cache[name] = stored._replace(document=document, suggested=revision)

    def delete(self, name: str) -> None:
        for table in ("documents", "records", "decisions", "suggestions"):
            self._database.write(f"DELETE FROM {table} WHERE id = ?", name)
        self._cache.pop(name, None)
