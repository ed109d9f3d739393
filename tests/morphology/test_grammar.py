import pytest
from hypothesis import given
from hypothesis import strategies as st

from scd_core.errors import UraiError
from scd_core.morphology import Analyser, Basis, read_word_list
from scd_core.morphology.analyser import grammar
from scd_core.morphology.features import features, unify
from scd_core.morphology.lexemes import Lexeme, Pattern
from scd_core.morphology.lexicon import core_lexicon
from scd_core.morphology.paradigm_table import derivations, paradigm_table
from scd_core.morphology.paradigms import inflect
from scd_core.morphology.sounds import alphabetical, is_tamil, written
from scd_core.morphology.stemming import lemmas_and_tags

LEXEMES = list(core_lexicon())
TRANSDUCER, _ = grammar(frozenset(), True)
ANALYSER = Analyser()


def assert_round_trip(lexeme):
    forms = inflect(lexeme)
    assert forms
    for form, wanted, _ in forms:
        assert (lexeme, wanted) in {(p.lexeme, p.features) for p in TRANSDUCER.analyse(form)}, form


@given(st.sampled_from(LEXEMES))
def test_every_generated_form_analyses_back_to_its_lemma_and_features(lexeme):
    assert_round_trip(lexeme)


def test_so_does_every_form_of_every_irregular_or_drawn_out_word():
    for lexeme in LEXEMES:
        if lexeme.irregular or lexeme.lemma.endswith("ūu"):
            assert_round_trip(lexeme)


@given(st.sampled_from(LEXEMES), st.booleans(), st.data())
def test_and_through_the_whole_pipeline_in_either_script(lexeme, tamil_script, data):
    form, wanted, _ = data.draw(st.sampled_from(inflect(lexeme)))
    found = ANALYSER.analyses(written(form, tamil_script))
    assert (written(lexeme.lemma, tamil_script), wanted) in {(a.lemma, a.features) for a in found}


@given(
    st.from_regex(r"[kpm][āē][lrṇ][ai][tp]", fullmatch=True),
    st.sampled_from([("am", "noun"), ("ai", "noun"), ("u", "verb-in"), ("i", "verb-tt")]),
    st.data(),
)
def test_the_guesser_offers_the_lemma_of_any_regular_new_word(body, kind, data):
    lexeme = Lexeme(body + kind[0], Pattern(kind[1]))
    form, wanted, _ = data.draw(st.sampled_from(inflect(lexeme)))
    assert (lexeme, wanted) in {g.whole()[1::3] for g in TRANSDUCER.guess(form)}


@pytest.mark.parametrize(
    ("lemma", "wanted", "form"),
    [
        ("மரம்", "case=accusative", "மரத்தை"),
        ("வீடு", "case=locative", "வீட்டில்"),
        ("கல்", "case=instrumental", "கல்லால்"),
        ("பூ", "number=plural case=dative", "பூக்களுக்கு"),
        ("பசு", "case=accusative", "பசுவை"),
        ("நான்", "case=dative", "எனக்கு"),
        ("அவை", "case=accusative", "அவற்றை"),
        ("வா", "tense=past person=3 gender=feminine", "வந்தாள்"),
        ("வா", "form=imperative number=plural", "வாருங்கள்"),
        ("கேள்", "tense=present person=1 number=singular", "கேட்கிறேன்"),
        ("நில்", "tense=future person=1 number=singular", "நிற்பேன்"),
        ("போ", "form=absolutive", "போய்"),
        ("ஓடு", "form=relative-participle tense=past", "ஓடிய"),
        ("koḷ", "form=absolutive", "koṇṭu"),
        ("naṭa", "form=infinitive", "naṭakka"),
        ("cey", "form=optative polarity=negative", "ceyyaṟka"),
    ],
)
def test_generates_the_usual_form_first(lemma, wanted, form):
    assert ANALYSER.generate(lemma, wanted)[0] == form


@pytest.mark.parametrize(
    ("word", "lemma", "morphs"),
    [
        ("மரங்களை", "மரம்", ["மரங்", "கள்", "ஐ"]),
        ("வந்தனன்", "வா", ["வந்த்", "அன்", "அன்"]),
        ("புத்தகத்தைப்", "புத்தகம்", ["புத்தகத்த்", "ஐ"]),
        ("அவனும்", "அவன்", ["அவன்", "உம்"]),
        ("செய்யப்பட்டது", "செய்", ["செய்ய்", "அ", "பட்டது"]),
        ("வந்துகொண்டிருக்கிறான்", "வா", ["வந்து", "கொண்டு", "இருக்கிறான்"]),
        ("toḻāar", "toḻu", ["toḻ", "ār"]),
        ("Nāṭṭiṟku", "nāṭu", ["nāṭṭ", "iṟku"]),
    ],
)
def test_analyses(word, lemma, morphs):
    first = ANALYSER.analyses(word)[0]
    assert (first.lemma, first.morphs, first.basis) == (lemma, morphs, Basis.LEXICON)


def test_real_ambiguity_is_kept():
    assert {(a.lemma, a.word_class) for a in ANALYSER.analyses("படி")} >= {
        ("படி", "verb"),
        ("படி", "noun"),
    }


def test_unification_narrows_choices_and_fails_on_a_contradiction():
    open_tense = features("tense=past|present")
    assert unify(open_tense, features("tense=past person=1")) == features("person=1 tense=past")
    assert unify(open_tense, features("tense=future")) is None


@pytest.mark.parametrize(
    ("sound", "unsound"), [("tōḻiyiṭam", "marattiṭam"), ("ceytāl", "ceykiṟāl")]
)
def test_an_analysis_stands_only_if_its_morphemes_unify(sound, unsound):
    assert TRANSDUCER.analyse(sound)
    assert not TRANSDUCER.analyse(unsound)


def test_a_guess_is_called_one_until_the_word_is_listed():
    guess = ANALYSER.analyses("கொடுவாளிப்பங்களில்")[0]
    assert (guess.lemma, guess.basis) == ("கொடுவாளிப்பம்", Basis.GUESS)
    listed = Analyser(word_list=read_word_list("koṭuvāḷippam")).analyses("கொடுவாளிப்பங்களில்")
    assert {(each.lemma, each.basis) for each in listed} == {("கொடுவாளிப்பம்", Basis.WORD_LIST)}


@pytest.mark.parametrize(
    "text",
    [
        "அனிச்சம்\nvaḻuvu verb-in",
        "Lemma;Pattern\r\n\r\nஅனிச்சம்;\r\nVaḻuvu;VERB-IN;to slip\r\n",
        "My list\n\npattern,lemma\nnoun,அனிச்சம்\nverb-in,vaḻuvu",
        '# mine\n"அனிச்சம்","noun"\n,\n"வழுவு"\t"verb-in"',
    ],
)
def test_a_word_list_as_people_type_it(text):
    assert read_word_list(text) == [
        Lexeme("aṉiccam", Pattern.NOUN),
        Lexeme("vaḻuvu", Pattern.VERB_IN),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("மரம்\nbird", "line 2: “bird” is not a word"),
        ("ஓடு verb", "line 1: “verb” is not a pattern"),
    ],
)
def test_a_faulty_word_list_names_the_line(text, cause):
    with pytest.raises(UraiError, match=cause):
        read_word_list(text)


@given(st.from_regex(r"[kyḵ]?[aāiu][kmlṭy]?[aiu]?", fullmatch=True), st.sampled_from(list(Pattern)))
def test_any_word_in_any_pattern_has_a_paradigm(lemma, pattern):
    assert paradigm_table(Lexeme(lemma, pattern), True)
    assert all(derivations(Lexeme(lemma, pattern), True).values())


def test_derivation():
    assert derivations(Lexeme("paṭi", Pattern.VERB_TT), False)["causative"] == "paṭippi"
    assert derivations(Lexeme("nal", Pattern.QUALITY), True) == {"quality": "நன்மை"}


def test_tamil_order_is_not_code_point_order():
    assert sorted("பனி பழம் பறவை பலா".split(), key=alphabetical) == "பலா பழம் பறவை பனி".split()
    assert (
        sorted("kai ko aḵtu kē ka au".split(), key=alphabetical) == "aḵtu au ka kē kai ko".split()
    )


def test_tells_tamil_from_other_languages():
    assert all(map(is_tamil, ["அகர முதல", "akara mutala", "तिण् नल् वीडु मुऴुदुम्"]))
    assert not any(map(is_tamil, ["the king said", "dharmakṣetre", "धर्मक्षेत्रे", "北冥有魚"]))


def test_forms_of_one_lemma_share_a_key_whatever_their_script():
    (one, tag), (other, _) = lemmas_and_tags(["மரத்தை", "maraṅkaḷ"])
    assert one == other == "maram"
    assert "accusative" in tag
    assert lemmas_and_tags(["Words", "of", "English"])[1] == ("of", "")
