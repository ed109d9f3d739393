"""The discriminative sequence models: a local classifier, its hybrid with an HMM, and a CRF."""

from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any, Literal

import numpy as np
from threadpoolctl import threadpool_limits

from scd_core.arrays import Bools, Floats, Ints
from scd_core.progress import Progress, quiet
from scd_core.sequence.chain import Chain
from scd_core.sequence.features import Features, combined
from scd_core.sequence.network import Batch, Network
from scd_core.sequence.training import Recipe, fit_network
from scd_core.sequence.vocabulary import Vocabulary

Kind = Literal["local", "hybrid", "crf"]

UNLABELLED = -1
_BLOCK = 2048


@dataclass(frozen=True)
class Tagger:
    """Decode with `tagger.chain.viterbi(scores[first:stop])`, one sequence at a time."""

    vocabulary: Vocabulary
    network: Network
    chain: Chain

    @classmethod
    def fit(
        cls,
        features: Features,
        allowed: Bools,
        kind: Kind = "hybrid",
        recipe: Recipe = Recipe(),  # noqa: B008
        progress: Progress = quiet,
        chain: Chain | None = None,
    ) -> "Tagger":
        """`allowed` is (positions, states): see `allowing`. The chain is counted unless given."""
        states = allowed.shape[1]
        labels = np.where(allowed.sum(axis=1) == 1, allowed.argmax(axis=1), UNLABELLED)
        if kind == "local":
            chain = Chain.flat(states)
        chain = chain or Chain.counted(_labelled_runs(labels, features.bounds), states)
        vocabulary = Vocabulary.of(_by_column(features.codes), recipe.least_count)
        mean, spread = features.values.mean(axis=0), features.values.std(axis=0)
        # A value that never varied in training must count for nothing when it does.
        spread = np.where(np.ptp(features.values, axis=0) > 0, spread + 0.1, np.inf).astype(
            np.float32
        )
        batch = _batch(features, vocabulary)
        batch = batch._replace(values=((batch.values - mean) / spread).astype(np.float32))
        network = Network.random(
            batch, len(vocabulary), recipe.width, list(recipe.reaches), states, recipe.linear
        )
        # The matrices are too small to gain from more threads.
        with threadpool_limits(1):
            fit_network(network, batch, allowed, chain if kind == "crf" else None, recipe, progress)
        # Fold the scaling of the values, and the hybrid's division by the priors, into the weights.
        network.weights[0][:-1] /= spread[:, None]
        network.weights[0][-1] -= mean @ network.weights[0][:-1]
        if kind == "hybrid":
            counts = np.bincount(labels[labels != UNLABELLED], minlength=states) + 1
            network.weights[-1][-1] -= np.log(counts / counts.sum())
        return cls(vocabulary, network, chain)

    def scores(self, features: Features) -> Floats:
        """(positions, states), in logs up to a constant for each position."""
        rows, values, links, bounds = _batch(features, self.vocabulary)
        margin = self.network.span(int(np.abs(links).max(initial=0)))
        scores = np.empty((len(features), len(self.chain.start)), np.float32)
        # Blocks that fit the processor's cache, each with the margin that its layers read.
        for first in range(0, len(features), _BLOCK):
            low, high = max(0, first - margin), min(len(features), first + _BLOCK + margin)
            inner = bounds[np.searchsorted(bounds, low) : np.searchsorted(bounds, high)]
            edges = np.concatenate([[low], inner, [high]]) - low
            block = Batch(rows[low:high], values[low:high], links[low:high], edges)
            scores[first : first + _BLOCK] = self.network.forward(block)[0][first - low :][:_BLOCK]
        return scores

    def to_parts(self) -> dict[str, Any]:
        return {
            "codes": self.vocabulary.codes,
            "vectors": self.network.vectors,
            "weights": {str(depth): layer for depth, layer in enumerate(self.network.weights)},
            "reaches": self.network.reaches,
            "linear": self.network.linear,
            "chain": asdict(self.chain),
        }

    @classmethod
    def from_parts(cls, parts: dict[str, Any]) -> "Tagger":
        layers = [parts["weights"][str(depth)] for depth in range(len(parts["weights"]))]
        network = Network(parts["vectors"], layers, parts["reaches"], parts["linear"])
        tagger = cls(Vocabulary(parts["codes"]), network, Chain(**parts["chain"]))
        # The compiled loops check no bounds, so arrays from a file must fit before they get there.
        network.check(len(tagger.vocabulary), len(tagger.chain.start))
        return tagger


def allowing(labels: Ints, states: int) -> Bools:
    """Each position's own state, or every state where it is `UNLABELLED`."""
    allowed: Bools = (labels[:, None] == np.arange(states)) | (labels[:, None] == UNLABELLED)
    return allowed


def _labelled_runs(labels: Ints, bounds: Ints) -> list[Ints]:
    known = labels != UNLABELLED
    cuts = np.union1d(bounds, np.flatnonzero(known[1:] != known[:-1]) + 1)
    return [labels[first:stop] for first, stop in pairwise(cuts) if known[first]]


def _by_column(codes: Ints) -> Ints:
    """The same code means another thing in another column."""
    return codes + combined(*[np.arange(codes.shape[1])] * 3)


def _batch(features: Features, vocabulary: Vocabulary) -> Batch:
    links = np.zeros((len(features), 0)) if features.links is None else features.links
    return Batch(
        vocabulary.numbers(_by_column(features.codes)),
        np.ascontiguousarray(features.values, np.float32),
        np.ascontiguousarray(links, np.int32),
        features.bounds,
    )
