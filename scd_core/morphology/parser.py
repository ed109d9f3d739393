"""The analyses of one written word, with whatever sandhi and clitics it still carries."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from operator import attrgetter

from scd_core.morphology.analyses import Analysis, Basis
from scd_core.morphology.lexemes import Lexeme, Pattern, Slot
from scd_core.morphology.paradigms import stems
from scd_core.morphology.sandhi import may_end_a_word, restored
from scd_core.morphology.transducer import Guess, Path, Transducer

# The auxiliary verbs that are written on to each form of a verb.
_AUXILIARIES = {
    "absolutive": set("iru viṭu koḷ uḷ vā pō vai pār koṭu tā iṭu cel aruḷu".split()),
    "infinitive": set("paṭu vēṇṭu muṭi māṭṭu kūṭu il pō vai uḷ iru peṟu taku cey".split()),
}
_AFTER_ANY_WORD = {"āku", "eṉ", "il", "al"}
_AUXILIARY_DISCOUNT, _SANDHI_SEEN, _SANDHI_UNSEEN = 4.0, 1.0, 6.0
_OLD_ENDING, _OLD_GUESS, _GUESSED_VERB = 3.0, 6.0, 2.0
_CLASSICAL = ("style", "classical")
_MOST_GUESSES, _LONGEST = 4, 60
_SURE = 15.0


class Parser:
    def __init__(
        self, transducer: Transducer, listed: Collection[Lexeme] = (), guessing: bool = True
    ) -> None:
        """`listed` is the editor's own part of the transducer's lexicon."""
        self._transducer, self._listed, self._guessing = transducer, listed, guessing
        self._leaning = {lexeme for lexeme in transducer.lexicon if _may_lean(lexeme)}
        starts = {
            stem.form + "$" if stem.slot is Slot.NONE else stem.form[:5]
            for lexeme in self._leaning
            for stem in stems(lexeme)
        }
        self._leaning_starts = re.compile(f"(?=(?:{'|'.join(sorted(starts))}))")
        self._found = lru_cache(maxsize=1 << 17)(self._find)

    def parse(self, word: str) -> list[Analysis]:
        """The likeliest first. The word is in the grammar's spelling."""
        if len(word) > _LONGEST:
            return []
        found = self._as_written(word, False)
        if self._guessing and (not found or found[0].cost > _SURE):
            found = self._as_written(word, True)
        return sorted(found, key=lambda analysis: analysis.basis is not Basis.WORD_LIST)

    def _as_written(self, word: str, guessing: bool) -> list[Analysis]:
        """The word may still show the sandhi that joined it to the next."""
        found = self._found(word, guessing)
        if found and may_end_a_word(word) and not found[0].basis.is_guess:
            return found
        doubt = _SANDHI_UNSEEN if may_end_a_word(word) else _SANDHI_SEEN
        undone = (
            _costlier(self._found(source, guessing), cost + doubt)
            for source, cost in restored(word)
        )
        return _ranked(chain(found, *undone))

    def _find(self, word: str, guessing: bool) -> list[Analysis]:
        return _ranked([*self._whole(word, guessing), *self._with_a_tail(word, guessing)])

    def _whole(self, word: str, guessing: bool) -> Iterator[Analysis]:
        for path in self._transducer.analyse(word):
            basis = Basis.WORD_LIST if path.lexeme in self._listed else Basis.LEXICON
            yield _analysis(path, basis, _known_cost(path))
        if guessing:
            ranked = sorted(
                self._transducer.guess(word), key=lambda guess: _guessed_cost(guess.path)
            )
            for path in islice(filter(_generates, map(Guess.whole, ranked)), _MOST_GUESSES):
                yield _analysis(path, Basis.GUESS, _guessed_cost(path))

    def _with_a_tail(self, word: str, guessing: bool) -> Iterator[Analysis]:
        for match in self._leaning_starts.finditer(word, 2):
            host, tail = word[: match.start()], word[match.start() :]
            paths = [
                path for path in self._transducer.analyse(tail) if path.lexeme in self._leaning
            ]
            if not paths or (host[-1] == "a" and tail[0] in "iu"):
                continue
            unchanged = [(host, 0.0)] if may_end_a_word(host) else []
            for source, sandhi in [*unchanged, *restored(host, tail[0])]:
                for analysis in self._found(source, guessing):
                    if costs := [cost for path in paths if (cost := _leaning_cost(path, analysis))]:
                        cost = analysis.cost + sandhi + min(costs)
                        yield analysis._replace(cost=cost, attached=(*analysis.attached, tail))


def _may_lean(lexeme: Lexeme) -> bool:
    if lexeme.pattern in (Pattern.CLITIC, Pattern.POSTPOSITION):
        return True
    auxiliaries = _AFTER_ANY_WORD.union(*_AUXILIARIES.values())
    return lexeme.lemma in auxiliaries and lexeme.pattern.word_class in ("verb", "adjective")


def _leaning_cost(tail: Path, host: Analysis) -> float | None:
    """What it costs to write this tail on to this host, or None if that is not done."""
    form, lemma = dict(host.features).get("form", ""), tail.lexeme.lemma
    if host.lexeme.pattern is Pattern.CLITIC:
        return None
    if tail.lexeme.pattern is Pattern.CLITIC:
        return None if form in ("root", "attributive") else tail.cost
    if tail.lexeme.pattern is Pattern.POSTPOSITION:
        return None if form in ("root", "attributive", "finite") else tail.cost
    if lemma in _AUXILIARIES.get(form, ()):
        return tail.cost - _AUXILIARY_DISCOUNT
    return tail.cost if lemma in _AFTER_ANY_WORD and form not in ("root", "attributive") else None


def _known_cost(path: Path) -> float:
    """Old endings are short and many, so they fit many a word by chance."""
    return path.cost + _OLD_ENDING * (_CLASSICAL in path.features)


def _guessed_cost(path: Path) -> float:
    is_verb = path.lexeme.pattern.word_class == "verb"
    return path.cost + _OLD_GUESS * (_CLASSICAL in path.features) + _GUESSED_VERB * is_verb


def _analysis(path: Path, basis: Basis, cost: float) -> Analysis:
    return Analysis(path.lexeme, path.features, (path.stem, *path.ending.morphs), basis, cost)


def _costlier(analyses: Iterable[Analysis], cost: float) -> list[Analysis]:
    return [analysis._replace(cost=analysis.cost + cost) for analysis in analyses]


def _generates(path: Path) -> bool:
    """A guessed lemma may be too short for its pattern to treat it as the guesser did."""
    return len(path.lexeme.lemma) > 4 or any(stem.form == path.stem for stem in stems(path.lexeme))


def _ranked(analyses: Iterable[Analysis]) -> list[Analysis]:
    """Without repeats, and without guesses that are worse than what the lexicon offers."""
    distinct: dict[object, Analysis] = {}
    room_for_guesses = _MOST_GUESSES
    for analysis in sorted(analyses, key=attrgetter("cost")):
        key, guessed = (analysis.lexeme[:2], analysis.features), analysis.basis is Basis.GUESS
        if key not in distinct and (room_for_guesses or not guessed):
            distinct[key] = analysis
            room_for_guesses = room_for_guesses - 1 if guessed else 0
    return list(distinct.values())
