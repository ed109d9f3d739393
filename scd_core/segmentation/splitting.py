"""Making several documents of one."""

from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import count, pairwise

from scd_core.text.document import Document
from scd_core.text.editing import excerpt


def split_document(
    document: Document, starts: Iterable[int], taken: Container[str] = ()
) -> list[Document]:
    """The parts rejoin to the text, and each has its share of every layer.

    The first keeps the document's name; the others are numbered with ids that are not `taken`.
    """
    inner = sorted({start for start in starts if 0 < start < len(document.text)})
    first, *others = (
        excerpt(document, *part) for part in pairwise([0, *inner, len(document.text)])
    )
    numbers = (number for number in count(2) if f"{document.id}.{number}" not in taken)
    return [
        first,
        *(_numbered(part, number) for part, number in zip(others, numbers, strict=False)),
    ]


def _numbered(part: Document, number: int) -> Document:
    return replace(part, id=f"{part.id}.{number}", title=part.title and f"{part.title} ({number})")
