import pytest
from hypothesis import given
from hypothesis import strategies as st

from scd_core.text.keys import leaf_key, sound_key, sound_keys
from scd_core.text.scripts import to_iso, to_tamil

SIGNS = ["", *"ாிீுூெேைொோௌ்"]
TAMIL_LETTERS = [*"அஆஇஈஉஊஎஏஐஒஓஔஃ", *(c + s for c in "கஙசஞடணதநபமயரலவழளறனஜஷஸஹ" for s in SIGNS)]


@pytest.mark.parametrize(
    "spellings",
    [
        ["தமிழ்", "tamiḻ", "Tamil\u0331", "तमिऴ्"],
        ["க\u0bcaடி", "க\u0bc6\u0bbeடி", "koṭi"],
        ["ḵ", "k\u0331", "k\u0332", "ஃ"],
        ["k\u014dl", "ko\u0304l", "KŌL", "கோல்"],
        ["சுடர்", "सुडर्", "cuṭar"],
        ["dharma", "धर्म", "\U00011327\U00011330\U0001134d\U0001132e"],
    ],
)
def test_one_word_has_one_key(spellings):
    assert len(set(sound_keys(spellings))) == 1


def test_vowel_length_tells_words_apart():
    assert sound_key("kōl") != sound_key("kol")


@pytest.mark.parametrize(
    ("printed", "leaf"), [("கேடும்", "கெடும"), ("போல்", "பொல"), ("அவர்", "அவா"), ("அரி", "அாி")]
)
def test_palm_leaf_spelling_matches_print(printed, leaf):
    assert leaf_key(sound_key(printed)) == leaf_key(sound_key(leaf))


def test_transliteration():
    assert to_iso("கௌவை, அஃது [12]") == "kauvai, aḵtu [12]"
    assert to_tamil("Kauvai, aḵtu [12]") == "கௌவை, அஃது [12]"


@given(st.lists(st.sampled_from([*TAMIL_LETTERS, " "])).map("".join))
def test_tamil_comes_back_from_iso(text):
    assert to_tamil(to_iso(text)) == text
