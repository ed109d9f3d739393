import json
import unicodedata

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from scd_core.cli.main import main
from scd_core.morphology import Analyser, Basis
from scd_core.morphology.sounds import ALPHABET
from scd_core.morphology.words import stretch_of, with_choice, with_split
from scd_core.text.document import Document
from scd_core.text.layers import Sign, SignKind, WordSplit

ANALYSER = Analyser()


def split(text, analyser=ANALYSER):
    return " ".join(word.form for word in analyser.words(Document("1", text)))


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def jsonl(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("naṟṟā ṭoḻāa reṉiṉ", "nal tāḷ toḻāar eṉiṉ"),
        ("நற்றா டொழாஅ ரெனின்", "நல் தாள் தொழாஅர் எனின்"),
        (unicodedata.normalize("NFD", "Naṟṟā ṭoḻāa reṉiṉ"), "nal tāḷ toḻāar eṉiṉ"),
        ("அவனுமவளும் வந்தனரே", "அவன் உம் அவள் உம் வந்தனர் ஏ"),
        ("varuvārkol tōḻiyō", "varuvār kol tōḻi ō"),
        ("பெருங்கடற் பறவை", "பெரும் கடல் பறவை"),
        ("இவ்வூர்க் கண்ணீர்", "இ ஊர் கண்ணீர்"),
        ("அவன் பள்ளிக்குச் சென்றான்.", "அவன் பள்ளிக்கு சென்றான்"),
        ("மழை 12 rain பெய்தது", "மழை 12 rain பெய்தது"),
        ("The time of மழையும் is mine", "The time of மழை உம் is mine"),
        ("mutala veḻuttellā māti\nmutaṟṟē yulaku", "mutala eḻuttu ellām āti mutaṟṟu ē ulaku"),
        ("The time is not mine", "The time is not mine"),
        ("", ""),
    ],
)
def test_rules_undo_sandhi_and_clitics(text, words):
    assert split(text) == words


def test_each_word_is_tied_to_its_letters():
    text = "கெடுமறிவு, மழையும்"
    found = ANALYSER.words(Document("1", text))
    assert [(word.form, text[word.start : word.end]) for word in found] == [
        ("கெடும்", "கெடும"),
        ("அறிவு", "மறிவு"),
        ("மழை", "மழை"),
        ("உம்", "யும்"),
    ]


def test_a_word_broken_by_a_folio_number_is_one_word():
    document = Document("1", "மரத்-\n[12b]தில்", signs=(Sign(4, 11, SignKind.FOLIO, True),))
    assert [word[:3] for word in ANALYSER.words(document)] == [("மரத்தில்", 0, 15)]


@given(
    st.text(ALPHABET + "  \n,", max_size=90)
    | st.text("கமலன்ாிுஅஇ ́x1", max_size=60)
    | st.text(max_size=30)
)
def test_any_text_gives_words_in_order_that_leave_no_letter_out(text):
    found = ANALYSER.words(Document("1", text))
    assert all(word.form and 0 <= word.start < word.end <= len(text) for word in found)
    assert [word.start for word in found] == sorted(word.start for word in found)
    covered = {at for word in found for at in range(word.start, word.end)}
    assert all(at in covered for at, sign in enumerate(text) if sign in "aāūōகஅx")
    assert all(ANALYSER.analyses(word) for word in found)


def test_a_text_is_split_alike_alone_and_among_others():
    documents = [
        Document(str(n), text) for n, text in enumerate(["naṟṟā ṭoḻāa", "k", "reṉiṉ maḻaik"])
    ]
    assert list(ANALYSER.words_of_each(documents)) == [ANALYSER.words(each) for each in documents]


def test_a_corrected_split_stands_and_teaches():
    text = "அவன் மலைநாடன் வந்தான்"
    assert split(text) == "அவன் மலை நாடன் வந்தான்"
    corrected = with_split(Document("1", text), WordSplit(5, 13, ("மலைநாடன்",)))
    taught = Analyser([corrected])
    assert [(w.form, w.is_decided) for w in taught.words(corrected)][1] == ("மலைநாடன்", True)
    assert split("மலைநாடன் சென்றான்", taught) == "மலைநாடன் சென்றான்"
    assert split("naṟṟā ṭoḻāa reṉiṉ", taught) == "nal tāḷ toḻāar eṉiṉ"


def test_a_stretch_takes_in_the_written_words_that_sandhi_ties_together():
    document = Document("1", "vāḻi naṟṟā ṭoḻāa reṉiṉ maḻai")
    stretch, _ = stretch_of(document, ANALYSER.words(document), 6, 7)
    assert stretch == WordSplit(5, 22, ("nal", "tāḷ", "toḻāar", "eṉiṉ"))


def test_a_chosen_analysis_holds_in_its_place_and_leads_elsewhere():
    first, second = (analysis.label for analysis in ANALYSER.analyses("படி")[:2])
    document = Document("1", "படி படி படி படி")
    for start, label in ((0, second), (4, second), (8, first)):
        document = with_split(
            document, with_choice(WordSplit(start, start + 3, ("படி",)), 0, label)
        )
    analyser = Analyser([document])
    best = [analyser.analyses(word)[0] for word in analyser.words(document)]
    assert [analysis.label for analysis in best] == [second, second, first, second]
    assert best[3].basis is Basis.CONFIRMED


def test_another_language_gets_induced_morphs_called_guesses():
    stems = "walk jump play work help look talk call paint climb".split()
    corpus = Document(
        "1", " ".join(stem + end for stem in stems for end in ("", "ing", "ed", "ers"))
    )
    analyser = Analyser([corpus])
    [analysis] = analyser.analyses(analyser.words(corpus)[1])
    assert (analysis.lemma, analysis.morphs) == ("walk", ["walk", "ing"])
    assert analysis.basis is Basis.INDUCED and analysis.basis.is_guess


def test_the_command_learns_from_train_and_does_not_echo_given_words(tmp_path):
    train = jsonl(
        tmp_path / "train.jsonl", {"id": "t", "text": "malaināṭaṉ", "words": ["malaināṭaṉ"]}
    )
    texts = jsonl(tmp_path / "in.jsonl", {"id": "a", "text": "malaināṭaṉē", "words": ["x"]})
    assert json.loads(run("words", texts).stdout)["words"] == ["malai", "nāṭaṉ", "ē"]
    assert json.loads(run("words", texts, "--keep").stdout)["words"] == ["x"]
    record = json.loads(run("words", texts, "--train", train, "--analyses").stdout)
    assert (record["words"], record["places"]) == (["malaināṭaṉ", "ē"], [[0, 10], [10, 11]])
    assert (record["guessed"], record["analyses"][1][0]["class"]) == ([0], "clitic")


@pytest.mark.parametrize(("method", "words"), [("dictionary", 2), ("morfessor", 1)])
def test_the_other_methods(tmp_path, method, words):
    texts = jsonl(tmp_path / "in.jsonl", {"id": "a", "text": "malaināṭu"})
    assert len(json.loads(run("words", texts, "--method", method).stdout)["words"]) == words


def test_training_without_splits_is_refused(tmp_path):
    texts = jsonl(tmp_path / "in.jsonl", {"id": "a", "text": "மழை"})
    result = run("words", texts, "--train", texts)
    assert result.exit_code == 2
    assert "has no corrected splits" in result.stderr


def test_analyse_and_paradigm(tmp_path):
    lines = run("analyse", "-", input="வந்தாள்\nmarattai\n").stdout.splitlines()
    assert [json.loads(line)["analyses"][0]["lemma"] for line in lines] == ["வா", "maram"]
    assert "மரத்துக்கு" in run("paradigm", "மரம்").stdout
    assert run("paradigm", "pūtaṇam").exit_code == 2
    (tmp_path / "mine.txt").write_text("pūtaṇam", "utf-16")
    listed = run("paradigm", "pūtaṇam", "case=accusative", "--word-list", tmp_path / "mine.txt")
    assert listed.stdout.split()[0] == "pūtaṇattai"


def test_in_prose_no_word_reaches_over_a_space_however_foreign():
    text = "அதிபர் ஹியுகோ ரூ தந்த லாரி டெஸ்ட் விக்கெட், பிரணாப் முகர்ஜி"
    assert not any(
        " " in text[word.start : word.end] for word in ANALYSER.words(Document("1", text))
    )
