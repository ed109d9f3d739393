"""What a list of documents shows, without reading their texts."""

from enum import StrEnum
from typing import NamedTuple

from scd_core.text.document import Document


class State(StrEnum):
    NEW = "new"
    BEGUN = "begun"
    ACCEPTED = "accepted"
    """Wholly decided, but some of it in bulk, unread."""
    REVIEWED = "reviewed"

    @classmethod
    def of(cls, document: Document) -> "State":
        if not document.decisions:
            return cls.NEW
        if sum(span.end - span.start for span in document.decisions) < len(document.text):
            return cls.BEGUN
        return cls.REVIEWED if document.is_reviewed else cls.ACCEPTED

    @property
    def is_open(self) -> bool:
        return self in (State.NEW, State.BEGUN)


class Summary(NamedTuple):
    id: str
    title: str
    words: int
    has_base: bool
    state: State
    revision: int
    """The project's revision when the document last changed."""
    basis: str | None
    """What its suggestions were made from; None if they are older than its last change."""
    doubt: float | None
    """How many of its words the model expects to have wrong; None without suggestions."""

    @property
    def name(self) -> str:
        return self.title or self.id
