"""The edits that the review desk sends."""

from dataclasses import replace

from scd_core.errors import UraiError
from scd_core.project.review.inbox import Edit
from scd_core.project.tables import span_from
from scd_core.text.document import Document
from scd_core.text.editing import edit_text
from scd_core.text.spans import within


def apply(document: Document, edit: Edit) -> Document:
    """Accepting is deciding too: the browser sends the spans that it shows, and those are kept."""
    length = len(document.text)
    match edit:
        case {"type": "decide", "spans": rows}:
            spans = [span_from(row) for row in rows]
            if all(0 <= span.start <= span.end <= length for span in spans):
                return document.decide(spans)
        case {"type": "withdraw", "start": start, "end": end} if start <= end:
            kept = within(document.decisions, 0, start) + within(document.decisions, end, length)
            return replace(document, decisions=tuple(kept))
        case {"type": "retype", "start": start, "end": end, "text": replacement}:
            return edit_text(document, start, end, replacement)
    raise UraiError(f"{edit['label']} does not fit the document")
