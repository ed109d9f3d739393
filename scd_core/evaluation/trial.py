"""Reviewed passages divided into folds, and the scoring of what a method makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from typing import Any, Self

import numpy as np

from scd_core.arrays import Ints
from scd_core.detectors.decoding import best_voices
from scd_core.detectors.methods import THOROUGH_METHOD, train
from scd_core.detectors.protocol import Lattice
from scd_core.errors import UraiError
from scd_core.evaluation.passages import Passage, reviewed_passages
from scd_core.parallel import in_threads
from scd_core.progress import Progress, portion, quiet
from scd_core.sequence.folds import assign_folds, spread_sample
from scd_core.sequence.scores import Scores
from scd_core.text.document import Document
from scd_core.text.tokens import Tokens, letters, words

FOLDS = 5
MOST_CHARACTERS = 500_000
"""About 60,000 words. A larger corpus is measured on an evenly spread sample."""

_LONGEST_PASSAGE = 12_000


@dataclass(frozen=True)
class Trial:
    passages: list[Passage]
    folds: Ints
    """Of each passage. The passages of one document share a fold, unless it is the only one."""
    others: list[Document]
    """Unreviewed documents that may still teach, by their poem, notes or corrections."""
    unit: str
    """What is counted: "words", or "letters" where the voices often change inside a word."""
    tokens: list[Tokens]
    truth: Ints
    """The voice of each token of all passages, end to end."""
    bounds: Ints
    share: float
    """How much of the reviewed text the passages are."""

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        folds: int = FOLDS,
        most_characters: int | None = MOST_CHARACTERS,
    ) -> Self:
        if folds < 2:
            raise UraiError("Cross-validation needs at least 2 folds.")
        reviewed, others = _divide(documents, folds)
        passages = [(number, each) for number, own in enumerate(reviewed) for each in own]
        sizes = np.array([len(passage.document.text) for _, passage in passages])
        sample = spread_sample(sizes, most_characters or sizes.sum())
        if len(sample) < 2:
            raise UraiError(
                "There is too little to measure on. Review at least two documents, or a longer "
                "part of one, so that some text can be held out."
            )
        if most_characters:
            room = most_characters - sizes[sample].sum()
            others = [others[at] for at in _within([len(each.text) for each in others], room)]
        sources = np.array([passages[at][0] for at in sample])
        chosen = [passages[at][1] for at in sample]
        unit, tokens = _units([passage.document for passage in chosen])
        truth = [t.voices(p.document.decisions) for t, p in zip(tokens, chosen, strict=True)]
        bounds = np.cumsum([0, *map(len, tokens)])
        assigned = _folds_by_source(sources, sizes[sample], folds)
        share = float(sizes[sample].sum() / sizes.sum())
        return cls(chosen, assigned, others, unit, tokens, np.concatenate(truth), bounds, share)

    @property
    def documents(self) -> list[Document]:
        return [passage.document for passage in self.passages]

    @property
    def fold_count(self) -> int:
        return int(self.folds.max()) + 1

    def describe(self) -> str:
        count = len({document.id for document in self.documents})
        documents = "1 document" if count == 1 else f"{count:,} documents"
        sample = f", a sample of {self.share:.0%} of the reviewed text" if self.share < 1 else ""
        return f"{len(self.truth):,} {self.unit} of {documents} in {self.fold_count} folds{sample}"

    def held_out(self, method: str, progress: Progress = quiet, **options: Any) -> list[Lattice]:
        """The evidence on each passage, from a model that never saw its fold's decisions."""
        folds = range(self.fold_count)
        if method != THOROUGH_METHOD:
            weigh = partial(self.weigh_fold, method=method, **options)
            return list(chain.from_iterable(in_threads(weigh, folds, progress, "Measuring")))
        # The thorough model uses all cores by itself, and a fold takes minutes.
        parts = (portion(progress, fold / len(folds), (fold + 1) / len(folds)) for fold in folds)
        weighed = (
            self.weigh_fold(fold, method, part, **options) for fold, part in enumerate(parts)
        )
        return list(chain.from_iterable(weighed))

    def weigh_fold(
        self,
        fold: int,
        method: str,
        progress: Progress = quiet,
        most_taught: int | None = None,
        **options: Any,
    ) -> list[Lattice]:
        """The evidence on one fold, from a model of the other passages or of a sample of them."""
        documents, taught = self.documents, np.flatnonzero(self.folds != fold)
        taught = taught[spread_sample(np.ones_like(taught), most_taught or len(taught))]
        lessons = [documents[at] for at in taught] + self.others
        detector = train(lessons, method, progress, **options)
        held = np.flatnonzero(self.folds == fold)
        return detector.weigh([documents[at].unlabelled() for at in held])

    def predicted(self, lattices: Sequence[Lattice], threshold: float = 0.5) -> Ints:
        """The decoded voice of each token of the first passages, one for each lattice."""
        return np.concatenate(
            [
                _carried(best_voices(lattice, threshold), lattice.tokens, tokens)
                for lattice, tokens in zip(lattices, self.tokens, strict=False)
            ]
        )

    def truth_at(self, lattices: Sequence[Lattice]) -> Ints:
        """The reviewed voice of each of the lattices' own tokens."""
        truths = (self.truth[start:end] for start, end in pairwise(self.bounds.tolist()))
        return np.concatenate(
            [
                _carried(truth, tokens, lattice.tokens)
                for truth, tokens, lattice in zip(truths, self.tokens, lattices, strict=False)
            ]
        )

    def score(self, predicted: Ints) -> Scores:
        """`predicted` may end after any passage; the rest is then not counted."""
        bounds = self.bounds[self.bounds <= len(predicted)]
        return Scores.of(self.truth[: len(predicted)], predicted, bounds)


def _divide(
    documents: Sequence[Document], folds: int
) -> tuple[list[list[Passage]], list[Document]]:
    """The reviewed passages of each document that has some, and the other useful documents."""
    reviewed: dict[str, list[Passage]] = {}
    others = []
    # Keyed by the text, because a copy of a held-out document would give its labels away.
    for document in documents:
        if document.text in reviewed:
            continue
        if passages := reviewed_passages(document, _LONGEST_PASSAGE):
            reviewed[document.text] = passages
        elif document.base or document.notes or document.decisions:
            others.append(document)
    divided = list(reviewed.values())
    if len(divided) == 1 and len(divided[0]) < folds:
        [text] = reviewed
        length = sum(len(passage.document.text) for passage in divided[0])
        lone = next(each for each in documents if each.text == text and each.decisions)
        divided = [reviewed_passages(lone, length // folds)]
    return divided, [document for document in others if document.text not in reviewed]


def _within(sizes: list[int], room: int) -> list[int]:
    """A spread sample that surely fits."""
    sample = spread_sample(sizes, max(room, 0))
    fitting: list[int] = sample[np.cumsum(np.take(sizes, sample)) <= room].tolist() if sizes else []
    return fitting


def _folds_by_source(sources: Ints, sizes: Ints, folds: int) -> Ints:
    groups = np.unique(sources, return_inverse=True)[1]
    if not groups.any():
        return assign_folds(sizes, folds)
    return assign_folds(np.bincount(groups, sizes).astype(int), folds)[groups]


def _units(documents: Sequence[Document]) -> tuple[str, list[Tokens]]:
    tokens = [words(document.text, document.signs) for document in documents]
    changes = inside_words = 0
    for document, own in zip(documents, tokens, strict=True):
        cuts = [span.start for span in document.decisions[1:]]
        changes, inside_words = changes + len(cuts), inside_words + own.count_inside(cuts)
    if inside_words * 10 <= changes:
        return "words", tokens
    return "letters", [letters(document.text, document.signs) for document in documents]


def _carried(values: Ints, source: Tokens, target: Tokens) -> Ints:
    """For each target token, the value of the source token in its middle."""
    if len(source) == len(target):
        return values
    middles = (target.starts + target.ends) // 2
    carried: Ints = values.take(source.starts.searchsorted(middles, "right") - 1, mode="clip")
    return carried
