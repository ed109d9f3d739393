"""What `urai sentences` and `urai topics` share: how cuts are written."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from scd_core.cli.reporting import json_lines

if TYPE_CHECKING:
    from scd_core.text.document import Document

to_option = click.option(
    "--to",
    type=click.Choice(["jsonl", "lines", "documents"], case_sensitive=False),
    default="jsonl",
    show_default=True,
    help='JSON Lines with "starts"; a segment a line; or JSON Lines with a document a segment.',
)


def written(documents: "Sequence[Document]", keys: Sequence[dict[str, Any]], to: str) -> bytes:
    """`keys` are added to each document's record, and hold its "starts"."""
    from scd_core.formats.jsonl import to_record
    from scd_core.segmentation.splitting import split_document
    from scd_core.text.cuts import segments

    pairs = list(zip(documents, keys, strict=True))
    if to == "jsonl":
        return json_lines(to_record(document) | own for document, own in pairs)
    if to == "documents":
        taken = {document.id for document in documents}
        parts = (split_document(document, own["starts"], taken) for document, own in pairs)
        return json_lines(to_record(part) for own in parts for part in own)
    texts = (segments(document.text, own["starts"]) for document, own in pairs)
    lines = ("".join(" ".join(segment.split()) + "\n" for segment in own) for own in texts)
    return "\n".join(lines).encode()
