import unicodedata
from dataclasses import replace

import pytest

from scd_core.segmentation.sentences.segmenter import SentenceSegmenter
from scd_core.text.cuts import Cuts, segments
from scd_core.text.document import Document
from scd_core.text.layers import Sign, SignKind
from scd_core.text.scripts import to_iso

TAMIL = [
    "அகர முதல. ‖(இ-ள்.) எழுத்து அகரத்தை முதலாக உடையது. ‖அது போல உலகம்.",
    "இதனை உ. வே. சா. பதிப்பித்தார். ‖அவர் தி.மு.க. தலைவர் அல்லர்.",
    "இது ஆகுபெயர் (தொல். சொல். 12) ஆயிற்று. ‖அது வேறு.",
    "இது ஆகுபெயர். (தொல். சொல். 12) ‖அது வேறு.",
    "மழை அமிழ்தம் எ-று. ‖அது வேறு.",
    "“யார் வந்தார்?” என்று கேட்டான். ‖“நான்.” ‖அவன் சிரித்தான்.",
    "அவன் வந்தான்.‖அவள் போனாள்.",
    "1. அகர முதல. ‖2. கற்றதனால் ஆய பயன்.",
    "அவன் நேற்று வந்தான் ‖மழை பெய்கிறது என்று அவள் கூறினாள் ‖ஆனால் வெயில் அடித்தது",
]
OTHERS = [
    "Dr. Smith paid 3.50 at example.com, e.g. by card. ‖J. R. Firth left the U.S. ‖He wept.",
    "Wait... and see! ‖Is it no. 5? ‖No. ‖Never.",
    "A heading\n\n‖A wrapped\r\nline. ‖The end.  ",
    "धर्मक्षेत्रे कुरुक्षेत्रे । ‖किमकुर्वत सञ्जय ॥ १ ॥ ‖दृष्ट्वा तु",
    "北冥有魚。‖「其名為鯤！」‖鯤之大",
    "هل جاء؟ ‖نعم جاء.",
]


def cut(document, **options):
    [found] = SentenceSegmenter.fit([], [document], "rules", **options).cut([document])
    return "‖".join(segments(found.text, found.sentences.starts()))


def marked(text):
    return cut(Document("d", text.replace("‖", "")))


@pytest.mark.parametrize("text", TAMIL + OTHERS)
def test_the_rules_know_the_habits_of_writers(text):
    assert marked(text) == text


@pytest.mark.parametrize("text", TAMIL)
@pytest.mark.parametrize("respell", [to_iso, lambda text: unicodedata.normalize("NFD", text)])
def test_another_script_or_composition_gives_the_same_sentences(text, respell):
    assert marked(respell(text)) == respell(text)


def test_the_stop_in_a_folio_number_ends_nothing():
    signs = (Sign(7, 15, SignKind.FOLIO),)
    assert cut(Document("d", "It was [Xq. Ab] there. Yes.", signs=signs)).count("‖") == 1


def test_an_abbreviation_can_be_given():
    document = Document("d", "See Xyz. Two. Then stop.")
    assert cut(document) == "See Xyz. ‖Two. ‖Then stop."
    assert cut(document, abbreviations=["xyz."]) == "See Xyz. Two. ‖Then stop."


def test_one_correction_teaches_an_abbreviation_for_the_whole_text():
    document = Document("d", "See Xyz. Two. See Xyz. Three.")
    corrected = replace(document, sentences=Cuts().decide(7, 10))
    assert cut(corrected) == "See Xyz. Two. ‖See Xyz. Three."


def test_joining_after_a_verb_teaches_no_abbreviation():
    document = Document("d", "மழை வந்தது. அது நன்று. வெயில் வந்தது. அது தீது.")
    assert cut(replace(document, sentences=Cuts().decide(10, 13))).count("‖") == 2


def test_a_stop_may_abbreviate_or_end_a_sentence_or_both():
    document = Document("d", "Dr. Roy came. He left the U.S. He wept.")
    [reading] = SentenceSegmenter.fit([], [document], "rules").read([document])
    assert set(reading.abbreviations()) - set(reading.starts()) >= {4}
    assert set(reading.starts()) - set(reading.abbreviations()) == {14}
    assert set(reading.starts()) & set(reading.abbreviations()) == {31}
