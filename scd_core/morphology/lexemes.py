"""The types that the paradigms are written in."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from scd_core.morphology.features import Features


class Pattern(StrEnum):
    """How a word inflects. The value is its name in a word list."""

    NOUN = "noun"
    PERSON = "person"
    PRONOUN = "pronoun"
    QUALITY = "quality"
    VERB_T = "verb-t"
    VERB_NT = "verb-nt"
    VERB_IN = "verb-in"
    VERB_DOUBLING = "verb-doubling"
    VERB_MIDDLE = "verb-middle"
    VERB_TT = "verb-tt"
    VERB_STRONG_NT = "verb-strong-nt"
    ADJECTIVE = "adjective"
    ADVERB = "adverb"
    POSTPOSITION = "postposition"
    PARTICLE = "particle"
    CLITIC = "clitic"
    UNKNOWN = "unknown"

    @cached_property
    def word_class(self) -> str:
        return {"person": "noun", "quality": "adjective"}.get(self, self.partition("-")[0])


LISTED_PATTERNS = {
    Pattern.NOUN: "மரம்",
    Pattern.PERSON: "தோழி",
    Pattern.VERB_T: "செய், செய்த",
    Pattern.VERB_NT: "அறி, அறிந்த",
    Pattern.VERB_IN: "ஓடு, ஓடிய",
    Pattern.VERB_DOUBLING: "படு, பட்ட",
    Pattern.VERB_MIDDLE: "கேள், கேட்ட",
    Pattern.VERB_TT: "படி, படித்த",
    Pattern.VERB_STRONG_NT: "நட, நடந்த",
    Pattern.QUALITY: "நல், நல்லன்",
    Pattern.PRONOUN: "அவள்",
    Pattern.ADJECTIVE: "இந்த",
    Pattern.ADVERB: "இனி",
    Pattern.POSTPOSITION: "மேல்",
    Pattern.PARTICLE: "மற்று",
    Pattern.CLITIC: "கொல்",
}
"""The patterns that an editor may give a word, each with an example."""


class Slot(StrEnum):
    """Which endings may follow a stem."""

    NONE = "none"
    CASE = "case"
    SOCIATIVE = "sociative"
    PLURAL = "plural"
    APPELLATIVE = "appellative"
    FINITE = "finite"
    PARTICIPLE = "participle"
    INFINITIVE = "infinitive"
    NEGATIVE = "negative"
    OPTATIVE = "optative"
    IMPERATIVE = "imperative"
    ROOT = "root"
    OPEN_ROOT = "open-root"
    VERBAL_NOUN = "verbal-noun"


class Lexeme(NamedTuple):
    lemma: str
    pattern: Pattern
    irregular: tuple[tuple[str, str], ...] = ()
    """Principal parts that the pattern would get wrong, by name: `past` is `vant` for vā."""
    features: Features = ()


class Stem(NamedTuple):
    """A lexeme's shape before the endings of one slot, sandhi included."""

    form: str
    slot: Slot
    features: Features
    cost: float = 0
    """How unusual it is, as a negative logarithm."""


class Ending(NamedTuple):
    morphs: tuple[str, ...]
    features: Features
    cost: float

    @property
    def form(self) -> str:
        return "".join(self.morphs)
