"""From a parsed file and the editor's choices to documents."""

import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from operator import itemgetter
from typing import NamedTuple

from scd_core.errors import UraiError
from scd_core.formats import splitting
from scd_core.formats.conventions.marking import marked, styled
from scd_core.formats.options import Options
from scd_core.formats.parsing import ParsedFile
from scd_core.formats.transcript import GLOSSES, Section, Transcript
from scd_core.text.cuts import Cuts
from scd_core.text.document import Document
from scd_core.text.editing import excerpt
from scd_core.text.layers import Anchor, Note, SignKind, Source
from scd_core.text.signs import PLACES, STARTS_ON, References, find_signs
from scd_core.text.spans import By, Range, Span, Voice, lay_over, overlapping, trimmed, within


class Interpreted(NamedTuple):
    documents: list[Document]
    notices: list[str]


def interpret(parsed: ParsedFile, options: Options) -> Interpreted:
    parts = list(_records(parsed, options) if parsed.records else _parts(parsed, options))
    if not parts:
        raise UraiError("holds no text")
    notices = [*parsed.notices, *_left_out(parsed.transcript, options)]
    if options.split and (parsed.records or parsed.transcript.sections):
        notices.append("it says itself what its documents are, so it was not divided further")
    convention = options.convention
    if not convention:
        return Interpreted([document for document, _ in parts], notices)
    results = [marked(document, convention, styles) for document, styles in parts]
    documents = [result.document for result in results]
    if unpaired := sum(result.unpaired_brackets for result in results):
        notices.append(f"brackets without a partner were read as text: {unpaired}")
    bare = sum(not document.decisions for document in documents)
    if bare == len(documents):
        notices.append(f"nothing in it is marked with {convention.marking}, so it is unlabelled")
    elif bare:
        notices.append(f"documents with no such marks are left unlabelled: {bare}")
    return Interpreted(documents, notices)


def unique(name: str, taken: set[str]) -> str:
    """The name, or the first of "name~2", "name~3" and so on that is free. It is then taken."""
    if name in taken:
        name = next(free for n in count(2) if (free := f"{name}~{n}") not in taken)
    taken.add(name)
    return name


def _records(parsed: ParsedFile, options: Options) -> Iterator[tuple[Document, list[Range]]]:
    for document in parsed.records:
        if not document.signs or options.join_lines:
            kinds = (*PLACES, SignKind.BREAK)
            signs = find_signs(document.text, document.signs, kinds, options.join_lines)
            document = replace(document, signs=signs) if signs else document
        yield document, []


def _parts(parsed: ParsedFile, options: Options) -> Iterator[tuple[Document, list[Range]]]:
    """Each document, with its ranges in the style that the convention names."""
    transcript, whole = parsed.transcript, _whole(parsed, options)
    ranges = styled(transcript, options.convention.marking) if options.convention else []
    styles = [Span(*extent) for extent in ranges]
    references = References(whole)
    sections = list(_sections(parsed, options))
    for section, notes in zip(sections, _notes(transcript, options, sections), strict=True):
        start, end = section[:2]
        part = excerpt(whole, start, end)
        page = references.page_at(start - 1) if start else ""
        metadata = {**section.metadata, **({STARTS_ON: page} if page else {})}
        poems = [part.text[s.start : s.end] for s in part.signs if s.kind is SignKind.POEM]
        base = "\n\n".join(poems) if poems and section.base is None else section.base
        part = replace(part, id=section.id, title=section.title, base=base, metadata=metadata)
        part = replace(part, notes=tuple(notes))
        inside = [(a - start, b - start) for a, b, *_ in within(styles, start, end)]
        yield _with_own_marks(part, section.reviewed, transcript, start), inside


def _whole(parsed: ParsedFile, options: Options) -> Document:
    transcript, length = parsed.transcript, len(parsed.transcript.text)
    signs = parsed.signs
    if options.join_lines:
        signs = find_signs(transcript.text, transcript.signs, join_lines=True)
    return Document(
        parsed.stem,
        transcript.text,
        decisions=tuple(_apart(transcript.spans)),
        signs=signs,
        source=Source(parsed.name, parsed.digest, (Anchor(0, length, 0),), parsed.can_take_marks),
    )


def _notes(transcript: Transcript, options: Options, sections: list[Section]) -> list[list[Note]]:
    """Each section's. A note in the space between two goes with the first."""
    shares: list[list[Note]] = [[] for _ in sections]
    notes = [note for kind in {GLOSSES, *options.notes} for note in transcript.notes.get(kind, ())]
    for note in sorted(notes, key=lambda note: note[:3]) if sections else ():
        index = max(bisect_right(sections, note.start, key=itemgetter(0)) - 1, 0)
        first, last = sections[index][:2]
        start, end = (min(max(edge, first), last) - first for edge in (note.start, note.end))
        shares[index].append(note._replace(start=start, end=end))
    return shares


def _apart(spans: Sequence[Span]) -> Iterator[Span]:
    reached = 0
    for span in spans:
        if span.end > reached:
            yield span.clipped(reached, span.end)
            reached = span.end


def _sections(parsed: ParsedFile, options: Options) -> Iterator[Section]:
    transcript, stem = parsed.transcript, unicodedata.normalize("NFC", parsed.stem)
    stated = list(_stated_sections(transcript))
    found = stated or splitting.sections(transcript, parsed.signs, options.split)
    repeats: Counter[str] = Counter()
    numbered = any(section.id for section in found)
    for place, section in enumerate(found, 1):
        if len(found) == 1 and not (stated and section.id):
            name, section = stem, section._replace(title=section.title or transcript.title or stem)
        elif stated and section.id:
            name = section.id
        else:
            name = f"{stem}-{section.id or ('part-' * numbered + str(place))}"
        repeats[name] += 1
        yield section._replace(id=name if repeats[name] == 1 else f"{name}~{repeats[name]}")


def _stated_sections(transcript: Transcript) -> Iterator[Section]:
    """With whatever someone has typed between them."""
    reached, length = 0, len(transcript.text)
    for section in [*transcript.sections, Section(length, -1)] if transcript.sections else ():
        start, end = trimmed(transcript.text, reached, max(section.start, reached))
        if start < end:
            yield Section(start, end)
        if section.end >= reached:
            yield section._replace(start=max(section.start, reached))
            reached = section.end


def _with_own_marks(
    part: Document, reviewed: bool | None, transcript: Transcript, offset: int
) -> Document:
    """What a model suggested stays a suggestion, and base text is decided only if all was read."""
    decided = [span for span in part.decisions if span.by is not By.MODEL]
    suggested = [span for span in part.decisions if span.by is By.MODEL]
    is_read = bool(decided) if reviewed is None else reviewed
    part, length = part.unlabelled(), len(part.text)
    if suggested:
        whole = [Span(0, length, Voice.BASE, By.MODEL)]
        part = replace(part, suggestions=lay_over(whole, part.decide(suggested).decisions))
    elif is_read and all(span.by.has_read_it for span in decided):
        part = part.labelled([])
    starts = overlapping(transcript.sentences, offset, offset + length)
    if starts:
        cuts = Cuts(suggested=tuple(start for start, _ in starts)).within(offset, offset + length)
        part = replace(part, sentences=cuts)
    return part.decide(decided)


def _left_out(transcript: Transcript, options: Options) -> Iterator[str]:
    counts = +transcript.left_out
    unread = {k: len(v) for k, v in transcript.notes.items() if k not in (GLOSSES, *options.notes)}
    if counts := counts + Counter(unread):
        yield "left out: " + ", ".join(f"{what} ({number:,})" for what, number in counts.items())
