"""Undo and redo. Each step keeps, for each document it touched, the way to the other side of it."""

import json
import zlib
from dataclasses import replace
from typing import NamedTuple

from scd_core.formats.jsonl import from_record
from scd_core.project.database import Database
from scd_core.project.tables import Stored, differences, record_of, same_record, span_from
from scd_core.text.document import Document

MOST_STEPS = 2000
MOST_BYTES = 200_000_000

Placed = tuple[Document, float]


class Step(NamedTuple):
    number: int
    label: str


def reversal(old: Stored | None, new: Document | None) -> bytes:
    """The way from `new` back to `old`; None is a document that does not exist."""
    if old is None:
        return b""
    before = old.document
    if new and same_record(before, new):
        went, came = differences(before.decisions, new.decisions)
        way: dict[str, object] = {"restore": list(went), "drop": [span.start for span in came]}
    else:
        way = {
            "record": record_of(before),
            "decisions": before.decisions,
            "suggestions": before.suggestions,
            "position": old.position,
        }
    return zlib.compress(json.dumps(way, ensure_ascii=False).encode(), 1)


def reverse(now: Stored | None, packed: bytes) -> Placed | None:
    if not packed:
        return None
    way = json.loads(zlib.decompress(packed))
    if now and "drop" in way:
        dropped = set(way["drop"])
        kept = [span for span in now.document.decisions if span.start not in dropped]
        decisions = tuple(sorted([*kept, *map(span_from, way["restore"])]))
        return replace(now.document, decisions=decisions), now.position
    document = replace(
        from_record(way["record"]),
        decisions=tuple(map(span_from, way["decisions"])),
        suggestions=tuple(map(span_from, way["suggestions"])),
    )
    return document, way["position"]


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def next_undo(self, document_id: str | None = None) -> Step | None:
        """The latest step or, given a document, its latest step if that changed it alone."""
        return self._next("NOT undone", "DESC", document_id)

    def next_redo(self, document_id: str | None = None) -> Step | None:
        return self._next("undone", "ASC", document_id)

    def _next(self, condition: str, order: str, document_id: str | None) -> Step | None:
        rows = self._database.rows(
            f"SELECT step, label, local_to FROM steps WHERE {condition}"
            " AND (?1 IS NULL OR step IN (SELECT step FROM reversals WHERE id = ?1))"
            f" ORDER BY step {order} LIMIT 1",
            document_id,
        )
        return Step(*rows[0][:2]) if rows and document_id in (None, rows[0][2]) else None

    def record(self, label: str, reversals: dict[str, bytes], local_to: str | None) -> None:
        self._database.write("DELETE FROM steps WHERE undone")
        self._forget_the_oldest()
        size = sum(map(len, reversals.values()))
        step = self._database.write(
            "INSERT INTO steps (label, size, local_to) VALUES (?, ?, ?)", label, size, local_to
        )
        self._keep(step, reversals)

    def reversals(self, step: Step) -> dict[str, bytes]:
        query = "SELECT id, reversal FROM reversals WHERE step = ?"
        return dict(self._database.rows(query, step.number))

    def turn(self, step: Step, reversals: dict[str, bytes]) -> None:
        """Note that a step has been undone or redone, and the way back from that."""
        self._database.write("UPDATE steps SET undone = NOT undone WHERE step = ?", step.number)
        self._keep(step.number, reversals)

    def _keep(self, step: int, reversals: dict[str, bytes]) -> None:
        with self._database.transaction() as connection:
            rows = ((step, *pair) for pair in reversals.items())
            connection.executemany("REPLACE INTO reversals VALUES (?, ?, ?)", rows)

    def _forget_the_oldest(self) -> None:
        too_much = "SELECT count(*) >= ? OR total(size) > ? FROM steps"
        while self._database.value(too_much, MOST_STEPS, MOST_BYTES):
            self._database.write("DELETE FROM steps WHERE step = (SELECT min(step) FROM steps)")
