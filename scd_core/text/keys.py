"""Sound keys: what models compare instead of spellings. Keys never reach an export."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from scd_core.text.scripts import to_iso

# Joiners, apostrophes, the Arabic stretch mark, and the optional points of Arabic and Hebrew.
_SILENT = regex.compile(r"[\u200c\u200d’\u0640\u064b-\u065f\u0670\u06d6-\u06ed\u0591-\u05c7]")
_ASPIRATION = regex.compile(r"(?<=[kcṭtp])h")
# Tamil script has one letter for each row of stops, and other scripts spell its ச as s or j.
_AS_TAMIL_WRITES = {"r̥": "ṛ", **dict(zip("gjsśḍdbṁṃأإآٱى", "kcccṭtpmmااااي", strict=True))}
_AS_PALM_LEAVES_WRITE = {"a": "", "ā": "r", "ē": "e", "o": "er", "ō": "er"}


def sound_keys(forms: Sequence[str]) -> list[str]:
    """One key for one word, whatever its script, letter case or composition."""
    if not forms:
        return []
    sounds = _SILENT.sub("", to_iso("\0".join(forms).casefold(), hiatus=""))
    return _ASPIRATION.sub("", _replaced(sounds, _AS_TAMIL_WRITES)).split("\0")


@lru_cache(maxsize=1 << 17)
def sound_key(form: str) -> str:
    return sound_keys([form])[0]


def leaf_key(key: str) -> str:
    """A sound key without what palm leaves omit: puḷḷi, the length of e and o, ர against ா."""
    return _replaced(key, _AS_PALM_LEAVES_WRITE)


def _replaced(text: str, changes: dict[str, str]) -> str:
    """Several times as fast as `str.translate`, which looks up every character."""
    for old, new in changes.items():
        text = text.replace(old, new)
    return text
