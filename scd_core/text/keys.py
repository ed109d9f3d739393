"""Sound keys: what models compare instead of spellings. Keys never reach an export."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from scd_core.text.scripts import to_iso

# Joiners, apostrophes, the Arabic stretch mark, and the optional points of Arabic and Hebrew.
_SILENT = regex.compile(r"[\u200c\u200d’\u0640\u064b-\u065f\u0670\u06d6-\u06ed\u0591-\u05c7]")
_ASPIRATION = regex.compile(r"(?<=[kcṭtp])h")
# Tamil script has one letter for each row of stops, and other scripts spell its ச as s or j.
_AS_TAMIL_WRITES = str.maketrans("gjsśḍdbṁṃأإآٱى", "kcccṭtpmmااااي")
_AS_PALM_LEAVES_WRITE = str.maketrans({"a": None, "ā": "r", "ē": "e", "o": "er", "ō": "er"})


def sound_keys(forms: Sequence[str]) -> list[str]:
    """One key for one word, whatever its script, letter case or composition."""
    if not forms:
        return []
    sounds = _SILENT.sub("", to_iso("\0".join(forms).casefold(), hiatus=""))
    folded = sounds.replace("r̥", "ṛ").translate(_AS_TAMIL_WRITES)
    return _ASPIRATION.sub("", folded).split("\0")


@lru_cache(maxsize=1 << 17)
def sound_key(form: str) -> str:
    return sound_keys([form])[0]


def leaf_key(key: str) -> str:
    """A sound key without what palm leaves omit: puḷḷi, the length of e and o, ர against ா."""
    return key.translate(_AS_PALM_LEAVES_WRITE)
