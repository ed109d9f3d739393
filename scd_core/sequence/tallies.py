"""How often each code stood under each of two labels, as evidence for a classifier.

In training a position must not see its own label, or the classifier would trust the counts too
much. So each fold is given the counts of the other folds.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.sequence.vocabulary import Vocabulary

# Higher counts tell nothing more, except which fold they are from.
_PLENTY = 50


@dataclass(frozen=True)
class Tally:
    vocabulary: Vocabulary
    tables: Floats
    """(folds + 1, codes, 2): the log odds of label 1 and the log count. The last is from all."""

    @classmethod
    def count(cls, codes: Ints, labels: Ints, folds: Ints, fold_count: int) -> "Tally":
        """Positions with a negative label are passed over."""
        codes, folds, labels = codes[labels >= 0], folds[labels >= 0], labels[labels >= 0]
        vocabulary = Vocabulary.of(codes)
        shape = (fold_count + 1, len(vocabulary), 2)
        cells = np.ravel_multi_index((folds, vocabulary.numbers(codes), labels), shape)
        own = np.bincount(cells, minlength=int(np.prod(shape))).reshape(shape).astype(np.float32)
        counts = own.sum(axis=0) - own
        share = float(labels.sum() + 1) / (len(labels) + 2)
        zeros, ones = counts[..., 0], counts[..., 1]
        odds = np.log((ones / share + 1) / (zeros / (1 - share) + 1))
        return cls(
            vocabulary, np.stack([odds, np.log1p(np.minimum(zeros + ones, _PLENTY))], axis=-1)
        )

    def look_up(self, codes: Ints, folds: Ints | None = None) -> Floats:
        """(positions, 2), without the counts of each position's own fold if that is given."""
        numbers = self.vocabulary.numbers(codes)
        table = len(self.tables) - 1 if folds is None else folds
        rows = table * len(self.vocabulary) + numbers
        found: Floats = self.tables.reshape(-1, 2).take(rows, axis=0)
        return found

    def without_folds(self) -> "Tally":
        return Tally(self.vocabulary, self.tables[-1:].copy())

    def to_parts(self) -> dict[str, Any]:
        return {"codes": self.vocabulary.codes, "tables": self.tables}

    @classmethod
    def from_parts(cls, parts: dict[str, Any]) -> "Tally":
        if parts["tables"].shape[1:] != (len(parts["codes"]) + 1, 2):
            raise ValueError("the tally's arrays do not fit one another")
        return cls(Vocabulary(parts["codes"]), parts["tables"])
