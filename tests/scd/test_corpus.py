import numpy as np

from scd_core.scd.corpus import Corpus
from scd_core.scd.held_out import practice_curve
from scd_core.scd.matrix import ScdMatrix
from scd_core.text.document import Document
from scd_core.text.layers import Note
from scd_core.text.spans import By, Span, Voice


def rows(*documents, window=3):
    matrix = ScdMatrix.build(Corpus.read(documents, list), window)
    keys = np.array(matrix.vocabulary.keys)
    return {
        scd.text: "".join(sorted(keys[row > 0]))
        for scd, row in zip(matrix.scds, matrix.weights.toarray(), strict=True)
    }


def test_a_window_reaches_over_commentary_but_not_into_another_document():
    first = Document("1", "a b P c Q").labelled([(4, 5), (8, 9)])
    assert rows(first, Document("2", "d e").labelled([])) == {"P": "abc", "Q": "bc"}


def test_an_introduction_has_no_window():
    assert rows(Document("1", "P a b").labelled([(0, 1)])) == {}


def test_the_editors_lemma_moves_or_removes_the_window():
    base = Document("1", "a b c d P").labelled([])
    assert rows(base.decide([Span(8, 9, lemma=(0, 1))])) == {"P": "ab"}
    assert rows(base.decide([Span(8, 9, lemma=(8, 8))])) == {}


def test_only_what_a_person_has_read_is_learnt():
    text = "a b P c d"
    assert rows(Document("1", text).labelled([(4, 5)], By.BULK)) == {}
    assert rows(Document("1", text, suggestions=(Span(4, 5, by=By.MODEL),))) == {}
    assert rows(Document("1", text, notes=(Note(0, 1, "Q", By.MODEL),))) == {}
    partly = Document("1", text).decide(
        [Span(0, 4, Voice.BASE), Span(4, 5), Span(8, 9, Voice.BASE)]
    )
    assert rows(partly) == {"P": "ab"}


def test_a_document_does_not_find_its_own_scds():
    documents = [Document(name, f"a b {name}").labelled([(4, 5)]) for name in "PQ"]
    matrix = ScdMatrix.build(Corpus.read(documents, list), 3)
    for own, other in ("PQ", "QP"):
        [matches] = matrix.slide([["a", "b"]], without=own)
        assert {matrix.scds[row].text for row in matches.rows} == {other}


def test_the_practice_curve_is_held_out():
    strangers = [Document(f"{n}", f"a{n} b{n} P{n}").labelled([(6, 8)]) for n in range(6)]
    similarity, voices = practice_curve(Corpus.read(strangers, list), 3)
    assert similarity.tolist() == [0] * 18
    assert voices.tolist() == [0, 0, 1] * 6
