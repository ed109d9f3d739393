"""The parts that need no extra."""

import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from streamlit.testing.v1 import AppTest

from scd_core.cli.main import main
from scd_core.detectors.hybrid.lattices import POEM_NOTICES, lattice
from scd_core.detectors.hybrid.passage import Passage
from scd_core.detectors.neural import supply
from scd_core.detectors.neural.experience import Experience
from scd_core.detectors.neural.joining import SILENT, UNLIKE, joined
from scd_core.detectors.neural.rendering import is_tamil, render
from scd_core.progress import with_time_left
from scd_core.project import Project, library
from scd_core.text.document import Document
from scd_core.text.tokens import letters, words
from scd_core.ui.site import ASSETS, pages

TAMIL = "அகர முதல எழுத்தெல்லாம், ஆதி பகவன் முதற்றே உலகை"
TYPINGS = [
    TAMIL,
    "Akara mutala eḻuttellām, āti pakavaṉ mutaṟṟē ulakai",
    "अगर मुदल ऎऴुत्तॆल्लाम्, आदि पगवऩ् मुदऱ्ऱे उलगै",
]


@pytest.mark.parametrize("cut", [words, letters])
@pytest.mark.parametrize("text", TYPINGS)
def test_tamil_is_shown_in_tamil_script(text, cut):
    passage = Passage.of(cut(text))
    assert is_tamil([passage])
    shown = render(passage, tamil=True)
    assert shown.text == TAMIL
    assert len(shown.starts) == len(passage)
    assert shown.text[shown.starts[-1] : shown.ends[-1]] == ("உலகை" if cut is words else "கை")


@pytest.mark.parametrize("text", ["dharmakṣetre kurukṣetre", "धर्मक्षेत्रे कुरुक्षेत्रे", "A tale, told"])
def test_other_languages_are_shown_as_typed(text):
    passage = Passage.of(words(text))
    assert render(passage, is_tamil([passage])).text == text


def test_the_encoder_counts_for_less_beside_a_poem_or_a_better_taught_detector():
    plain, with_poem = Document("1", "a b"), Document("1", "a b", base="a")
    empty, scores = lattice(words("a b"), np.zeros((2, 8)), False, ()), np.ones((2, 8))
    full = joined(plain, empty, scores).scores
    assert (joined(with_poem, empty, scores).scores > 0).all()
    assert (joined(with_poem, empty, scores).scores < full).all()
    assert (joined(plain, empty, scores, say=0.3).scores < full).all()
    unused = lattice(words("a b"), np.zeros((2, 8)), False, POEM_NOTICES["wrong"])
    assert (joined(with_poem, unused, scores).scores == full).all()
    assert joined(plain, empty, SILENT).notices == (UNLIKE,)


def test_the_encoder_counts_for_less_on_odd_lengths_and_beside_a_better_taught_detector():
    def experience(length):
        return Experience.of([Passage(["a"] * length, [" "] * length, None, np.ones(length))] * 10)

    verses, chapters = experience(40), experience(1000)
    assert verses.say(50, 400) == chapters.say(100_000, 10_000) == 1
    assert 0 == verses.say(7, 400) < verses.say(5000, 400) < chapters.say(30, 10_000)
    assert verses.say(50, 4000) < verses.say(50, 800) < 1


def test_stored_scores_outlast_an_edit_until_the_text_is_read_again(tmp_path):
    old, new = Document("1", "a b c d"), Document("1", "a x y c d")
    with Project(tmp_path / "a.urai") as project:
        model = project.database.write("INSERT INTO models VALUES (NULL, 'neural', '', '{}', '')")
        stored, scores = project.encoder_scores, np.arange(1, 5)[:, None] * np.ones(8)
        stored.keep(model, [(old, words(old.text), scores)])
        assert (stored.get(model, old, words(old.text)) == scores).all()
        assert not stored.missed
        assert stored.get(model, new, words(new.text))[:, 0].tolist() == [1, 0, 0, 3, 4]
        assert stored.missed
        assert stored.unread(model, [old, new]) == [new]


def test_time_left_follows_the_pace_of_the_step():
    steps, moments = [], iter([0, 60, 60, 100, 160, 160])
    progress = with_time_left(lambda _, step: steps.append(step), moments.__next__)
    for share, step in [(0, "Reading"), (0.1, "Reading"), (0.2, "Learning"), (0.4, "Learning")]:
        progress(share, step)
    assert steps[1:] == [
        "Reading: about 9 minutes left",
        "Learning",
        "Learning: about 3 minutes left",
    ]


def test_without_the_extra_the_command_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setattr(supply, "find_spec", lambda name: None)
    texts, model = str(ASSETS / "examples" / "tamil.jsonl"), tmp_path / "model"
    result = CliRunner().invoke(main, ["train", texts, "--method", "neural", "-o", str(model)])
    assert result.exit_code == 2
    assert 'pip install ".[neural]"' in result.stderr
    assert not model.exists()


def test_without_the_extra_the_page_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setattr(supply, "find_spec", lambda name: None)
    monkeypatch.setenv("URAI_HOME", str(tmp_path))
    monkeypatch.setenv("URAI_PROJECT", str(tmp_path / "test.urai"))
    library.shared(tmp_path / "test.urai").change("Add", [Document("1", TAMIL)])
    page = AppTest.from_file(pages()["Train"], default_timeout=60).run()
    assert page.code[0].value.endswith('pip install ".[neural]"')
    assert not any("thorough" in button.label for button in page.button)


def test_the_app_does_not_import_torch():
    code = "import sys, scd_core.ui.train.thorough; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
