"""Bringing documents into a project: first a plan to look at, then one undoable step."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import cycle
from typing import NamedTuple

from scd_core.formats import versions
from scd_core.formats.differences import Change
from scd_core.formats.interpreting import unique
from scd_core.formats.parsing import ParsedFile
from scd_core.formats.reading import Reading
from scd_core.formats.revising import cut_like, retyped, revised
from scd_core.project.store import Project
from scd_core.text.document import Document
from scd_core.text.layers import Anchor, Source


class Outcome(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    UNCHANGED = "unchanged"


class Entry(NamedTuple):
    document: Document
    outcome: Outcome
    old_text: str = ""
    changes: tuple[Change, ...] = ()


@dataclass
class Plan:
    revision: int
    entries: list[Entry] = field(default_factory=list)
    divided: list[str] = field(default_factory=list)
    """The documents whose pieces take their place."""
    absent: list[str] = field(default_factory=list)
    """The documents that their file no longer has. They stay."""
    after: str | None = None
    """The document that the new ones follow, if they continue a file that the project has."""
    conflicts: int = 0
    sources: list[bytes] = field(default_factory=list)

    def count(self, outcome: Outcome) -> int:
        return sum(entry.outcome is outcome for entry in self.entries)

    def summary(self) -> str:
        return ", ".join(f"{n:,} {outcome}" for outcome in Outcome if (n := self.count(outcome)))


def plan(
    project: Project, reading: Reading, keep_apart: bool = False, file_wins: bool = False
) -> Plan:
    """What importing would do. With `keep_apart`, nothing is taken for a changed version."""
    planner = _Planner(project, keep_apart, file_wins)
    for parsed, documents in reading.files:
        planner.add(parsed, [_with_source(document, parsed) for document in documents])
    return planner.plan


def carry_out(project: Project, plan: Plan) -> None:
    documents = [entry.document for entry in plan.entries]
    count = len(documents) - plan.count(Outcome.UNCHANGED)
    label = f"Import {count:,} document{'' if count == 1 else 's'}"
    with project.transaction():
        for content in plan.sources:
            project.sources.keep(content)
        project.change(label, documents, plan.divided, after=plan.after, since=plan.revision)


def _with_source(document: Document, parsed: ParsedFile) -> Document:
    """Anchors also tell a correction made in Urai from a change made in the file."""
    source = Source(parsed.name, parsed.digest, (Anchor(0, len(document.text), 0),))
    return document if document.source else replace(document, source=source)


def _family(document: Document) -> str:
    return versions.family(document.source.name) if document.source else ""


class _Planner:
    def __init__(self, project: Project, keep_apart: bool, file_wins: bool) -> None:
        self.plan = Plan(project.revision)
        self._keep_apart, self._file_wins = keep_apart, file_wins
        self._unmatched = {document.id: document for document in project.documents()}
        self._taken = set(self._unmatched)
        self._by_wording, self._by_family = defaultdict(list), defaultdict(list)
        for document in self._unmatched.values():
            self._by_wording[versions.wording(document)].append(document.id)
            self._by_family[_family(document)].append(document.id)

    def add(self, parsed: ParsedFile, documents: list[Document]) -> None:
        family = versions.family(parsed.name)
        entries: dict[int, list[Entry]] = {}
        for place, document in enumerate(documents):
            if twin := self._twin(document, family):
                is_export = parsed.transcript.is_ours and twin.id == document.id
                if _family(twin) != family and not is_export:
                    document = retyped(document, twin.text)  # Another file's layout is no change.
                entries[place] = [self._revise(twin, document, family)]
        rest = [place for place in range(len(documents)) if place not in entries]
        news = [documents[place] for place in rest]
        olds = [] if self._keep_apart else self._earlier(parsed, news, family)
        for match in list(versions.matches(olds, news)):
            matched = [olds[old] for old in match.olds], [news[new] for new in match.news]
            for new, entry in zip(cycle(match.news), self._versions(*matched, family)):
                entries.setdefault(rest[new], []).append(entry)
        for place, document in enumerate(documents):
            if place not in entries and place - 1 in entries:
                self.plan.after = self.plan.after or entries[place - 1][-1].document.id
            self.plan.entries += entries.get(place) or [self._new(document)]
        self.plan.absent += [o.id for o in olds if o.id in self._unmatched and _family(o) == family]
        self.plan.sources += [parsed.data] * parsed.can_take_marks

    def _twin(self, document: Document, family: str) -> Document | None:
        """A document with the same text: by choice the same id, and else from the same file."""
        names = self._by_wording.get(versions.wording(document), ())
        twins = [self._unmatched[name] for name in names if name in self._unmatched]
        return max(twins, key=lambda t: (t.id == document.id, _family(t) == family), default=None)

    def _earlier(self, parsed: ParsedFile, news: list[Document], family: str) -> list[Document]:
        """Those from the same file and, if Urai could have written this one, with the same ids."""
        names = list(self._by_family.get(family, ()))
        if parsed.records or parsed.transcript.is_ours:
            # A poem exported with notes has the id of its document, but is no version of it.
            names += [new.id for new in news if new.commentary() or not new.notes]
        return [self._unmatched[name] for name in dict.fromkeys(names) if name in self._unmatched]

    def _versions(self, olds: list[Document], news: list[Document], family: str) -> Iterator[Entry]:
        if len(news) > 1:
            self.plan.after = self._unmatched.pop(olds[0].id).id
            self.plan.divided.append(olds[0].id)
            for piece, new in zip(cut_like(olds[0], news), news, strict=True):
                piece = replace(piece, id=unique(new.id, self._taken))
                yield self._revise(piece, new, family)._replace(outcome=Outcome.CHANGED)
        elif len(olds) > 1:
            for old, piece in zip(olds, cut_like(news[0], olds), strict=True):
                yield self._revise(old, replace(piece, title=old.title), family)
        else:
            yield self._revise(olds[0], news[0], family)

    def _revise(self, old: Document, new: Document, family: str) -> Entry:
        self._unmatched.pop(old.id, None)
        is_same_file = _family(old) == family == _family(new)
        document, changes, conflicts = revised(old, new, is_same_file, self._file_wins)
        self.plan.conflicts += conflicts
        is_same = replace(document, source=old.source, suggestions=old.suggestions) == old
        outcome = Outcome.UNCHANGED if is_same else Outcome.CHANGED
        return Entry(document, outcome, old.text, tuple(changes))

    def _new(self, document: Document) -> Entry:
        return Entry(replace(document, id=unique(document.id, self._taken)), Outcome.NEW)
