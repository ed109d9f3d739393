"""The stems of nouns, pronouns and words of quality."""

import re
from collections.abc import Iterator

from scd_core.morphology.features import features
from scd_core.morphology.lexemes import Lexeme, Slot, Stem
from scd_core.morphology.sandhi import before_vowel, hardened
from scd_core.morphology.sounds import VOWELS, is_light

_DOUBLES_ITS_STOP = re.compile(f".*[{VOWELS}][ṭṟ]u")
_ONE_LONG_SYLLABLE = re.compile(f"[^{VOWELS}]?[āīūēō]")
_NOMINATIVE, _OBLIQUE = features("case=nominative"), features("case=oblique")
_DATIVE, _PLURAL = features("case=dative"), features("number=plural")


def noun_stems(lexeme: Lexeme) -> Iterator[Stem]:
    lemma = lexeme.lemma
    yield from declined(lemma)
    for plural in _before_plural(lemma):
        yield Stem(plural, Slot.PLURAL, _PLURAL)
    yield Stem(before_vowel(_oblique(lemma)), Slot.APPELLATIVE, features("style=classical"), 3)
    if _ends_in_am(lemma):
        yield Stem(lemma[:-1], Slot.NONE, features("case=compounding"), 3)
    if lemma.endswith(("ai", "r", "ḻ", "l", "ḷ", "ṉ", "ṇ")):
        hard = hardened(lemma)
        neuter = features("form=appellative gender=neuter number=singular style=classical")
        yield Stem(lemma + "ttu" if hard == lemma else hard + hard[-1] + "u", Slot.NONE, neuter, 5)
    if lemma.endswith("aṉ") and not is_light(lemma):
        yield Stem(lemma[:-1], Slot.NONE, features("case=vocative class=human"), 3)
        yield Stem(lemma[:-2] + "ā", Slot.NONE, features("case=vocative class=human"), 4)


def declined(noun: str) -> Iterator[Stem]:
    """The stems of the cases, for a noun or for a suffix that makes one."""
    oblique = _oblique(noun)
    yield Stem(noun, Slot.NONE, _NOMINATIVE)
    yield Stem(before_vowel(oblique), Slot.CASE, ())
    if oblique != noun:
        yield Stem(oblique, Slot.NONE, _OBLIQUE, 2)
        yield Stem(before_vowel(noun), Slot.SOCIATIVE, (), 1)
    if noun[-1] in "iīyrḻ":
        yield Stem(noun + "kku", Slot.NONE, _DATIVE, 2)
        yield Stem(noun + "kkāka", Slot.NONE, features("case=benefactive"), 4)
    elif noun[-1] in "lṉḷṇ":
        yield Stem(hardened(noun) + "ku", Slot.NONE, _DATIVE, 3)


def pronoun_stems(lexeme: Lexeme) -> Iterator[Stem]:
    parts = dict(lexeme.irregular)
    if "oblique" not in parts:
        yield from declined(lexeme.lemma)
    else:
        yield Stem(lexeme.lemma, Slot.NONE, _NOMINATIVE)
    for oblique in parts.get("oblique", "").split():
        yield Stem(oblique, Slot.NONE, _OBLIQUE, 0.5)
        yield Stem(before_vowel(oblique), Slot.CASE, features("class=human|thing"))
        if is_light(oblique):
            yield Stem(oblique + "akku", Slot.NONE, _DATIVE, 1)
            yield Stem(oblique + "akkāka", Slot.NONE, features("case=benefactive"), 4)
            yield Stem(oblique + "atu", Slot.NONE, features("case=genitive"), 2)
        if oblique[-1] in "ṉḷ":
            yield Stem(hardened(oblique) + "ku", Slot.NONE, _DATIVE, 2)
    for short in parts.get("short", "").split():
        yield Stem(short, Slot.CASE, ())
    if lexeme.lemma.endswith("r"):
        yield Stem(lexeme.lemma, Slot.PLURAL, _PLURAL)


def quality_stems(lexeme: Lexeme) -> Iterator[Stem]:
    """Words such as nal and iṉi, which take personal endings without a tense (kuṟippu viṉai)."""
    lemma, parts = lexeme.lemma, dict(lexeme.irregular)
    for form in [lemma, *parts.get("attributive", "").split()]:
        yield Stem(form, Slot.NONE, features("form=attributive"))
    for stem in parts.get("stem", before_vowel(lemma)).split():
        yield Stem(stem, Slot.APPELLATIVE, ())
    for neuter in parts.get("neuter", "").split():
        yield Stem(neuter, Slot.NONE, features("form=appellative gender=neuter number=singular"))
    for stem in parts.get("negative", "").split():
        yield Stem(stem, Slot.NEGATIVE, (), 0.5)
    for form in parts.get("predicate", "").split():
        yield Stem(form, Slot.NONE, features("form=finite"))


def _ends_in_am(noun: str) -> bool:
    return noun.endswith("am") and not is_light(noun)


def _oblique(noun: str) -> str:
    if _ends_in_am(noun):
        return noun[:-1] + "ttu"
    if _DOUBLES_ITS_STOP.fullmatch(noun) and not is_light(noun):
        return noun[:-1] + noun[-2:]
    return noun


def _before_plural(noun: str) -> list[str]:
    if noun.endswith("m"):
        return [noun[:-1] + "ṅ"] if noun.endswith("am") else [noun, noun[:-1] + "ṅ"]
    if (
        noun[-1] in "āū"
        or _ONE_LONG_SYLLABLE.fullmatch(noun)
        or (is_light(noun) and noun[-1] == "u")
    ):
        return [noun + "k"]
    if noun[-1] == "ḷ" or (noun[-1] == "l" and is_light(noun)):
        return [hardened(noun), noun]
    return [noun, noun + "k"] if noun.endswith(("ttu", "ppu")) else [noun]
