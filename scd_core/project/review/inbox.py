"""Receiving a browser's edits: each exactly once, and none over work that it has not seen."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from scd_core.errors import UraiError
from scd_core.project.store import Project, StaleError
from scd_core.text.document import Document

Edit = Mapping[str, Any]
"""Has `sequence`, `type`, `label`, the `checksum` of the text it was made in, and its own keys."""
Apply = Callable[[Document, Edit], Document]


class Receipt(NamedTuple):
    sequence: int
    """Of the last edit that has been dealt with."""
    revision: int
    remarks: list[str]


@lru_cache(maxsize=4)
def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def receive(
    project: Project,
    document_id: str,
    client: str,
    revision: int,
    edits: Sequence[Edit],
    apply: Apply,
) -> Receipt:
    """Apply each edit as one undoable step. `revision` is the document's as the client knows it.

    A client that hears no answer sends its edits again, and those already applied are passed over.
    """
    with project.transaction():
        query = "SELECT sequence, revision FROM receipts WHERE client = ?"
        done, left_at = next(iter(project.database.rows(query, client)), (0, revision))
        fresh = [edit for edit in edits if edit["sequence"] > done]
        if not fresh:
            return Receipt(done, max(left_at, revision), [])
        if project.summary(document_id).revision not in (revision, left_at):
            raise StaleError("this document has been changed elsewhere")
        remarks = [remark for edit in fresh if (remark := _take(project, document_id, edit, apply))]
        done, left_at = fresh[-1]["sequence"], project.summary(document_id).revision
        project.database.write("REPLACE INTO receipts VALUES (?, ?, ?)", client, done, left_at)
    return Receipt(done, left_at, remarks)


def _take(project: Project, document_id: str, edit: Edit, apply: Apply) -> str | None:
    """Returns what the editor should be told."""
    if edit["type"] == "undo":
        label = project.undo(document_id)
        return f"Undone: {label}." if label else "There is nothing to undo in this document."
    if edit["type"] == "redo":
        label = project.redo(document_id)
        return f"Redone: {label}." if label else "There is nothing to redo in this document."
    document = project.document(document_id)
    if edit["checksum"] != checksum(document.text):
        return f"Not done, because the text had changed: {edit['label']}."
    try:
        edited = apply(document, edit)
    except UraiError as error:  # Sent again, it would fail again, and hold up the edits behind it.
        return f"Not done: {error}."
    project.change(edit["label"], [edited])
    return None
