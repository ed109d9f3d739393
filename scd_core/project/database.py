"""One SQLite file, opened with care and changed only in whole transactions.

The journal is SQLite's default, not a write-ahead log: between edits the project is then one
complete file, which its owner can copy while the app runs.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from scd_core.errors import UraiError
from scd_core.project import schema

_WAIT_SECONDS = 60
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is kept busy by another program; close that and try again",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check that its folder exists and can be written",
    sqlite3.SQLITE_CORRUPT: "is damaged and has been left as it is; restore a backup",
    sqlite3.SQLITE_FULL: "could not be saved because the disk is full",
    sqlite3.SQLITE_IOERR: "could not be read or saved; the disk may be full or unplugged",
    sqlite3.SQLITE_NOTADB: "is not an Urai project",
    sqlite3.SQLITE_READONLY: "could not be saved because it or its folder is read-only",
    sqlite3.SQLITE_TOOBIG: "cannot hold an item of more than 1 GB",
}


class Database:
    """Threads take turns on one connection; processes take turns by SQLite's locks."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.rollbacks = 0
        self._lock = threading.RLock()
        with self._plain_errors():
            self._connection = sqlite3.connect(
                path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing. A transaction inside another is part of it."""
        with self._lock, self._plain_errors():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            try:
                yield self._connection
                self._connection.commit()
            except BaseException:
                self.rollbacks += writing
                self._connection.rollback()
                raise

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, self._plain_errors():
            return self._connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def write(self, statement: str, *values: object) -> int:
        """Returns the number of the row inserted, if any."""
        with self.transaction() as connection:
            return connection.execute(statement, values).lastrowid or 0

    def copy_to(self, target: sqlite3.Connection) -> None:
        with self._lock, self._plain_errors():
            self._connection.backup(target)

    def _prepare(self) -> None:
        for pragma in ("trusted_schema = OFF", "foreign_keys = ON", "fullfsync = ON"):
            self.rows(f"PRAGMA {pragma}")
        with self.transaction(writing=False):
            version = self._checked_version()
        if version < len(schema.MIGRATIONS):
            self._migrate(version)

    def _checked_version(self) -> int:
        kinds = {kind for (kind,) in self.rows("SELECT type FROM sqlite_master")}
        identity = self.value("PRAGMA application_id")
        if not kinds and not identity:
            return 0
        # A trigger or a view in a colleague's file could change what our statements do.
        if identity != schema.APPLICATION_ID or kinds - {"table", "index"}:
            raise self._fault(sqlite3.SQLITE_NOTADB)
        version: int = self.value("PRAGMA user_version")
        if version > len(schema.MIGRATIONS):
            raise UraiError(f"{self.path.name} was saved by a newer Urai; update Urai to open it")
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise self._fault(sqlite3.SQLITE_CORRUPT)
        return version

    def _migrate(self, version: int) -> None:
        if version:
            backup = self.path.with_name(f"{self.path.name}-format-{version}")
            with self._plain_errors(), closing(sqlite3.connect(backup)) as target:
                self.copy_to(target)
        with self.transaction():
            # Read again: another process may have come first.
            for migration in schema.MIGRATIONS[self.value("PRAGMA user_version") :]:
                for statement in migration.split(";"):
                    self.write(statement)
            self.write(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            self.write(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def _fault(self, code: int) -> UraiError:
        return UraiError(f"{self.path.name} {_CAUSES[code]}")

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if str(error).startswith(("no such table", "no such column")):
                code = sqlite3.SQLITE_CORRUPT
            if code not in _CAUSES:
                raise
            raise self._fault(code) from error
