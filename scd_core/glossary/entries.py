"""Every lemma of the base text, with its forms, its places and what the commentator says of it."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scd_core.formats.glosses import gloss_text, glosses, passage
from scd_core.morphology import Analyser, Analysis, Word
from scd_core.morphology.sounds import (
    alphabetical,
    bare_sounds,
    has_tamil_letters,
    is_tamil,
    lacks_pulli,
    loosely,
    written,
)
from scd_core.progress import Progress, quiet
from scd_core.text.document import Document
from scd_core.text.signs import References

_CONTEXT_WORDS = 4


class Explanation(NamedTuple):
    phrase: str
    """The words that are glossed together."""
    gloss: str
    is_reviewed: bool


class Occurrence(NamedTuple):
    document: Document
    words: Sequence[Word]
    """All those of the document's base text."""
    number: int
    analysis: Analysis
    explanations: tuple[Explanation, ...]
    reference: str
    """The document, and the folio and line where the text numbers them."""

    @property
    def word(self) -> Word:
        return self.words[self.number]

    def context(self) -> tuple[str, str]:
        """The base words before and after it."""
        before = self.words[max(self.number - _CONTEXT_WORDS, 0) : self.number]
        after = self.words[self.number + 1 : self.number + 1 + _CONTEXT_WORDS]
        return " ".join(word.form for word in before), " ".join(word.form for word in after)


@dataclass(frozen=True)
class Entry:
    lemma: str
    word_class: str
    occurrences: list[Occurrence]

    @cached_property
    def is_guess(self) -> bool:
        return all(each.analysis.basis.is_guess for each in self.occurrences)

    @cached_property
    def forms(self) -> dict[str, list[Occurrence]]:
        """In alphabetical order."""
        forms = defaultdict(list)
        for each in self.occurrences:
            forms[each.word.form].append(each)
        return {form: forms[form] for form in sorted(forms, key=alphabetical)}

    @cached_property
    def glosses(self) -> dict[Explanation, list[Occurrence]]:
        """Those of the shortest phrases first, as they say the most about this word."""
        found = defaultdict(list)
        for each in self.occurrences:
            for explanation in each.explanations:
                found[explanation].append(each)
        return {key: found[key] for key in sorted(found, key=lambda key: key.phrase.count(" "))}


def references(occurrences: Iterable[Occurrence]) -> str:
    counts = Counter(each.reference for each in occurrences)
    return "; ".join(f"{name} (×{count})" if count > 1 else name for name, count in counts.items())


def compile_glossary(
    documents: Sequence[Document], analyser: Analyser, progress: Progress = quiet
) -> list[Entry]:
    found = analyser.words_of_each(documents, base_only=True, progress=progress)
    return entries_of(
        occurrence
        for document, words in zip(documents, found, strict=True)
        for occurrence in occurrences_in(document, words, analyser)
    )


def entries_of(occurrences: Iterable[Occurrence]) -> list[Entry]:
    """In Tamil alphabetical order, and in the script that most of the text has."""
    groups: dict[tuple[str, str], list[Occurrence]] = defaultdict(list)
    scripts: Counter[bool] = Counter()
    for each in occurrences:
        groups[each.analysis.lexeme.lemma, each.analysis.word_class].append(each)
        scripts[each.analysis.tamil_script] += each.word.is_tamil
    tamil_script = scripts[True] > scripts[False]
    entries = [
        Entry(written(lemma, tamil_script and group[0].word.is_tamil), word_class, group)
        for (lemma, word_class), group in groups.items()
    ]
    return sorted(entries, key=_order)


def occurrences_in(document: Document, words: list[Word], analyser: Analyser) -> list[Occurrence]:
    if lacks_pulli(document.text):
        return []
    middles = [(word.start + word.end - 1) / 2 for word in words]
    explained: list[tuple[Explanation, ...]] = [()] * len(words)
    for start, end, explanation in _explanations(document):
        for number in range(bisect_left(middles, start), bisect_right(middles, end - 0.5)):
            explained[number] += (explanation,)
    name, place = document.title or document.id, References(document).at
    return [
        Occurrence(
            document,
            words,
            number,
            analyser.analyses(word)[0],
            explained[number],
            f"{name} {place(word.start)}".strip(),
        )
        for number, word in enumerate(words)
        if not word.form.isdigit()
    ]


def caveats(documents: Sequence[Document]) -> list[str]:
    """What a reader of the glossary must know about the texts behind it."""
    bare = sum(not (each.decisions or each.suggestions or each.notes) for each in documents)
    unread = sum(lacks_pulli(each.text) for each in documents)
    said = {
        f"Nothing is marked in {bare:,} of the documents; all their words count as base.": bare,
        f"Left out: {unread:,} of the documents, written without puḷḷi.": unread,
    }
    return [sentence for sentence, applies in said.items() if applies]


def search(entries: Sequence[Entry], query: str, analyser: Analyser) -> list[Entry]:
    """In either script, with or without diacritics.

    First come the lemma of the word, then lemmas that begin so, then any form that holds it.
    """
    wanted = loosely(query.strip())
    if not wanted:
        return list(entries)
    found = (
        analyser.analyses(query.strip())
        if is_tamil(query) and has_tamil_letters(bare_sounds(query))
        else []
    )
    lemmas = {each.lemma for each in found if not each.basis.is_guess}
    exact = {alphabetical(word) for word in (query.strip(), *lemmas)}

    def rank(entry: Entry) -> int:
        if alphabetical(entry.lemma) in exact:
            return 0
        if loosely(entry.lemma).startswith(wanted):
            return 1
        return 2 if any(wanted in loosely(form) for form in (entry.lemma, *entry.forms)) else 3

    ranked = sorted(
        ((rank(entry), entry) for entry in entries), key=lambda pair: (pair[0], pair[1].is_guess)
    )
    return [entry for place, entry in ranked if place < 3]


def _order(entry: Entry) -> tuple[bool, str, str]:
    if entry.occurrences[0].word.is_tamil:
        return False, alphabetical(entry.lemma), entry.word_class
    return True, loosely(entry.lemma), entry.lemma


def _explanations(document: Document) -> Iterator[tuple[int, int, Explanation]]:
    said = [
        (*gloss.lemma, gloss_text(document, gloss), gloss.span.by) for gloss in glosses(document)
    ]
    said += [(note.start, note.end, note.text, note.by) for note in document.notes]
    for start, end, text, by in said:
        if start < end and text:
            yield (
                start,
                end,
                Explanation(_shortened(passage(document, start, end)), text, by.has_read_it),
            )


def _shortened(phrase: str) -> str:
    """As an apparatus cites a long lemma."""
    words = phrase.split()
    return phrase if len(words) <= 12 else " ".join([*words[:3], "…", *words[-3:]])
