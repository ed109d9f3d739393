"""From files to documents."""

import json
from collections.abc import Iterable
from pathlib import Path

from scd_core.errors import UraiError
from scd_core.formats import jsonl
from scd_core.text.document import Document


def read_documents(
    paths: Iterable[Path | str],
    notify: jsonl.Notify = lambda notice: None,
) -> list[Document]:
    documents = []
    for path in map(Path, paths):
        try:
            data = path.read_bytes()
            text = data.decode(json.detect_encoding(data))
            if path.suffix == ".txt":
                documents.append(Document(path.stem, text.strip()))
            else:
                documents += jsonl.read(text, path.stem, notify)
        except (UraiError, OSError, UnicodeError) as error:
            raise UraiError(f"{path}: {error}") from None
    return documents
