"""Documents put back into the TEI and Word files that they came from."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from scd_core.errors import UraiError
from scd_core.formats import patching
from scd_core.formats.interpreting import unique
from scd_core.formats.parsing import ZIP, parse
from scd_core.formats.tei import write_back as tei
from scd_core.formats.word import write_back as word
from scd_core.text.document import Document

Sources = Callable[[str], bytes | None]
"""Gives a source file's content by its SHA-256."""


def marked_sources(
    documents: Sequence[Document], sources: Sources, notify: Callable[[str], None]
) -> dict[str, bytes]:
    """Each source file by its name, with the commentary marked and the corrections made."""
    by_file = defaultdict(list)
    for document in documents:
        if document.source and document.source.takes_marks:
            by_file[document.source[:2]].append(document)
    if not by_file:
        raise UraiError("none of these documents came from a TEI or Word file")
    if others := len(documents) - sum(map(len, by_file.values())):
        notify(f"documents that came from no TEI or Word file are left out: {others}")
    files, taken = {}, set[str]()
    for (name, digest), group in by_file.items():
        if (data := sources(digest)) is None:
            raise UraiError(f"{name}: the file as it was imported is not at hand; import it again")
        path = PurePosixPath(name.replace("\\", "/"))
        files[unique(path.stem, taken) + path.suffix] = _marked(name, data, group, notify)
    return files


def _marked(
    name: str, data: bytes, documents: list[Document], notify: Callable[[str], None]
) -> bytes:
    changes = patching.patches(documents)
    extents = list(map(patching.extent, patching.in_source_order(documents)))
    try:
        write_back = word.write_back if data.startswith(ZIP) else tei.write_back
        marked = write_back(data, changes, extents)
    except UraiError as error:
        raise UraiError(f"{name}: {error}") from None
    if any(patch.replacement is not None for patch in changes):
        wanted = patching.corrected(parse(name, data).transcript.text, changes)
        if parse(name, marked).transcript.text.split() != wanted.split():
            notify(
                f"{name}: a correction touches a line end, page break or entity that belongs to "
                "the file's markup, and could not be made in full; check it there"
            )
    return marked
