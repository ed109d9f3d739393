"""The sparse code against slow transcriptions of the paper's three algorithms."""

from collections import Counter, defaultdict
from math import comb, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scd_core.scd.corpus import Corpus
from scd_core.scd.intervals import discretise
from scd_core.scd.matrix import ScdMatrix
from scd_core.scd.search import NO_MATCH
from scd_core.scd.windows import influence
from scd_core.text.document import Document
from scd_core.text.layers import Note


def window(words, middle, size):
    weights = Counter()
    for k in range(size):
        if 0 <= (place := middle - size // 2 + k) < len(words):
            weights[words[place]] += comb(size - 1, k) * 0.5 ** (size - 1)
    return weights


def algorithm_1(corpus, size):
    """`corpus` holds, for each document, its base words and its (SCD, position) pairs."""
    delta = defaultdict(Counter)
    for words, located in corpus:
        for scd, position in located:
            for word, weight in window(words, position, size).items():
                delta[scd][word] += weight
    return {scd: {w: v / row.total() for w, v in row.items()} for scd, row in delta.items()}


def cosines(vector, delta):
    def length(weights):
        return sqrt(sum(weight**2 for weight in weights.values()))

    return {
        scd: sum(weight * vector[word] for word, weight in row.items())
        / (length(row) * length(vector))
        for scd, row in delta.items()
    }


def algorithm_2(words, size, delta):
    return [cosines(window(words, middle, size), delta) for middle in range(len(words))]


def algorithm_3(similarities, boundaries):
    lows, highs = [0, *boundaries], [*boundaries, 2]
    return [
        next(k for k, (low, high) in enumerate(zip(lows, highs, strict=True)) if low <= x < high)
        for x in similarities
    ]


def inline(name, words, located):
    text, spans = "", []
    for position, word in enumerate(words):
        text += word + " "
        for scd in (scd for scd, at in located if at == position):
            spans.append((len(text), len(text) + len(scd)))
            text += scd + " "
    return Document(name, text).labelled(spans)


def with_notes(name, words, located):
    notes = sorted(Note(2 * at, 2 * at + 1, scd) for scd, at in located)
    return Document(name, " ".join(words), notes=tuple(notes))


def build(corpus, size, form=inline, keys_of=list):
    documents = [form(str(number), *document) for number, document in enumerate(corpus)]
    return ScdMatrix.build(Corpus.read(documents, keys_of), size)


def assert_best(matrix, matches, expected):
    for row, similarity, by_scd in zip(*matches, expected, strict=True):
        best = max(by_scd.values(), default=0)
        assert similarity == pytest.approx(best)
        assert (
            row == NO_MATCH if best == 0 else by_scd[matrix.scds[row].text] == pytest.approx(best)
        )


@st.composite
def documents(draw):
    words = draw(st.lists(st.sampled_from("aaabbcdefg"), min_size=1, max_size=25))
    scds = st.lists(st.sampled_from("apqrs"), min_size=1, max_size=2).map(" ".join)
    return words, draw(st.lists(st.tuples(scds, st.integers(0, len(words) - 1)), max_size=12))


corpora = st.lists(documents(), max_size=5)
new_texts = st.lists(st.sampled_from("aabbcdefgxyz"), max_size=20)
sizes = st.sampled_from([1, 3, 5, 9])


@pytest.mark.parametrize("form", [inline, with_notes])
@given(corpora, sizes)
def test_the_matrix_is_algorithm_1(form, corpus, size):
    matrix = build(corpus, size, form)
    keys, expected = matrix.vocabulary.keys, algorithm_1(corpus, size)
    assert sorted(scd.text for scd in matrix.scds) == sorted(expected)
    for scd, row in zip(matrix.scds, matrix.weights.toarray(), strict=True):
        assert {keys[at]: row[at] for at in row.nonzero()[0]} == pytest.approx(expected[scd.text])


@given(corpora, sizes, st.lists(new_texts, max_size=3))
def test_sliding_is_algorithm_2(corpus, size, texts):
    matrix, delta = build(corpus, size), algorithm_1(corpus, size)
    for text, matches in zip(texts, matrix.slide(texts), strict=True):
        assert_best(matrix, matches, algorithm_2(text, size, delta))


@given(corpora, new_texts, st.integers(1, 8))
def test_tumbling_windows_take_each_word_once(corpus, text, size):
    matrix, delta = build(corpus, 5), algorithm_1(corpus, 5)
    firsts, matches = matrix.tumble(text, size)
    assert firsts.tolist() == list(range(0, len(text), size))
    pieces = [text[first : first + size] for first in firsts]
    vectors = [window(piece, len(piece) // 2, size) for piece in pieces]
    assert_best(matrix, matches, [cosines(vector, delta) for vector in vectors])


@given(st.lists(st.floats(0, 1) | st.sampled_from([0.1, 0.2, 0.4, 0.7])))
def test_discretising_is_algorithm_3(values):
    boundaries = [0.1, 0.2, 0.4, 0.7]
    assert discretise(np.array(values), boundaries).tolist() == algorithm_3(values, boundaries)


@given(corpora, new_texts)
def test_a_stop_word_takes_its_neighbours_window(corpus, text):
    matrix = build(corpus, 3, keys_of=lambda forms: ["" if f == "x" else f for f in forms])
    kept = [word for word in text if word != "x"]
    [[_, with_stops], [_, without]] = matrix.slide([text, kept])
    before = np.cumsum([word != "x" for word in text], dtype=int)
    expected = without[(before - 1).clip(0)] if kept else np.zeros(len(text))
    assert with_stops.tolist() == expected.tolist()


def test_influence_is_binomial_even_in_a_wide_window():
    assert influence(5) * 16 == pytest.approx([1, 4, 6, 4, 1])
    assert influence(3001).sum() == pytest.approx(1)


def test_a_text_longer_than_a_batch_has_the_same_curve(monkeypatch):
    matrix = build([(list("abcdef"), [("p", 1), ("q", 4)])], 5)
    text = list("abxcdefyab" * 5)
    [whole] = matrix.slide([text])
    monkeypatch.setattr("scd_core.scd.matrix._BATCH", 20)
    np.testing.assert_array_equal(matrix.slide([text])[0], whole)
