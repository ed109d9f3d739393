"""What a thorough model made of each document, kept so that only its own process needs torch."""

import hashlib
import json
from collections.abc import Iterable, Sequence

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.project.database import Database
from scd_core.sequence.features import hashed
from scd_core.text.document import Document
from scd_core.text.tokens import Tokens

_STATES = 8  # The default detector's, which this module must not wait to import.
_SCORE, _CODE = "<f2", "<u4"


class EncoderScores:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.missed = False
        """Scores were asked for that are missing or out of date."""

    def keep(self, model: int, read: Iterable[tuple[Document, Tokens, Floats]]) -> None:
        with self._database.transaction():
            for document, tokens, scores in read:
                self._database.write(
                    "REPLACE INTO encoder_scores VALUES (?, ?, ?, ?, ?)",
                    model,
                    document.id,
                    _digest(document),
                    hashed(tokens.forms).astype(_CODE).tobytes(),
                    scores.astype(_SCORE).tobytes(),
                )

    def get(self, model: int, document: Document, tokens: Tokens) -> Floats | None:
        """After an edit, the scores of the tokens before and after it serve until there are new."""
        query = "SELECT digest, forms, scores FROM encoder_scores WHERE model = ? AND id = ?"
        for digest, forms, stored in self._database.rows(query, model, document.id):
            scores = np.frombuffer(stored, _SCORE).astype(np.float32).reshape(-1, _STATES)
            if digest == _digest(document):
                return scores
            self.missed = True
            if len(scores):
                return _carried_over(scores, np.frombuffer(forms, _CODE), hashed(tokens.forms))
        self.missed = True
        return None

    def unread(self, model: int, documents: Sequence[Document]) -> list[Document]:
        query = "SELECT id, digest FROM encoder_scores WHERE model = ?"
        digests = dict(self._database.rows(query, model))
        return [each for each in documents if digests.get(each.id) != _digest(each)]

    def forget_deleted(self) -> None:
        self._database.write(
            "DELETE FROM encoder_scores WHERE id NOT IN (SELECT id FROM documents)"
        )


def _digest(document: Document) -> bytes:
    return hashlib.sha256(json.dumps([document.text, document.signs]).encode()).digest()


def _carried_over(scores: Floats, old: Ints, new: Ints) -> Floats:
    head = _in_common(old, new)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    between = np.zeros((len(new) - head - tail, _STATES), np.float32)
    return np.concatenate([scores[:head], between, scores[len(old) - tail :]])


def _in_common(one: Ints, other: Ints) -> int:
    shorter = min(len(one), len(other))
    return int(np.argmax(np.append(one[:shorter] != other[:shorter], True)))
