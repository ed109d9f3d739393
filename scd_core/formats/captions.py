"""What an edition says around a document's text: its title, poem and state of review."""

from collections.abc import Iterable

from scd_core.text.document import Document
from scd_core.text.layers import SignKind

REVIEWED, UNREVIEWED = "reviewed", "unreviewed"


def status(document: Document) -> str:
    return REVIEWED if document.is_reviewed else UNREVIEWED


def poem_to_show(document: Document) -> str | None:
    """The known poem, unless the text itself quotes it."""
    is_quoted = any(sign.kind is SignKind.POEM for sign in document.signs)
    return None if is_quoted else document.base


def repeats_title(document: Document) -> bool:
    """The text opens with the heading that gave the document its title."""
    return bool(document.signs) and document.signs[0][::2] == (0, SignKind.HEADING)


def caution(documents: Iterable[Document]) -> str:
    """The sentence that an export carries if a model's unread word is in it; otherwise empty."""
    count = sum(
        document.has_suggestions or any(not note.by.has_read_it for note in document.notes)
        for document in documents
    )
    holds = "1 document holds" if count == 1 else f"{count:,} documents hold"
    return f"{holds} unreviewed suggestions, made by a model and read by no one." if count else ""
