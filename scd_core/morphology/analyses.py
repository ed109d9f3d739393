"""What is said of a word: its lemma, morphs and features, and on what grounds."""

from enum import StrEnum
from typing import NamedTuple

from scd_core.morphology.features import Features, describe, features, notation
from scd_core.morphology.lexemes import Lexeme, Pattern
from scd_core.morphology.sounds import written


class Basis(StrEnum):
    """The grounds for an analysis, the firmest first."""

    CONFIRMED = "confirmed"
    WORD_LIST = "word list"
    LEXICON = "lexicon"
    GUESS = "guess"
    INDUCED = "induced"

    @property
    def is_guess(self) -> bool:
        return self in (Basis.GUESS, Basis.INDUCED)


class Analysis(NamedTuple):
    lexeme: Lexeme
    """In the grammar's spelling; `lemma` is in the word's own script."""
    features: Features
    sounds: tuple[str, ...]
    """The morphs in the grammar's spelling, the stem first."""
    basis: Basis
    cost: float = 0
    """How unlikely it is, as a negative logarithm."""
    attached: tuple[str, ...] = ()
    """Clitics, postpositions and auxiliary verbs that are written on to the word."""
    tamil_script: bool = False

    @property
    def lemma(self) -> str:
        return written(self.lexeme.lemma, self.tamil_script)

    @property
    def word_class(self) -> str:
        return self.lexeme.pattern.word_class

    @property
    def morphs(self) -> list[str]:
        return [written(morph, self.tamil_script) for morph in (*self.sounds, *self.attached)]

    @property
    def description(self) -> str:
        word_class = "" if self.lexeme.pattern is Pattern.UNKNOWN else self.word_class
        return ", ".join(filter(None, [word_class, describe(self.features)]))

    @property
    def label(self) -> str:
        """How a document stores the editor's choice: lemma, pattern and features."""
        return f"{self.lexeme.lemma} {self.lexeme.pattern} {notation(self.features)}".strip()

    @classmethod
    def of_label(cls, label: str, word: str) -> "Analysis":
        """A choice that the grammar need not know."""
        lemma, _, rest = label.strip().partition(" ")
        name, _, rest = rest.partition(" ")
        pattern = Pattern(name) if name in list(Pattern) else Pattern.UNKNOWN
        return cls(Lexeme(lemma, pattern), features(rest), (word,), Basis.CONFIRMED)

    def to_json(self) -> dict[str, object]:
        return {
            "lemma": self.lemma,
            "class": self.word_class,
            "features": dict(self.features),
            "morphs": self.morphs,
            "basis": self.basis.value,
        }
