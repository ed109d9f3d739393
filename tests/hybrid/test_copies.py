import numpy as np

from scd_core.detectors.hybrid.copies import shuffled, shuffled_copies, with_copies
from scd_core.detectors.hybrid.passage import Passage


def passage(text, fold=0):
    """Capitals are commentary."""
    forms = text.split()
    voices = np.array([int(form.isupper()) for form in forms])
    return Passage(forms, [" "] * len(forms), voices=voices, folds=np.full(len(forms), fold))


def test_shuffling_keeps_each_gloss_with_its_lemma_and_each_ending_in_its_passage():
    texts = ["a A A b b B c C Z", "d D e E f", "g G"]
    copies = shuffled(list(map(passage, texts)), np.random.default_rng(0))
    found = [" ".join(copy.forms) for copy in copies]
    assert found != texts[:2]
    assert [found[0][-5:], found[1][-1:]] == ["c C Z", "f"]
    for entry in ("a A A", "b b B", "d D", "e E"):
        assert " | ".join(found).count(entry) == 1
    assert all(copy.voices.tolist() == [form.isupper() for form in copy.forms] for copy in copies)


def test_a_word_keeps_its_fold_in_every_copy():
    passages = [passage(f"a{fold} A{fold} " * 9, fold) for fold in range(4)]
    copies = with_copies(passages) + shuffled_copies(passages)
    assert any(len(set(copy.folds)) > 1 for copy in copies)
    assert all(copy.folds.tolist() == [int(form[1]) for form in copy.forms] for copy in copies)
