"""What can be set in the paper's methods. The defaults are the paper's values."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from itertools import pairwise
from typing import Any, Self

import Stemmer

from scd_core.errors import UraiError
from scd_core.text.keys import sound_keys
from scd_core.text.scripts import composed, to_iso, to_tamil

LARGEST_WINDOW = 101
_LEMMAS = "tamil-lemmas"
STEMMERS: list[str] = sorted([*Stemmer.algorithms(), _LEMMAS])


class Training(StrEnum):
    """How the HMM gets its matrices."""

    BAUM_WELCH = "baum-welch"
    COUNTS = "counts"
    NONE = "none"


@dataclass(frozen=True)
class PaperSettings:
    window: int = 5
    """In words. The paper names no size."""
    threshold: float = 0.3
    """The `threshold` method takes a lower similarity for commentary."""
    boundaries: tuple[float, ...] = (0.1, 0.2, 0.4, 0.7)
    """Between the intervals of similarity that the HMM observes."""
    training: Training = Training.BAUM_WELCH
    whole_window: bool = False
    """Mark every word of a window that is taken for commentary, not only its middle word."""
    lower_case: bool = True
    stemmer: str = ""
    """One of `STEMMERS`, or none."""
    stop_words: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.window % 2 == 0 or not 1 <= self.window <= LARGEST_WINDOW:
            raise UraiError(f"The window must be an odd number of words, 1 to {LARGEST_WINDOW}.")
        if not 0 <= self.threshold <= 1:
            raise UraiError("The similarity threshold must lie between 0 and 1.")
        rising = all(low < high for low, high in pairwise((0, *self.boundaries, 1)))
        if not self.boundaries or not rising:
            raise UraiError("The interval boundaries must rise, and lie between 0 and 1.")
        if self.stemmer and self.stemmer not in STEMMERS:
            raise UraiError(f"No stemmer for {self.stemmer!r}; there are: {', '.join(STEMMERS)}.")

    def keys(self, forms: Sequence[str]) -> list[str]:
        """What the methods take each word for; nothing, if it is a stop word."""
        keys = sounds = sound_keys(forms)
        if self.stemmer:
            keys = _stem_keys(forms, self.stemmer)
        if not self.lower_case:
            keys = [_cased(key, form) for key, form in zip(keys, forms, strict=True)]
        stopped = set(sound_keys(self.stop_words))
        return ["" if sound in stopped else key for sound, key in zip(sounds, keys, strict=True)]

    def with_boundary(self, number: int, value: float) -> Self:
        """One boundary moved to the nearest hundredth, pushing its neighbours along."""
        count = len(self.boundaries)
        hundredths = min(max(round(value * 100), number + 1), 100 - count + number)
        pushed = [(hundredths + at - number) / 100 for at in range(count)]
        below = map(min, self.boundaries[:number], pushed)
        above = map(max, self.boundaries[number + 1 :], pushed[number + 1 :])
        return replace(self, boundaries=(*below, pushed[number], *above))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        """Whatever `values` lacks keeps its default."""
        readers: dict[str, Any] = {"boundaries": tuple, "stop_words": tuple, "training": Training}
        read = {name: read(values[name]) for name, read in readers.items() if name in values}
        return cls(**values | read)


PAPER_SETTINGS = PaperSettings()


def english_stop_words() -> tuple[str, ...]:
    """scikit-learn's list, which is about as long as the paper's."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return tuple(sorted(ENGLISH_STOP_WORDS))


def _stem_keys(forms: Sequence[str], language: str) -> list[str]:
    if language == _LEMMAS:
        from scd_core.morphology.stemming import lemma_keys

        return lemma_keys(forms)
    if language == "tamil":
        spelled = [to_tamil(to_iso(form)) for form in forms]
    else:
        spelled = [composed(form).lower() for form in forms]
    stems = Stemmer.Stemmer(language).stemWords(spelled)
    return sound_keys([stem or form for stem, form in zip(stems, spelled, strict=True)])


def _cased(key: str, form: str) -> str:
    return key.upper() if form.isupper() else key.capitalize() if form[:1].isupper() else key
