"""The grammar's own spelling, lower-case ISO 15919, and the way from and to the editor's."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from scd_core.text.keys import sound_key
from scd_core.text.scripts import composed, to_iso, to_tamil

VOWELS = "aāiīuūeēoō"
SHORT_VOWELS = "aiueo"
CONSONANTS = "kṅcñṭṇtnpmyrlvḻḷṟṉ"
GRANTHA = "jśṣsh"
ALPHABET = VOWELS + "ḵ" + CONSONANTS + GRANTHA

_TAMIL_SCRIPT = re.compile("[\u0b80-\u0bff]")
_INDIAN_SCRIPT = re.compile("[\u0900-\u097f\u0b80-\u0d7f\U00011300-\U0001137f]")
_OTHER_SCRIPT = re.compile("[^\x00-\u036f\u0b80-\u0bff\u1e00-\u1eff\u200c\u200d]")
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))
_TAMIL_WORD = re.compile(f"[{ALPHABET}]+")
_ONLY_TAMIL_HAS = re.compile("[ṉṟḻ]")
_LIGHT = re.compile(f"[^{VOWELS}]?[{SHORT_VOWELS}][^{VOWELS}]u?")
_DRAWN_OUT = re.compile("āa+|īi+|ūu+|ēe+|ōo+|ii+")
_LETTER = re.compile("ai|au|.", re.DOTALL)
_ORDER = {
    letter: chr(rank)
    for rank, letter in enumerate(
        [*"aāiīuūeē", "ai", "o", "ō", "au", "ḵ", *CONSONANTS, *GRANTHA], 1
    )
}
_MARKS = re.compile("[\u0300-\u036f]")
_PIECES, _PIECE = 10, 200


@lru_cache(maxsize=1 << 17)
def sounds_of(form: str) -> str:
    """A written word as the grammar spells it. Other Indian scripts voice stops; Tamil does not."""
    if _OTHER_SCRIPT.search(form):
        return sound_key(form)
    return to_iso(form.lower(), hiatus="").translate(_JOINERS)


@lru_cache(maxsize=1 << 17)
def written(sounds: str, tamil_script: bool) -> str:
    return to_tamil(sounds) if tamil_script else sounds


def in_indian_script(text: str) -> bool:
    """Whether answers about this text belong in Tamil script rather than in ISO 15919."""
    return bool(_INDIAN_SCRIPT.search(text))


def bare_sounds(word: str) -> str:
    """Less the brackets and hyphens that an editor may write in a word."""
    sounds = sounds_of(word)
    return sounds if sounds.isalnum() else "".join(filter(str.isalnum, sounds))


def has_tamil_letters(sounds: str) -> bool:
    return bool(_TAMIL_WORD.fullmatch(sounds))


def lacks_pulli(text: str) -> bool:
    """Palm leaves do not mark a consonant without a vowel, so their words cannot be told."""
    return "்" not in text and len(_TAMIL_SCRIPT.findall(_sample(text))) >= 40


def is_tamil(text: str) -> bool:
    """Whether the grammar can read most of this text: Tamil in any script, with its puḷḷi."""
    sample = _sample(text)
    if len(_TAMIL_SCRIPT.findall(sample)) > len(sample) / 3:
        return not lacks_pulli(text)
    letters = "".join(filter(str.isalpha, to_iso(sample.lower())))
    if len(_ONLY_TAMIL_HAS.findall(letters)) > len(letters) / 100:
        return True
    return all(letter in ALPHABET and letter not in GRANTHA for letter in letters)


def readable(forms: Sequence[str], text: str) -> list[bool]:
    """Which of a text's written words are Tamil. Many an English word could pass for one."""
    if lacks_pulli(text):
        return [False] * len(forms)
    in_script = [bool(_TAMIL_SCRIPT.match(form)) for form in forms]
    rest = " ".join(form for form, sure in zip(forms, in_script, strict=True) if not sure)
    rest_is_tamil = is_tamil(rest) and not (any(in_script) and rest.isascii())
    return [
        (sure or rest_is_tamil) and has_tamil_letters(sounds_of(form))
        for form, sure in zip(forms, in_script, strict=True)
    ]


def _sample(text: str) -> str:
    """Some pieces from all over it."""
    step = max(len(text) // _PIECES, _PIECE)
    return "".join(text[at : at + _PIECE] for at in range(0, len(text), step))


def is_light(sounds: str) -> bool:
    """One short vowel and a consonant, as in kal and pacu: such words join in their own way."""
    return bool(_LIGHT.fullmatch(sounds))


def without_lengthening(sounds: str) -> str:
    """Less the vowels that metre adds (aḷapeṭai): toḻāar is toḻār."""
    return _DRAWN_OUT.sub(lambda vowels: vowels[0][0], sounds)


@lru_cache(maxsize=1 << 17)
def loosely(form: str) -> str:
    """A key that a search typed in either script, and without diacritics, still finds."""
    return _MARKS.sub("", unicodedata.normalize("NFD", sound_key(form)))


def first_letter(form: str) -> str:
    """As a dictionary heads its sections: கொடி is under க."""
    return composed(form)[:1].upper()


@lru_cache(maxsize=1 << 17)
def alphabetical(form: str) -> str:
    """A sort key for the order of Tamil dictionaries. Other letters follow, by code point."""
    return "".join(
        _ORDER.get(letter) or "\x7f" + letter for letter in _LETTER.findall(sounds_of(form))
    )
