"""Taking many documents a few at a time."""

from collections.abc import Iterator, Sequence

from scd_core.text.document import Document


def in_batches(documents: Sequence[Document], characters: int) -> Iterator[Sequence[Document]]:
    first = size = 0
    for stop, document in enumerate(documents, 1):
        size += len(document.text)
        if size >= characters or stop == len(documents):
            yield documents[first:stop]
            first, size = stop, 0
