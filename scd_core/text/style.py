"""How a text is written, as far as that changes how it must be read."""

from typing import NamedTuple

import regex

from scd_core.text.keys import leaf_key, sound_keys
from scd_core.text.tokens import Tokens

_TAMIL = regex.compile(r"\p{Tamil}")
_SAMPLE = 400
# Words this long on average are whole lines, and so many Tamil signs always include a puḷḷi.
_LONGEST_WORD, _ENOUGH_TAMIL = 25, 30


class Style(NamedTuple):
    unspaced: bool = False
    leaf: bool = False
    """Spelt as on palm leaves."""

    @classmethod
    def of(cls, words: Tokens) -> "Style":
        forms = words.forms[:_SAMPLE]
        sample = "".join(forms)
        unspaced = len(sample) > _LONGEST_WORD * len(forms)
        leaf = (
            sample.count("்") * 50 < len(sample) < 2 * len(_TAMIL.findall(sample, 0, _SAMPLE * 50))
        )
        return cls(unspaced, leaf and len(sample) >= _ENOUGH_TAMIL)

    def keys(self, forms: list[str]) -> list[str]:
        keys = sound_keys(forms)
        return leaf_key("\0".join(keys)).split("\0") if self.leaf and keys else keys
