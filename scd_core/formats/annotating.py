"""A poem with its glosses as notes: the cleaned text, or the known poem in its own order."""

from collections.abc import Sequence
from itertools import chain

from scd_core.batches import in_batches
from scd_core.formats.cleaning import cleaned
from scd_core.formats.glosses import Gloss, gloss_text, glosses, passage
from scd_core.progress import Progress
from scd_core.text.document import Document
from scd_core.text.layers import Note
from scd_core.text.spans import Range, overlapping

_BATCH_CHARACTERS = 100_000


def notes_to_cleaned_text(document: Document) -> Document:
    notes = [_note(document, gloss, gloss.lemma) for gloss in glosses(document)]
    return _decided_like(document, cleaned(document, notes))


def notes_to_known_poems(
    documents: Sequence[Document], progress: Progress
) -> list[Document | None]:
    from scd_core.parallel import in_processes

    batches = in_batches(
        documents, lambda each: len(each.text) * bool(each.base), _BATCH_CHARACTERS
    )
    return list(
        chain.from_iterable(in_processes(_annotated_poems, batches, progress, "Matching poems"))
    )


def _annotated_poems(documents: Sequence[Document]) -> list[Document | None]:
    return list(map(_annotated_poem, documents))


def _annotated_poem(document: Document) -> Document | None:
    """None if no poem is known that fits. A gloss whose lemma is not in the poem goes last."""
    from scd_core.alignment import align

    poem = document.base
    if not poem or (alignment := align(document)).fit in ("wrong", "missing"):
        return None
    links = [(*link.text, *link.poem) for link in alignment.links]

    def in_the_poem(lemma: Range) -> Range:
        linked = overlapping(links, *lemma) if lemma[0] < lemma[1] else ()
        edges = [edge for link in linked for edge in link[2:]] or [len(poem)]
        return min(edges), max(edges)

    notes = [_note(document, gloss, in_the_poem(gloss.lemma)) for gloss in glosses(document)]
    for note in document.notes:
        start, end = in_the_poem((min(note.start, max(note.end - 1, 0)), note.end))
        notes.append(note._replace(start=start, end=end))
    notes.sort(key=lambda note: note[:2])
    return _decided_like(document, Document(document.id, poem, document.title, notes=tuple(notes)))


def lemma_of(document: Document, note: Note) -> str:
    return passage(document, note.start, note.end)


def _note(document: Document, gloss: Gloss, lemma: Range) -> Note:
    return Note(*lemma, gloss_text(document, gloss), gloss.span.by, gloss.span.probability)


def _decided_like(document: Document, poem: Document) -> Document:
    return poem.labelled([]) if document.is_reviewed else poem
