"""Giving documents their known poem."""

from dataclasses import replace

from scd_core.alignment import locate
from scd_core.errors import UraiError
from scd_core.formats import reading
from scd_core.formats.cleaning import base_text
from scd_core.formats.options import Options
from scd_core.progress import Progress, quiet
from scd_core.project.store import Project

# A text this many times as long as a document is taken for the whole work.
_WORK_RATIO = 3


def read(name: str, content: bytes) -> str:
    """The text of a file of any kind that Urai reads."""
    batch = reading.Batch()
    batch.add(name, content)
    result = reading.read(batch, Options())
    if result.errors:
        raise UraiError(result.errors[0])
    return "\n\n".join(map(base_text, result.documents))


def give(
    project: Project,
    document_id: str,
    poem: str,
    *,
    to_all: bool = False,
    progress: Progress = quiet,
) -> int:
    """Give a document this poem, or its passage of this work; an empty text takes the poem away.

    With `to_all`, so too every other document that has no poem. Returns how many got one.
    """
    revision, document = project.revision, project.document(document_id)
    poem = poem.strip()
    if len(poem) <= _WORK_RATIO * len(document.text) and not to_all:
        project.change("Set the known poem", [replace(document, base=poem or None)], since=revision)
        return int(bool(poem))
    others = [d for d in project.documents() if to_all and not d.base and d.id != document_id]
    located = locate([replace(document, base=None), *others], poem, progress)
    found = [each for each in located if each.base]
    if not found:
        raise UraiError("No passage of that text fits. Paste only this document's own poem.")
    project.change("Set the known poem", found, since=revision)
    return len(found)
