"""The core lexicon, which is model-written, and the editor's own word list."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from scd_core.errors import UraiError
from scd_core.morphology.features import features
from scd_core.morphology.lexemes import LISTED_PATTERNS, Lexeme, Pattern
from scd_core.morphology.sounds import VOWELS, has_tamil_letters, sounds_of

Lexicon = dict[Lexeme, float]
"""Each lexeme with how rare it is, as a negative logarithm."""

_ENTRY = re.compile(r"#.*|\[(?P<heading>.*)\]|(?P<lemma>[^\s{]+)(?:\{(?P<irregular>.*?)\})?")
_CELL = re.compile(r'[^\s,;"]+')
_COLUMN_TITLES = {"word", "words", "lemma", "headword"}


@cache
def core_lexicon() -> Lexicon:
    lexicon: Lexicon = {}
    for name in ("grammatical", "verbs", "nouns", "modern", "classical"):
        for lexeme, cost in _entries((files(__name__) / f"{name}.txt").read_text("utf-8")):
            lexicon.setdefault(lexeme, cost)
    return lexicon


def _entries(text: str) -> Iterator[tuple[Lexeme, float]]:
    for entry in _ENTRY.finditer(text):
        if entry["heading"]:
            pattern, cost, *notation = entry["heading"].split()
        elif entry["lemma"]:
            parts = (part.partition("=") for part in (entry["irregular"] or "").split())
            irregular = tuple((name, forms.replace(",", " ")) for name, _, forms in parts)
            own = features(" ".join(notation))
            yield Lexeme(entry["lemma"], Pattern(pattern), irregular, own), float(cost)


def read_word_list(text: str, name: str = "The word list") -> list[Lexeme]:
    """A word a line, in either script, with its pattern if that is not `noun`.

    A row of column titles is skipped, with all that stands above it.
    """
    rows = [_CELL.findall(line.partition("#")[0].lower()) for line in text.splitlines()]
    titles = (number for number, row in enumerate(rows[:10], 1) if _COLUMN_TITLES & set(row))
    first, lexemes = max(titles, default=0), []
    for number, row in enumerate(rows[first:], first + 1):
        try:
            cells = sorted(row[:2], key=lambda cell: cell in LISTED_PATTERNS)
            lexemes += [listed_word(*cells)] if cells else []
        except UraiError as error:
            raise UraiError(f"{name}, line {number}: {error}") from error
    return lexemes


def listed_word(word: str, pattern: str = Pattern.NOUN) -> Lexeme:
    lemma = sounds_of(word)
    if not has_tamil_letters(lemma) or not set(lemma) & set(VOWELS):
        raise UraiError(f"“{word}” is not a word in Tamil script or ISO 15919.")
    if pattern not in LISTED_PATTERNS:
        raise UraiError(f"“{pattern}” is not a pattern. Use one of {', '.join(LISTED_PATTERNS)}.")
    return Lexeme(lemma, Pattern(pattern))
