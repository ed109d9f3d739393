"""The styles and bookmarks by which Urai marks its Word files. Word keeps names, but not ids."""

from scd_core.text.layers import SignKind
from scd_core.text.spans import By, Span

COMMENTARY = "Urai Commentary"
SUGGESTION = "Urai Suggestion"
ACCEPTED = "Urai Accepted Unread"
DECIDERS = {COMMENTARY: By.MARKUP, SUGGESTION: By.MODEL, ACCEPTED: By.BULK}
DOCUMENT = "Urai Document"
"""The paragraph that opens a document, with its title, `ID` and `STATUS`."""
ID = "Urai Id"
STATUS = "Urai Status"
POEM = "Urai Poem"
LEMMA = "Urai Lemma"
TITLE = "Urai Title"
FOOTNOTE_MARK = "footnote reference"
NOTICE = "Urai Notice"

# Bookmarks, hidden by their underscore, say what a style cannot: that a span starts here.
NEW_SPAN = "_UraiSpan"
SHARED_LETTER = "_UraiShared"

# A run has one style, which its voice takes, so signs are told by their shade of grey.
SIGN_COLOURS = {
    SignKind.MARK: "8a8a8b",
    SignKind.SEPARATOR: "8a8a8c",
    SignKind.BREAK: "8a8a8d",
    SignKind.POEM: "3a3a3b",
    SignKind.HEADING: "1f2f4b",
}
OTHER_SIGNS = "6e6e6f"


def style_id(name: str) -> str:
    return name.replace(" ", "")


def style_of(span: Span) -> str:
    return {By.MODEL: SUGGESTION, By.BULK: ACCEPTED}.get(span.by, COMMENTARY)
