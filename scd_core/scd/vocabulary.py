"""Numbering words by their keys."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from scd_core.arrays import Ints

WordKeys = Callable[[Sequence[str]], list[str]]
"""The key of each word. Words with one key are one word; an empty key leaves the word out."""

LEFT_OUT = -1


class Vocabulary:
    def __init__(self, keys_of: WordKeys, keys: Iterable[str] = ()) -> None:
        self._keys_of = keys_of
        self._numbers = {key: number for number, key in enumerate(keys)}

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def keys(self) -> list[str]:
        return list(self._numbers)

    def learn(self, forms: Sequence[str]) -> Ints:
        """The number of each word, or `LEFT_OUT`. New words join the vocabulary."""
        numbers, new = self._number(forms)
        self._numbers |= new
        return numbers

    def look_up(self, forms: Sequence[str]) -> Ints:
        """The number of each word, or `LEFT_OUT`. New words are numbered on from its end."""
        return self._number(forms)[0]

    def _number(self, forms: Sequence[str]) -> tuple[Ints, dict[str, int]]:
        distinct = list(dict.fromkeys(forms))
        new: dict[str, int] = {}
        by_form = {}
        for form, key in zip(distinct, self._keys_of(distinct), strict=True):
            number = self._numbers.get(key) if key else LEFT_OUT
            by_form[form] = new.setdefault(key, len(self) + len(new)) if number is None else number
        return np.fromiter(map(by_form.__getitem__, forms), np.int64, len(forms)), new
