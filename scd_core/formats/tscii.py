"""TSCII 1.7, the 8-bit Tamil encoding that came before Unicode."""

import re
import unicodedata

from scd_core.errors import UraiError

NAME = "tscii"
PREFIXES = "\xa6\xa7\xa8"
"""The vowel signs that are typed before their consonant."""

_CONSONANTS = "கஙசஞடணதநபமயரலவழளறன"
_GRANTHA = ["ஜ", "ஷ", "ஸ", "ஹ", "க்ஷ"]
_WITH_U = [consonant for consonant in _CONSONANTS if consonant not in "ஙஞ"]
_FROM_0X80 = [
    *"௦௧",
    "ஸ்ரீ",
    *_GRANTHA,
    *(letter + "்" for letter in _GRANTHA),
    *"௨௩௪௫‘’“”௬௭௮௯",
    *"ஙு ஞு ஙூ ஞூ".split(),
    *"௰௱௲\xa0ாிீுூெேை©ௗ",
    *"அஆஇஈஉஊஎஏஐஒஓஔஃ",
    *_CONSONANTS,
    *"டி டீ".split(),
    *(consonant + sign for sign in "ுூ" for consonant in _WITH_U),
    *(consonant + "்" for consonant in _CONSONANTS),
    "இ",
]
# Windows shows the bytes 0x80 to 0x9F as ‚ ƒ „ and the like, and saves them so.
_AS_WINDOWS_SHOWS = {
    ord(shown): byte
    for byte in range(0x80, 0xA0)
    if (shown := bytes([byte]).decode("cp1252", "ignore"))
}
_LETTERS = dict(enumerate(_FROM_0X80, 0x80))
_TABLE = _LETTERS | {shown: _LETTERS[byte] for shown, byte in _AS_WINDOWS_SHOWS.items()}
_PREFIXED = re.compile(f"([{PREFIXES}])([\xb8-\xc9\x83-\x87ƒ„…†‡])")
_WORD = re.compile("[\xa1-\xfe]{3,}")
_VOWEL_SIGN = re.compile("[\xa1-\xa8]")
_MISPLACED_SIGN = re.compile("(?<![க-ஹ])[ா-ௌ]")
_UTF_8_AS_LATIN = re.compile("(?:à[®¯].){2}")


def to_unicode(shown: str) -> str:
    """`shown` is TSCII as it looks when it is taken for Western text."""
    letters = _PREFIXED.sub(r"\2\1", shown).translate(_TABLE)
    return unicodedata.normalize("NFC", letters.replace("்ு", "ு").replace("்ூ", "ூ"))


def is_shown_as_latin(text: str) -> bool:
    """No Western language has many runs of accented letters with ¡ ¢ ¦ § ¨ among them."""
    runs = "".join(_WORD.findall(text))
    if len(runs) < 4 or len(_VOWEL_SIGN.findall(runs)) < len(runs) / 16 or len(set(runs)) < 4:
        return False
    if len(_UTF_8_AS_LATIN.findall(runs)) > len(runs) / 24:
        raise UraiError(
            "its Tamil was opened as Western text and saved so (à®…); "
            "go back to the original and save that as UTF-8"
        )
    if len(_MISPLACED_SIGN.findall(to_unicode(runs))) > 2 + len(runs) / 12:
        raise UraiError(
            "seems to be Tamil in an old font encoding other than TSCII, such as TAB or TAM; "
            "convert it to Unicode first"
        )
    return True
