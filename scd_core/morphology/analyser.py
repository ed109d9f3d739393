"""The one pipeline: tokens, the editor's dictionary, the grammar, its guesser, then induction."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache, partial
from itertools import chain

from scd_core.batches import characters, in_batches
from scd_core.morphology.analyses import Analysis, Basis
from scd_core.morphology.features import features
from scd_core.morphology.induction import Inducer
from scd_core.morphology.lexemes import Lexeme, Pattern
from scd_core.morphology.lexicon import core_lexicon
from scd_core.morphology.parser import Parser
from scd_core.morphology.sounds import (
    bare_sounds,
    has_tamil_letters,
    in_indian_script,
    is_tamil,
    sounds_of,
    written,
)
from scd_core.morphology.splitter import Splitter
from scd_core.morphology.transducer import Transducer
from scd_core.morphology.words import (
    Word,
    base_words,
    examples,
    find_all_words,
    find_base_words,
    find_words,
)
from scd_core.parallel import in_processes, in_turn
from scd_core.progress import Progress, quiet
from scd_core.text import tokens
from scd_core.text.document import Document
from scd_core.text.scripts import composed
from scd_core.text.spans import Range

_LISTED_COST = 6.0
_BATCH_CHARACTERS = 80_000
_FINDING = "Finding the words"


class Method(StrEnum):
    """How much of the pipeline is used. The others are there to be compared with `GRAMMAR`."""

    GRAMMAR = "grammar"
    DICTIONARY = "dictionary"
    """Lemmas and corrected words as they are listed, without paradigms."""
    MORFESSOR = "morfessor"
    """Induced morphs alone."""


@lru_cache(maxsize=4)
def grammar(listed: frozenset[Lexeme], inflecting: bool) -> tuple[Transducer, Parser]:
    """The core lexicon with the editor's words, compiled."""
    core = core_lexicon()
    # A word that the core has with irregular parts keeps them.
    full = {lexeme[:2]: lexeme for lexeme in core}
    own = {full.get(lexeme[:2], lexeme): _LISTED_COST for lexeme in sorted(listed)}
    transducer = Transducer(core | own, inflecting)
    return transducer, Parser(transducer, own.keys(), guessing=inflecting)


def warm_up() -> None:
    """Compile the grammar and load the splitter, so that their first use is quick."""
    Analyser().words(Document("", "aṟam"))


class Analyser:
    def __init__(
        self,
        documents: Sequence[Document] = (),
        word_list: Iterable[Lexeme] = (),
        method: Method = Method.GRAMMAR,
        progress: Progress = quiet,
    ) -> None:
        """It learns from the splits and analyses in `documents`, and induces from their text."""
        self._documents, self._method = documents, method
        self._confirmed = _confirmed(documents)
        listed = frozenset([*word_list, *_new_lexemes(self._confirmed.values())])
        self._transducer, self._parser = grammar(listed, method is Method.GRAMMAR)
        self._splitter = Splitter(self._transducer)
        self._inducers = cache(self._induce)
        self._analyses = lru_cache(maxsize=1 << 17)(self._analyse)
        lessons = [example for document in documents for example in examples(document)]
        if lessons and method is not Method.MORFESSOR:
            self._splitter.fit(lessons, progress)

    def words(self, document: Document, around: Range | None = None) -> list[Word]:
        """With sandhi and clitics undone: all, or those of the written words in a range."""
        if self._method is Method.MORFESSOR:
            return list(self._induced_words(document))
        return find_words([(document, [around or (0, len(document.text))])], self._splitter)[0]

    def words_of_each(
        self, documents: Sequence[Document], base_only: bool = False, progress: Progress = quiet
    ) -> Iterator[list[Word]]:
        """The same for many documents, and much faster than one by one."""
        if self._method is Method.MORFESSOR:
            found = in_turn(self.words, documents, progress, _FINDING)
            return map(base_words, documents, found) if base_only else found
        find = partial(find_base_words if base_only else find_all_words, splitter=self._splitter)
        batches = in_batches(documents, characters, _BATCH_CHARACTERS)
        return chain.from_iterable(in_processes(find, batches, progress, _FINDING))

    def analyses(self, word: Word | str) -> list[Analysis]:
        """The likeliest first, and never none. The editor's choice for a place leads there."""
        if isinstance(word, str):
            word = Word(word, 0, 0, is_tamil(word))
        found = self._analyses(word.form, word.is_tamil)
        if word.chosen:
            return sorted(found, key=lambda analysis: analysis.label != word.chosen)
        return found

    def induced(self, word: Word) -> Analysis:
        """Morfessor's morphs. The lemma is the word up to the end of its longest morph."""
        morphs = self._inducers(word.is_tamil).morphs(composed(word.form).lower())
        stem = "".join(morphs[: morphs.index(max(morphs, key=len)) + 1])
        return Analysis(Lexeme(stem, Pattern.UNKNOWN), (), tuple(morphs), Basis.INDUCED)

    def look_up(self, lemma: str) -> list[Lexeme]:
        return self._transducer.look_up(sounds_of(lemma))

    def generate(self, lemma: str, wanted: str = "") -> list[str]:
        """The forms with features such as `case=dative number=plural`, in the lemma's script."""
        forms = self._transducer.generate(sounds_of(lemma), features(wanted))
        return [written(form, in_indian_script(lemma)) for form in forms]

    def _analyse(self, form: str, tamil: bool) -> list[Analysis]:
        sounds = bare_sounds(form)
        readable = tamil and has_tamil_letters(sounds) and self._method is not Method.MORFESSOR
        found = self._parser.parse(sounds) if readable else []
        if choices := self._confirmed.get(sounds):
            offered = {analysis.label: analysis for analysis in found}
            chosen = [
                offered.pop(choice.label, choice)._replace(basis=Basis.CONFIRMED)
                for choice in choices
            ]
            found = [*chosen, *offered.values()]
        if readable and in_indian_script(form):
            found = [analysis._replace(tamil_script=True) for analysis in found]
        if found:
            return found
        if form.isdigit() or (tamil and self._method is not Method.MORFESSOR):
            return [
                Analysis(
                    Lexeme(sounds, Pattern.UNKNOWN),
                    (),
                    (sounds,),
                    Basis.GUESS,
                    tamil_script=in_indian_script(form),
                )
            ]
        return [self.induced(Word(form, 0, 0, tamil))]

    def _induce(self, tamil: bool) -> Inducer:
        """One model for the Tamil documents and one for the rest, each made when first needed."""
        alike = (document for document in self._documents if is_tamil(document.text) == tamil)
        cut = (tokens.words(document.text, document.signs) for document in alike)
        return Inducer(composed(form).lower() for each in cut for form in each.forms)

    def _induced_words(self, document: Document) -> Iterator[Word]:
        cut, tamil = tokens.words(document.text, document.signs), is_tamil(document.text)
        for form, start, end in zip(cut.forms, cut.starts.tolist(), cut.ends.tolist(), strict=True):
            morphs = self._inducers(tamil).morphs(composed(form).lower())
            yield from (Word(morph, start, end, tamil) for morph in morphs)


def _confirmed(documents: Iterable[Document]) -> dict[str, list[Analysis]]:
    """For each word, the analyses that the editor has chosen, the most often chosen first."""
    counts = Counter(
        (bare_sounds(word), label)
        for document in documents
        for split in document.word_splits
        for word, label in zip(split.words, split.analyses, strict=False)
        if label
    )
    confirmed = defaultdict(list)
    for (word, label), _ in counts.most_common():
        confirmed[word].append(Analysis.of_label(label, word))
    return confirmed


def _new_lexemes(confirmed: Iterable[list[Analysis]]) -> set[Lexeme]:
    """A confirmed lemma that the lexicon lacks joins it, so that its other forms are known too."""
    chosen = {choice.lexeme for choices in confirmed for choice in choices}
    known = {lexeme[:2] for lexeme in core_lexicon()} if chosen else set()
    return {
        lexeme
        for lexeme in chosen
        if lexeme[:2] not in known
        and lexeme.pattern is not Pattern.UNKNOWN
        and has_tamil_letters(lexeme.lemma)
    }
