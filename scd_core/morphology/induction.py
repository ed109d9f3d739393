"""Morphs induced by Morfessor, for the words and languages that the grammar does not cover."""

import random
import threading
from collections import Counter
from collections.abc import Iterable

import morfessor

from scd_core.text.tokens import letters

# Morfessor is slow, and learns little more from the rarest words.
_MOST_TYPES, _MOST_EPOCHS, _LONGEST = 4000, 2, 30
_training = threading.Lock()


class Inducer:
    """It cuts between letters, so no morph begins with a vowel sign or an accent."""

    def __init__(self, forms: Iterable[str]) -> None:
        commonest = (_spelled(form) for form, _ in Counter(forms).most_common(_MOST_TYPES))
        types = [word for word in commonest if 0 < len(word) <= _LONGEST]
        self._model = _trained(types) if types else None

    def morphs(self, form: str) -> list[str]:
        word = _spelled(form)
        if not self._model or not 0 < len(word) <= _LONGEST:
            return [form]
        morphs, _ = self._model.viterbi_segment(word, maxlen=_LONGEST)
        return ["".join(morph) for morph in morphs]


def _spelled(form: str) -> tuple[str, ...]:
    return tuple(letters(form).forms)


def _trained(types: list[tuple[str, ...]]) -> morfessor.BaselineModel:
    morfessor.utils.show_progress_bar = False
    model = morfessor.BaselineModel()
    model.load_data([(1, word) for word in types])
    # Morfessor shuffles with the shared generator, and one corpus must give one result.
    with _training:
        state = random.getstate()
        random.seed(0)
        try:
            model.train_batch(max_epochs=_MOST_EPOCHS)
        finally:
            random.setstate(state)
    return model
