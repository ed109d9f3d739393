"""A project's words: its analyser, the editor's corrections to it, and what is compiled with it."""

import threading
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from scd_core.errors import UraiError
from scd_core.glossary import Entry, Occurrence, collate
from scd_core.glossary.entries import entries_of, occurrences_in
from scd_core.glossary.variants import Collation
from scd_core.morphology import Analyser, read_word_list
from scd_core.morphology.lexemes import Pattern
from scd_core.morphology.lexicon import listed_word
from scd_core.morphology.sounds import is_tamil
from scd_core.morphology.words import with_split
from scd_core.progress import Progress, portion, quiet
from scd_core.project.store import Project
from scd_core.text.document import Document
from scd_core.text.layers import WordSplit

_WORD_LIST = "word list"


class _Memory:
    """An analyser, with what it was made from and what it has found."""

    def __init__(self, basis: object, analyser: Analyser) -> None:
        self.basis, self.analyser = basis, analyser
        self.found: dict[str, tuple[Document, list[Occurrence]]] = {}


_memories: WeakKeyDictionary[Project, _Memory] = WeakKeyDictionary()
_making = threading.Lock()


def word_list(project: Project) -> str:
    return str(project.settings.get(_WORD_LIST, ""))


def set_word_list(project: Project, text: str) -> None:
    """A list with a faulty line is refused whole."""
    read_word_list(text)
    project.settings.set(_WORD_LIST, text)


def analyser(project: Project, progress: Progress = quiet) -> Analyser:
    """It knows the word list and every correction so far."""
    return _memory(project, project.documents(), progress).analyser


def glossary(project: Project, progress: Progress = quiet) -> list[Entry]:
    """After a change of voices, only the changed documents are read again."""
    documents = project.documents()
    memory = _memory(project, documents, portion(progress, 0, 0.2))
    stale = [each for each in documents if memory.found.get(each.id, [None])[0] != each]
    found = memory.analyser.words_of_each(stale, base_only=True, progress=portion(progress, 0.2, 1))
    for document, words in zip(stale, found, strict=True):
        memory.found[document.id] = document, occurrences_in(document, words, memory.analyser)
    return entries_of(each for document in documents for each in memory.found[document.id][1])


def variants(project: Project, progress: Progress = quiet) -> Collation:
    return collate(
        project.documents(), analyser(project, portion(progress, 0, 0.2)), portion(progress, 0.2, 1)
    )


def label_for(word: str, lemma: str, pattern: str) -> str:
    """The analysis of a word as a form of the editor's lemma, with features if the grammar can."""
    if not is_tamil(word) and len(lemma.split()) == 1:
        return f"{lemma.strip()} {Pattern.UNKNOWN}"
    lexeme = listed_word(lemma.strip(), pattern)
    analyses = Analyser(word_list=[lexeme]).analyses(word)
    labels = (each.label for each in analyses if each.lexeme[:2] == lexeme[:2])
    return next(labels, f"{lexeme.lemma} {lexeme.pattern}")


def decide(project: Project, seen: Document, split: WordSplit, label: str) -> None:
    """Store a split, in one undoable step. `seen` is the document in which it was made."""

    def changed(document: Document) -> Document:
        if document.text != seen.text or document.word_splits != seen.word_splits:
            raise UraiError("These words have been changed elsewhere; look at them and try again.")
        return with_split(document, split)

    project.edit(seen.id, label, changed)


def _memory(project: Project, documents: Sequence[Document], progress: Progress) -> _Memory:
    listed = word_list(project)
    basis = listed, [(document.text, document.word_splits) for document in documents]
    with _making:
        if project not in _memories or _memories[project].basis != basis:
            made = Analyser(documents, read_word_list(listed), progress=progress)
            _memories[project] = _Memory(basis, made)
        return _memories[project]
