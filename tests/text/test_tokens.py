import pytest
from hypothesis import given
from hypothesis import strategies as st

from scd_core.text.layers import Sign, SignKind
from scd_core.text.letters import snap_to_letters
from scd_core.text.spans import Span, Voice
from scd_core.text.style import Style
from scd_core.text.tokens import UNDECIDED, letters, words


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("தமிழ் மொழி", ["தமிழ்", "மொழி"]),
        ("tamil\u0331", ["tamil\u0331"]),
        ("தரலான்-ஒழுக்கம்", ["தரலான்", "ஒழுக்கம்"]),
        ("\U00011315\U0001133e அகர", ["\U00011315\U0001133e", "அகர"]),
        ("聖人a達\U00024925", ["聖", "人", "a", "達", "\U00024925"]),
        ("क्\u200dष 12", ["क्\u200dष", "12"]),
        ("", []),
    ],
)
def test_words(text, forms):
    assert words(text).forms == forms


@pytest.mark.parametrize("cut", [words, letters])
@given(text=st.text(st.characters(exclude_characters="\u2060")))
def test_tokens_and_gaps_rejoin_to_the_text(cut, text):
    tokens = cut(text)
    assert [text[a:b] for a, b in zip(tokens.starts, tokens.ends, strict=True)] == tokens.forms
    assert "".join(map("".join, zip(tokens.gaps, [*tokens.forms, ""], strict=True))) == text


def test_a_word_broken_by_a_line_end_and_a_folio_number_is_one_word():
    text = "அகர முத-\n[12b]லாக [13a] ஆதி"
    signs = [
        Sign(7, 9, SignKind.BREAK, True),
        Sign(9, 14, SignKind.FOLIO, True),
        Sign(18, 23, SignKind.FOLIO),
    ]
    tokens = words(text, signs)
    assert tokens.forms == ["அகர", "முதலாக", "ஆதி"]
    assert text[tokens.starts[1] : tokens.ends[1]] == "முத-\n[12b]லாக"


def test_a_token_has_the_voice_of_its_middle():
    layer = [Span(0, 3, Voice.BASE), Span(5, 9, Voice.COMMENTARY)]
    assert words("one two, three").voices(layer).tolist() == [0, 1, UNDECIDED]


@pytest.mark.parametrize(
    ("text", "asked", "widened"),
    [("மொழி", (0, 1), (0, 2)), ("மொழி", (1, 3), (0, 4)), ("👩\u200d🏫 a", (0, 1), (0, 3))],
)
def test_ranges_widen_to_whole_letters(text, asked, widened):
    assert snap_to_letters(text, *asked) == widened


@pytest.mark.parametrize(
    ("text", "style"),
    [
        ("வான் மழை பெய்ய மேகம் காலத்தில் நீரைப் பொழிதலால் வயல் விளையும்", Style()),
        ("வான்மழைபெய்யமேகம்காலத்தில்நீரைப்பொழிதலால்", Style(unspaced=True)),
        ("வானமழைபெயயமெகமகாலததிலநீரைபபொழிதலால", Style(unspaced=True, leaf=True)),
        ("மழை", Style()),
        ("聖人達綢繆" * 20, Style()),
    ],
)
def test_style_is_read_off_the_text(text, style):
    assert Style.of(words(text)) == style
