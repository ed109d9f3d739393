"""Transliteration between Indian scripts and ISO 15919."""

import re
import unicodedata

# These scripts share one layout in Unicode, so a letter is known by its offset in the block.
_TAMIL, _GRANTHA = 0x0B80, 0x11300
_DEVANAGARI, _TELUGU, _KANNADA, _MALAYALAM = 0x0900, 0x0C00, 0x0C80, 0x0D00
_VOWELS = dict(enumerate("a ā i ī u ū r̥ l̥ ê e ē ai ô o ō au".split(), 0x05))
_CONSONANTS = dict(
    enumerate(
        "k kh g gh ṅ c ch j jh ñ ṭ ṭh ḍ ḍh ṇ t th d dh n ṉ p ph b bh m "
        "y r ṟ l ḷ ḻ v ś ṣ s h".split(),
        0x15,
    )
)
_VOWEL_SIGNS = dict(enumerate("ā i ī u ū r̥ r̥̄ ê e ē ai ô o ō au".split(), 0x3E))
_OTHER_SIGNS = {0x01: "m̐", 0x02: "ṁ", 0x03: "ḥ", 0x3D: "’"}
_VIRAMA = 0x4D

# Noncharacters, which no text holds: a consonant's own vowel, what cancels it, a vowel letter.
_INHERENT, _CANCEL, _INITIAL = "\ufdd0", "\ufdd1", "\ufdd2"


def _in_block(block: int, sounds: dict[int, str]) -> dict[str, str]:
    named = {chr(block + offset): sound for offset, sound in sounds.items()}
    return {letter: sound for letter, sound in named.items() if unicodedata.name(letter, "")}


def _iso_table() -> dict[int, str]:
    sounds = {
        **{offset: _INITIAL + vowel for offset, vowel in _VOWELS.items()},
        **{offset: consonant + _INHERENT for offset, consonant in _CONSONANTS.items()},
        **{offset: _CANCEL + vowel for offset, vowel in _VOWEL_SIGNS.items()},
        **_OTHER_SIGNS,
        _VIRAMA: _CANCEL,
    }
    table: dict[str, str] = {}
    for block in (_TAMIL, _GRANTHA, _DEVANAGARI, _TELUGU, _KANNADA, _MALAYALAM):
        table |= _in_block(block, sounds)
    return str.maketrans(table | {"ஃ": "ḵ"})


_TO_ISO = _iso_table()
_HIATUS = re.compile(f"(?<=a){_INITIAL}(?=[iu])|(?<={_CANCEL}){_INITIAL}")

_TAMIL_CONSONANTS = {sound: letter for letter, sound in _in_block(_TAMIL, _CONSONANTS).items()}
_TAMIL_VOWELS = {sound: letter for letter, sound in _in_block(_TAMIL, _VOWELS).items()}
_TAMIL_VOWEL_SIGNS = {sound: sign for sign, sound in _in_block(_TAMIL, _VOWEL_SIGNS).items()}
_TO_TAMIL = {
    "ḵ": "ஃ",
    **_TAMIL_VOWELS,
    **{
        consonant + vowel: letter + sign
        for consonant, letter in _TAMIL_CONSONANTS.items()
        for vowel, sign in (_TAMIL_VOWEL_SIGNS | {"a": "", "": "்"}).items()
    },
}
_ISO_SYLLABLE = re.compile(
    f"((?:[{''.join(_TAMIL_CONSONANTS)}])?(?:ai|au|[aāiīuūeēoō])|[{''.join(_TAMIL_CONSONANTS)}ḵ])"
    "(?::(?=[aāiīuūeēoō]))?"
)


def composed(text: str) -> str:
    """NFC, with a low line read as the macron below that typists mean by it."""
    return unicodedata.normalize("NFC", text.replace("\u0332", "\u0331"))


def to_iso(text: str, hiatus: str = ":") -> str:
    """Indian letters in ISO 15919; all else stays. `hiatus` tells அஇ (a:i) from ஐ (ai)."""
    spelled = composed(text).translate(_TO_ISO).replace(_INHERENT + _CANCEL, _CANCEL)
    spelled = _HIATUS.sub(hiatus, spelled.replace(_INHERENT, "a"))
    return spelled.replace(_CANCEL, "").replace(_INITIAL, "")


def to_tamil(text: str) -> str:
    """ISO 15919, in either letter case, in Tamil script. Letters that Tamil lacks stay."""
    return _ISO_SYLLABLE.sub(lambda syllable: _TO_TAMIL[syllable[1]], composed(text).lower())
