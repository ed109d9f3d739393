import numpy as np

from scd_core.detectors.hybrid.copies import shuffled, shuffled_within_folds
from scd_core.detectors.hybrid.passage import Passage


def passage(text, fold=0):
    """Capitals are commentary."""
    forms = text.split()
    voices = np.array([int(form.isupper()) for form in forms])
    return Passage(forms, [" "] * len(forms), voices=voices, fold=fold)


def test_shuffling_keeps_each_gloss_with_its_lemma_and_each_ending_in_its_passage():
    texts = ["a A A b b B c C Z", "d D e E f", "g G"]
    copies = shuffled(list(map(passage, texts)), np.random.default_rng(0))
    found = [" ".join(copy.forms) for copy in copies]
    assert found != texts[:2]
    assert [found[0][-5:], found[1][-1:]] == ["c C Z", "f"]
    for entry in ("a A A", "b b B", "d D", "e E"):
        assert " | ".join(found).count(entry) == 1
    assert all(copy.voices.tolist() == [form.isupper() for form in copy.forms] for copy in copies)


def test_no_word_is_shuffled_into_a_fold_whose_counts_hold_its_label():
    passages = [passage(f"a{fold} A{fold} " * 9, fold) for fold in (0, 0, 1, 1)]
    copies = shuffled_within_folds(passages)
    assert len(copies) == 2 * len(passages)
    assert all(form.endswith(str(copy.fold)) for copy in copies for form in copy.forms)
