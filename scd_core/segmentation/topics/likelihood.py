"""Segmenters that score each possible section whole and sum over all ways of cutting.

Both rest on one fact: a word that has occurred in a section is likely to occur there again.
"""

import numpy as np
from scipy.special import gammaln, logit, logsumexp

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled
from scd_core.segmentation.topics.collection import MANY_SECTIONS, Collection
from scd_core.segmentation.topics.plan import add_plan
from scd_core.sequence.segments import expected_segments, pair_totals

# A section's own words are weighed against this many sections' worth of the background.
_BACKGROUND_SECTIONS = 7
_MOST_TRUST = 0.95
_REPETITION_WEIGHT, _AFFINITY_WEIGHT = 0.5, 4.0
# The spread of log lengths that is assumed at first, the sections it counts for, and its floor.
_SPREAD, _SPREAD_SECTIONS, _LEAST_SPREAD = 0.6, 2, 0.1
_ROUNDS, _LEEWAY = 8, 1.3
# Not infinite, so that a settled stretch of any length still has a reading.
_FORBIDDEN = -1e3


def bayesian_chances(collection: Collection, affinities: Floats, typical: float) -> Floats:
    """The probability of a cut before each unit, by repetition, affinity, plan, length, opening.

    How much lengths vary and which words open a section are learnt from the text itself, by EM;
    the lengths from the editor's own sections, if there are any.
    """
    width = min(collection.width, round(8 * typical))
    table = _burstiness(collection, typical, width)
    table *= _REPETITION_WEIGHT
    lengths = np.arange(1, width + 1)
    weights = _AFFINITY_WEIGHT / typical / np.sqrt(lengths, dtype=np.float32)
    table += pair_totals(affinities[:, :width]) * weights
    add_plan(table, collection)
    decided = np.bincount(np.minimum(collection.decided_lengths, width) - 1, minlength=width) * 1.0
    mean, spread = typical, _SPREAD
    by_start: Floats = np.zeros(len(collection))
    for _ in range(_ROUNDS):
        chances, counts = _expected(collection, table, _lognormal(mean, spread), by_start)
        if decided.any():
            counts = decided
        # Left free, the mean would shrink to that of the small turns within each section.
        mean = np.clip(np.average(lengths, weights=counts), typical / _LEEWAY, typical * _LEEWAY)
        spread, by_start = _spread(counts), _opening_odds(collection.openings, chances)
    return chances


def utiyama_chances(collection: Collection) -> Floats:
    """Utiyama and Isahara's model: add-one word counts in each section, and a price for each."""
    uses = _ranks(collection.runs) + 1.0
    # The second difference of n log(n + 1), the log likelihood of a word's n uses.
    gains = (uses + 1) * np.log(uses + 2) - 2 * uses * np.log(uses + 1) + (uses - 1) * np.log(uses)
    table = _repetitions(collection, gains, collection.width)
    by_start, sizes = np.zeros(len(collection)), collection.sizes
    rows = collection.terms.tocsr()
    for document in collection.documents:
        used = rows.indices[rows.indptr[document.start] : rows.indptr[document.stop]]
        counts = np.arange(len(used) + 1.0)
        cost = counts * np.log(np.maximum(counts + len(np.unique(used)), 1))
        _subtract_by_size(table[document], sizes[document], cost)
        by_start[document] = -np.log(len(used) / collection.terms_per_word + 1)
    table /= collection.terms_per_word
    return _expected(collection, table, np.zeros(collection.width), by_start)[0]


def _expected(
    collection: Collection, table: Floats, by_length: Floats, by_start: Floats
) -> tuple[Floats, Floats]:
    allowed = np.where(collection.held == 0, _FORBIDDEN, by_start)
    return expected_segments(table, by_length, allowed, collection.reach)


def _burstiness(collection: Collection, typical: float, width: int) -> Floats:
    """Table: the log odds, per word, of a Dirichlet-multinomial against the background."""
    runs, sizes = collection.runs, collection.sizes
    mass = _BACKGROUND_SECTIONS * typical * sizes.mean()
    prior = np.repeat(mass * _background(collection, typical), np.diff(runs))
    table = _repetitions(collection, np.log1p(1 / (prior + _ranks(runs))), width)
    counts = np.arange(min(collection.terms.nnz, width * sizes.max()) + 1)
    _subtract_by_size(table, sizes, gammaln(mass + counts) - gammaln(mass) - counts * np.log(mass))
    table /= collection.terms_per_word
    return table


def _background(collection: Collection, typical: float) -> Floats:
    """How likely each run's term is in its document, whatever the topic.

    The other documents tell best which words are common, as far as they share this one's words.
    Its own counts are swollen by its topics, the more the fewer they are, and so are flattened.
    """
    terms, runs = collection.terms, collection.runs
    own = np.diff(runs)
    owners = collection.owners[terms.indices[runs[:-1]]]
    others = collection.frequencies[collection.run_terms] - own

    def in_document(values: Floats | Ints) -> Floats:
        totals: Floats = np.bincount(owners, values)[owners]
        return totals

    size = in_document(own)
    trust = _MOST_TRUST * (in_document(own * (others > 0)) / size) ** 2
    elsewhere = others / np.maximum(terms.nnz - size, 1)
    sections = np.diff(collection.bounds)[owners] / typical
    flattened = own ** (1 - 0.5 / (1 + (sections / MANY_SECTIONS) ** 2))
    background: Floats = trust * elsewhere + (1 - trust) * flattened / in_document(flattened)
    return background


def _ranks(runs: Ints) -> Ints:
    """For each use of a term, the number of uses before it in its document."""
    ranks: Ints = np.arange(runs[-1]) - np.repeat(runs[:-1], np.diff(runs))
    return ranks


def _repetitions(collection: Collection, gains: Floats, width: int) -> Floats:
    """Table: the sum over each use of a term of its gains, one for each earlier use."""
    units = collection.terms.indices
    return pair_totals(_gain_pairs(collection.runs, units, gains, len(collection), width))


@compiled
def _gain_pairs(edges: Ints, units: Ints, gains: Floats, count: int, width: int) -> Floats:
    pairs = np.zeros((count, width), np.float32)
    for term in range(len(edges) - 1):
        for use in range(edges[term], edges[term + 1]):
            for rank in range(use - edges[term]):
                distance = units[use] - units[use - rank - 1]
                if distance >= width:
                    break
                pairs[units[use], distance] += gains[edges[term] + rank]
    return pairs


@compiled
def _subtract_by_size(table: Floats, sizes: Ints, cost: Floats) -> None:
    for last in range(len(table)):
        size = 0
        for n in range(min(table.shape[1], last + 1)):
            size += sizes[last - n]
            table[last, n] -= cost[size]


def _lognormal(mean: float, spread: float, longest: int = 1000) -> Floats:
    lengths = np.arange(1, longest + 1)
    density = -np.log(lengths) - (np.log(lengths / mean) / spread + spread / 2) ** 2 / 2
    normalised: Floats = density - logsumexp(density)
    return normalised


def _spread(counts: Floats) -> float:
    logs = np.log(np.arange(1, len(counts) + 1))
    squares = counts @ (logs - np.average(logs, weights=counts)) ** 2
    variance = (squares + _SPREAD_SECTIONS * _SPREAD**2) / (counts.sum() + _SPREAD_SECTIONS)
    return max(_LEAST_SPREAD, float(np.sqrt(variance)))


def _opening_odds(openings: Ints, chances: Floats) -> Floats:
    """How much likelier a cut is before each unit, judged by the others that open as it does."""
    rate = np.clip(chances.mean(), 1e-6, 0.9)
    odds = np.zeros(len(chances))
    for words in openings.T:
        cuts = np.maximum(np.bincount(words, chances)[words] - chances, 0)
        others = np.bincount(words)[words] - 1
        odds += logit((cuts + 1) / (others + 1 / rate)) - logit(rate)
    return odds
