"""Finding words in a document, whichever script either is written in."""

from collections.abc import Mapping, Sequence

import numpy as np
import regex

from scd_core.progress import Progress, quiet
from scd_core.project.review.evidence import Evidence
from scd_core.project.store import Project
from scd_core.text.document import Document
from scd_core.text.scripts import to_iso
from scd_core.text.spans import Range, Span, Voice, within
from scd_core.text.tokens import words


def find(document: Document, query: str, whole_words: bool = True) -> list[Range]:
    """Where the query's words stand in a row. A match inside a word gives the whole word."""
    return _find(Evidence.of(document), query, whole_words)


def find_undecided(
    project: Project, query: str, whole_words: bool = True, progress: Progress = quiet
) -> dict[str, list[Range]]:
    """In each of a project's documents, the occurrences that no decision touches."""
    documents = project.documents(s.id for s in project.summaries() if s.state.is_open)
    found = {}
    for done, document in enumerate(documents):
        progress(done / len(documents), "Searching")
        ranges = _find(Evidence(document), query, whole_words)
        if free := [where for where in ranges if not within(document.decisions, *where)]:
            found[document.id] = free
    return found


def mark_all(project: Project, found: Mapping[str, list[Range]], voice: Voice, since: int) -> None:
    """One undoable step. `since` is the project's revision before the search."""
    marked = [
        document.decide(Span(*where, voice) for where in found[document.id])
        for document in project.documents(found)
    ]
    project.change(f"Mark {sum(map(len, found.values())):,} occurrences", marked, since=since)


def _find(evidence: Evidence, query: str, whole_words: bool) -> list[Range]:
    units, joint = evidence.units, "" if evidence.is_unspaced else " "
    wanted = regex.escape(joint.join(_spelled(words(query).forms)))
    if not wanted or not len(units):
        return []
    spellings = _spelled(units.forms)
    ends = np.cumsum([len(spelling) + len(joint) for spelling in spellings])
    pattern = rf"(?<![^ ]){wanted}(?![^ ])" if whole_words and joint else rf"{wanted}(?!\p{{M}})"
    found: list[Range] = []
    for match in regex.finditer(pattern, joint.join(spellings)):
        first, last = np.searchsorted(ends, [match.start(), match.end() - 1], side="right")
        if not found or found[-1][1] <= units.starts[first]:
            found.append((int(units.starts[first]), int(units.ends[last])))
    return found


def _spelled(forms: Sequence[str]) -> list[str]:
    """Not sound keys, by which a search for "bat" would find "pat"."""
    return to_iso("\0".join(forms).casefold(), hiatus="").split("\0")
