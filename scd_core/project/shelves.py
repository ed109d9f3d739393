"""What a project keeps beside its documents: settings, source files and models."""

import hashlib
import json
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from scd_core.detectors import model_file
from scd_core.detectors.methods import ALL_METHODS, THOROUGH_METHOD
from scd_core.detectors.protocol import Detector
from scd_core.errors import UraiError
from scd_core.project.database import Database


class Settings:
    """JSON values by name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, default: Any = None) -> Any:
        value = self._database.value("SELECT value FROM settings WHERE name = ?", name)
        return default if value is None else json.loads(value)

    def set(self, name: str, value: object) -> None:
        self._database.write("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))


class Sources:
    """The files that documents came from, by the SHA-256 of their content."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, content: bytes) -> str:
        digest = hashlib.sha256(content).hexdigest()
        self._database.write("INSERT OR IGNORE INTO sources VALUES (?, ?)", digest, content)
        return digest

    def get(self, digest: str) -> bytes | None:
        query = "SELECT content FROM sources WHERE digest = ?"
        content: bytes | None = self._database.value(query, digest)
        return content


class Model(NamedTuple):
    number: int
    method: str
    created: datetime
    facts: dict[str, Any]
    """What its trainer recorded, such as how many documents it learnt from."""

    @property
    def name(self) -> str:
        return f"Model {self.number} ({ALL_METHODS[self.method].title})"


class Models:
    """A stored model never changes, and its number is never used again.

    Thorough models have a shelf of their own, as one of them is used beside one of the others.
    """

    def __init__(self, database: Database, *, thorough: bool = False) -> None:
        self._thorough = thorough
        self._in_use = "thorough model in use" if thorough else "model in use"
        self._database = database
        self._settings = Settings(database)
        self.load = lru_cache(maxsize=4)(self._load)

    def add(
        self, detector: Detector, facts: Mapping[str, Any] | None = None, *, use: bool = True
    ) -> Model:
        content = model_file.dumps(detector)
        model = Model(0, detector.method, datetime.now(UTC), dict(facts or {}))
        with self._database.transaction():
            number = self._database.write(
                "INSERT INTO models VALUES (NULL, ?, ?, ?, ?)",
                model.method,
                model.created.isoformat(),
                json.dumps(model.facts),
                content,
            )
            if use:
                self.use(number)
        return model._replace(number=number)

    def all(self) -> list[Model]:
        """Newest first."""
        query = "SELECT number, method, created, facts FROM models ORDER BY number DESC"
        return [
            Model(number, method, datetime.fromisoformat(created), json.loads(facts))
            for number, method, created, facts in self._database.rows(query)
            if (method == THOROUGH_METHOD) == self._thorough
        ]

    def in_use(self) -> Model | None:
        number = self._settings.get(self._in_use)
        return next((model for model in self.all() if model.number == number), None)

    def latest(self, method: str) -> Model | None:
        return next((model for model in self.all() if model.method == method), None)

    def use(self, number: int | None) -> None:
        """With None, suggestions come from the known poems alone."""
        self._settings.set(self._in_use, number)

    def remove(self, number: int) -> None:
        self._database.write("DELETE FROM models WHERE number = ?", number)

    def content(self, number: int) -> bytes:
        """The model as a file for `urai detect --model`."""
        query = "SELECT content FROM models WHERE number = ?"
        content: bytes | None = self._database.value(query, number)
        if content is None:
            raise UraiError(f"model {number} is no longer in the project")
        return content

    def _load(self, number: int) -> Detector:
        return model_file.loads(self.content(number))
