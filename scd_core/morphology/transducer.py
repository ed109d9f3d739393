"""The paradigms compiled to a weighted finite-state transducer, with a guesser for unknown stems.

Its states are a tree of the stems of all lexemes, a tree of the ends of unknown stems, and one tree
of endings for each slot. An empty arc leads from the end of a stem to the tree of its slot.
"""

from collections import defaultdict
from functools import cache, cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.morphology.endings import endings
from scd_core.morphology.features import Features, unify
from scd_core.morphology.lexemes import Ending, Lexeme, Pattern, Slot, Stem
from scd_core.morphology.lexicon import Lexicon
from scd_core.morphology.paradigms import inflect, stems
from scd_core.morphology.sounds import ALPHABET, VOWELS, without_lengthening

CODES = {sound: code for code, sound in enumerate(ALPHABET, 1)}
DEAD, KNOWN, UNKNOWN = 0, 1, 2
_LETTER_COST = 2.0
NEW_WORD_COST = 7.0

# How an unknown lemma may end, and what that costs beyond its other letters.
_UNKNOWN_ENDS = {
    Pattern.NOUN: "am 1 ai 1.5 i 2.5 ku 4.5 cu 5.5 ṭu 5 tu 5.5 pu 3.5 ṟu 5.5 vu 4 u 4 ā 3 ī 6 ū 6 "
    "ē 6 ō 5 l 3 ḷ 5 ṇ 5 ḻ 5 y 5 m 5 ṉ 4 r 4 s 3 ṣ 4 j 4 k 4.5 ṭ 4.5 t 5 p 5.5 c 6 v 5.5 ṅ 6 a 5 "
    "āṭu 5 īṭu 6 ūṭu 7 ōṭu 7 āṟu 7",
    Pattern.PERSON: "aṉ 3.5 ar 2.5",
    Pattern.VERB_IN: "u 2.5",
    Pattern.VERB_TT: "i 3 ai 5 u 5 r 6",
    Pattern.VERB_NT: "i 5 ai 5 r 5 ḻ 6 y 6",
    Pattern.VERB_STRONG_NT: "a 6",
    Pattern.VERB_DOUBLING: "aṭu 5 iṭu 5 uṟu 6",
    Pattern.VERB_T: "al 8 aḷ 8 uḷ 8",
}
_SOME_STEM = "ōṅk"


class Path(NamedTuple):
    """One way through the transducer, whose morphemes unify."""

    cost: float
    lexeme: Lexeme
    stem: str
    ending: Ending
    features: Features


class Tables(NamedTuple):
    """The transducer without its outputs, as arrays for compiled code."""

    arcs: Ints
    """(states, sounds)"""
    first_jump: Ints
    """The empty arcs of a state are those from its entry here to the next state's."""
    jump_targets: Ints
    jump_costs: Floats
    final_costs: Floats


class Guess(NamedTuple):
    """A path that begins only after some letters that are new."""

    new: str
    path: Path

    def whole(self) -> Path:
        cost, lexeme, stem, ending, features = self.path
        irregular = tuple(
            (name, " ".join(self.new + form for form in forms.split()))
            for name, forms in lexeme.irregular
        )
        guessed = Lexeme(self.new + lexeme.lemma, lexeme.pattern, irregular)
        return Path(cost, guessed, self.new + stem, ending, features)


class Transducer:
    def __init__(self, lexicon: Lexicon, inflecting: bool = True) -> None:
        """Without `inflecting` it holds the lemmas alone, like a printed dictionary."""
        self.lexicon = lexicon
        self._arcs: list[dict[str, int]] = [{}, {}, {}]
        self._stems: dict[int, list[tuple[Lexeme, Stem, float]]] = defaultdict(list)
        self._final_costs: dict[int, float] = {}
        # What the trees of endings put out, by what they read.
        self._endings: dict[str, dict[Slot, list[Ending]]] = {}
        self._slots = {slot: self._add_endings(slot) for slot in Slot}
        for lexeme, cost in lexicon.items():
            for stem in stems(lexeme) if inflecting else [Stem(lexeme.lemma, Slot.NONE, ())]:
                self._stems[self._add(KNOWN, stem.form)].append((lexeme, stem, cost + stem.cost))
        self._add_guesser(inflecting)

    def analyse(self, word: str) -> list[Path]:
        """Vowels that are only drawn out for the metre are not read."""
        return self._paths(without_lengthening(word), 0, KNOWN, 0)

    def guess(self, word: str) -> list[Guess]:
        """The paths on which the stem is new, or is new only before a known last member."""
        word = without_lengthening(word)
        vowel = next((at for at, sound in enumerate(word) if sound in VOWELS), len(word))
        found = []
        for start in range(vowel + 1, len(word) + 1):
            cost = NEW_WORD_COST + _LETTER_COST * start
            paths = self._paths(word, start, UNKNOWN, cost)
            if start > 2:
                paths += filter(_may_end_a_compound, self._paths(word, start, KNOWN, cost))
            found += [Guess(word[:start], path) for path in paths]
        return found

    def generate(self, lemma: str, wanted: Features = ()) -> list[str]:
        """The forms of a lemma that have these features, the most usual first."""
        forms = [form for lexeme in self.look_up(lemma) for form in inflect(lexeme, wanted)]
        return list(dict.fromkeys(form.form for form in sorted(forms, key=lambda form: form.cost)))

    def look_up(self, lemma: str) -> list[Lexeme]:
        found = (path.lexeme for path in sorted(self.analyse(lemma)))
        return list(dict.fromkeys(lexeme for lexeme in found if lexeme.lemma == lemma))

    def _paths(self, word: str, start: int, state: int, spent: float) -> list[Path]:
        found = []
        for at in range(start, len(word) + 1):
            if state in self._stems and (by_slot := self._endings.get(word[at:])):
                for lexeme, stem, cost in self._stems[state]:
                    for ending in by_slot.get(stem.slot, ()):
                        if (unified := unify(stem.features, ending.features)) is not None:
                            total = spent + cost + ending.cost
                            found.append(Path(total, lexeme, word[start:at], ending, unified))
            if not (state := self._arcs[state].get(word[at : at + 1], DEAD)):
                break
        return found

    def _add(self, state: int, sounds: str) -> int:
        arcs = self._arcs
        for sound in without_lengthening(sounds):
            state = arcs[state].setdefault(sound, len(arcs))
            if state == len(arcs):
                arcs.append({})
        return state

    def _add_endings(self, slot: Slot) -> int:
        root = len(self._arcs)
        self._arcs.append({})
        for ending in endings(slot):
            state = self._add(root, ending.form)
            self._final_costs[state] = min(ending.cost, self._final_costs.get(state, np.inf))
            self._endings.setdefault(without_lengthening(ending.form), {}).setdefault(
                slot, []
            ).append(ending)
        return root

    def _add_guesser(self, inflecting: bool) -> None:
        for pattern, ends in _UNKNOWN_ENDS.items():
            for end, cost in zip(ends.split()[::2], ends.split()[1::2], strict=True):
                for stem in stems(Lexeme(_SOME_STEM + end, pattern))[: None if inflecting else 1]:
                    state = self._add(UNKNOWN, stem.form.removeprefix(_SOME_STEM))
                    self._stems[state].append((Lexeme(end, pattern), stem, float(cost) + stem.cost))

    @cached_property
    def tables(self) -> Tables:
        # Words without an ending finish in a state for their kind, so a model can tell them apart.
        kinds: dict[tuple[object, ...], int] = defaultdict(count(len(self._arcs)).__next__)
        jumps: dict[tuple[int, int], float] = {}
        for state, entries in sorted(self._stems.items()):
            for lexeme, stem, cost in entries:
                bare = stem.slot is Slot.NONE
                jump = (
                    state,
                    kinds[_kind(lexeme.pattern, stem.features)] if bare else self._slots[stem.slot],
                )
                jumps[jump] = min(cost, jumps.get(jump, cost))
        size = len(self._arcs) + len(kinds)
        final_costs = np.full(size, np.inf)
        final_costs[list(self._final_costs)] = list(self._final_costs.values())
        final_costs[len(self._arcs) :] = 0
        sources, targets = np.array(list(jumps)).T.copy()
        first_jump = np.searchsorted(sources, np.arange(size + 1))
        return Tables(
            self._arc_table(size), first_jump, targets, np.array(list(jumps.values())), final_costs
        )

    def _arc_table(self, size: int) -> Ints:
        arcs = np.zeros((size, len(CODES) + 1), np.int32)
        sources = np.repeat(np.arange(len(self._arcs)), list(map(len, self._arcs)))
        sounds = [CODES[sound] for leaving in self._arcs for sound in leaving]
        arcs[sources, sounds] = [target for leaving in self._arcs for target in leaving.values()]
        return arcs


@cache
def _kind(pattern: Pattern, features: Features) -> tuple[object, ...]:
    return pattern.word_class, dict(features).get("form"), dict(features).get("case")


def _may_end_a_compound(path: Path) -> bool:
    return len(path.lexeme.lemma) > 3 and path.lexeme.pattern.word_class in ("noun", "verb")
