import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM

from scd_core.detectors.decoding import decode
from scd_core.detectors.paper import PaperSettings, Training
from scd_core.detectors.paper.hmm import Hmm
from scd_core.detectors.paper.lattices import hmm_lattice, threshold_lattice
from scd_core.scd.intervals import discretise
from scd_core.text.document import Document
from scd_core.text.tokens import words

EXAMPLE_5 = np.array([0.8, 0.7, 0.6, 0.4, 0.2, 0.18, 0.24, 0.22, 0.22, 0.4, 0.54, 0.7])
TWENTY_WORDS = Document("example", " ".join(f"w{number}" for number in range(1, 21)))
TOKENS = words(TWENTY_WORDS.text)
# The example's 12 windows of 9 have their middles at the words 5 to 16.
CURVE = np.pad(EXAMPLE_5, 4, mode="edge")
TRUE = Hmm(
    np.array([[0.9, 0.1], [0.3, 0.7]]), np.array([[2, 5, 33, 40, 20], [60, 25, 9, 5, 1]]) / 100
)


def marked(lattice):
    return (np.flatnonzero(decode(TWENTY_WORDS, lattice).voices) + 1).tolist()


def on_hmmlearn(hmm):
    model = CategoricalHMM(2, random_state=1)
    model.startprob_, model.transmat_, model.emissionprob_ = [0.5, 0.5], hmm.steps, hmm.emissions
    return model


def test_example_5_gives_the_papers_observations():
    assert "".join("lmh"[y] for y in discretise(EXAMPLE_5, [0.3, 0.7])) == "hhmmlllllmmh"


def test_example_5_finds_the_words_9_to_13():
    settings = PaperSettings(window=9, boundaries=(0.3, 0.7))
    assert marked(hmm_lattice(TOKENS, CURVE, Hmm.initial(3), settings)) == [9, 10, 11, 12, 13]
    assert marked(threshold_lattice(TOKENS, CURVE, settings)) == [9, 10, 11, 12, 13]


def test_a_whole_window_reaches_four_words_further_each_way():
    settings = PaperSettings(window=9, boundaries=(0.3, 0.7), whole_window=True)
    assert marked(hmm_lattice(TOKENS, CURVE, Hmm.initial(3), settings)) == list(range(5, 18))
    assert marked(threshold_lattice(TOKENS, CURVE, settings)) == list(range(5, 18))


def test_a_similarity_at_the_threshold_is_base_text():
    assert marked(threshold_lattice(TOKENS, CURVE, PaperSettings(threshold=0.2))) == [10]


def test_the_initial_emissions_are_the_papers_but_never_zero():
    emissions = Hmm.initial().emissions
    papers = np.array([[0, 0.1, 0.5, 0.35, 0.05], [0.5, 0.35, 0.15, 0, 0]])
    assert emissions == pytest.approx(papers, abs=0.002)
    assert emissions.min() > 0


def test_our_decoder_agrees_with_hmmlearn():
    model = on_hmmlearn(TRUE)
    symbols = model.sample(500)[0]
    scores = TRUE.scores(symbols[:, 0])
    assert TRUE.chain.viterbi(scores).tolist() == model.predict(symbols).tolist()
    assert TRUE.chain.posteriors(scores) == pytest.approx(model.predict_proba(symbols))


@pytest.mark.parametrize("training", [Training.BAUM_WELCH, Training.COUNTS])
def test_training_recovers_the_model_that_made_the_curve(training):
    symbols, states = on_hmmlearn(TRUE).sample(8000)
    similarity = np.array([0.05, 0.15, 0.3, 0.5, 0.8])[symbols[:, 0]]
    learnt = Hmm.learnt(similarity, states, PaperSettings(training=training))
    assert learnt.steps == pytest.approx(TRUE.steps, abs=0.08)
    assert learnt.emissions == pytest.approx(TRUE.emissions, abs=0.08)


def test_states_that_baum_welch_leaves_swapped_are_put_back():
    swapped = Hmm(TRUE.steps[::-1, ::-1], TRUE.emissions[::-1])
    learnt = swapped._after_baum_welch(on_hmmlearn(TRUE).sample(8000)[0][:, 0])
    assert learnt.emissions == pytest.approx(TRUE.emissions, abs=0.08)


@pytest.mark.parametrize("training", Training)
@pytest.mark.parametrize("length", [0, 1, 5000])
def test_a_flat_curve_still_gives_distributions(training, length, caplog):
    hmm = Hmm.learnt(np.zeros(length), np.zeros(length, int), PaperSettings(training=training))
    assert [*hmm.steps.sum(1), *hmm.emissions.sum(1)] == pytest.approx([1] * 4)
    assert caplog.text == ""
