"""Words whose full stop need not end a sentence."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import regex

from scd_core.text.keys import sound_keys
from scd_core.text.scripts import to_tamil

_TAMIL_WORKS = """தொல் எழுத் நன் நன்னூ புறநா அகநா குறுந் நற் நற்றி ஐங் ஐங்குறு
    பதிற் பதிற்றுப் பரி பரிபா கலித் சிலப் மணிமே சீவக கம்ப திருவாச நாலடி பெரும்பாண் சிறுபாண் பொருந
    மலைபடு நெடுநல் யாப் தண்டி நச் சேனா இளம் பரிமே"""
_TAMIL = """திரு திருமதி செல்வி டாக் பேரா பக் சூ அதி செய்யு தொகு உரையா ரூ கி.பி கி.மு
    ஜன பிப் ஏப் ஆக செப் அக் நவ டிச இ-ள் இ-ன் எ-டு எ-கா உ-ம் எ-ன் இ-ம் வி-ம் பி-ம் பா-ம் கு-ரை"""
_LETTER_NAMES = "எஃப் எப் எச் ஹெச் எல் எம் என் க்யூ கியூ ஆர் எஸ் எஸ்ஸி டபிள்யூ எக்ஸ் ஒய் இசட்"
_LATIN = """mr mrs ms messrs dr prof rev hon st mt jr sr gen col lt maj capt sgt sen rep gov pres
    vs cf viz ca ch chap vol vols ed eds pp fol fols ff fig figs nos op cit ibid loc trans skt tam
    lit mss approx dept univ ave blvd rd inc ltd co corp bros etc al ph.d ext tel
    jan feb apr aug sep sept oct nov dec"""
_DOTTED = regex.compile(r"(?:\X{1,3}\.)+\X{1,2}")
_ONE_LETTER = regex.compile(r"\p{L}\p{M}*")


def word_keys(words: Sequence[str]) -> list[str]:
    """Sound keys, but for words in plain ASCII, where they would confuse "do" with "to"."""
    keys = sound_keys([word.replace("\0", "") for word in words])
    return [word.lower() if word.isascii() else key for word, key in zip(words, keys, strict=True)]


@lru_cache(maxsize=1 << 16)
def word_key(word: str) -> str:
    return word_keys([word])[0]


def keys_of(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word_key(word.strip().removesuffix(".")) for word in words)


LISTED = keys_of(f"{_TAMIL_WORKS} {_TAMIL} {_LETTER_NAMES} {_LATIN}".split())
CLOSING_FORMULAS = keys_of(["எ-று", "எ.று"])
"""Short for என்றவாறு, with which a commentator ends a gloss: an abbreviation and a boundary."""


@lru_cache(maxsize=1 << 16)
def is_initial(word: str) -> bool:
    """One letter, as in உ. வே. சா. or u. vē. cā., or several with stops between: தி.மு.க."""
    if "." in word:
        return bool(_DOTTED.fullmatch(word)) and not word[0].isdigit()
    # "so" and "me" are words, though each would be one letter in Tamil script.
    return bool(_ONE_LETTER.fullmatch(word if word.isascii() else to_tamil(word)))
