"""Word splits, lemmas, variant readings, lemmas as the SCD matrix's vocabulary, and speed."""

import random
from dataclasses import replace
from functools import cache, partial

from benchmarks.harness import (
    cpu_timed,
    parser,
    print_header,
    print_row,
    records,
    reference_module,
    timed,
)
from scd_core.detectors.paper import PaperSettings
from scd_core.detectors.paper.settings import Training
from scd_core.detectors.paper.similarity import HmmDetector
from scd_core.evaluation.trial import Trial
from scd_core.formats import read_documents
from scd_core.glossary import collate, compile_glossary
from scd_core.morphology import Analyser, Method, Word
from scd_core.morphology.analyser import grammar, warm_up
from scd_core.morphology.sounds import sounds_of
from scd_core.morphology.stemming import lemma_keys, lemmas_and_tags
from scd_core.text.document import Document
from scd_core.text.keys import sound_keys
from scd_core.text.tokens import words

_TRAININGS = Training.BAUM_WELCH, Training.COUNTS


def splits(reference):
    scorer = reference_module(reference, "score_structure").words
    folder = reference / "structure" / "words-tamilex"
    train, test = (read_documents([folder / f"{name}.jsonl"]) for name in ("train", "test"))
    kural, kuruntokai = ([d for d in train if d.id.startswith(work)] for work in ("TK", "KT"))

    def f1(method, teachers, gold):
        bare = [replace(document, word_splits=()) for document in gold]
        found = Analyser([*teachers, *bare], method=method).words_of_each(bare)
        said = [{"words": [word.form for word in each]} for each in found]
        right = [{"words": document.word_splits[0].words} for document in gold]
        return scorer(zip(right, said, strict=True))["f1"]

    few = random.Random(0).sample(train, 50)
    print_header("Method", "Untrained", "50 poems", "All", "Kural → Kuṟuntokai", "The reverse")
    for method in Method:
        trials = [([], test), (few, test), (train, test), (kural, kuruntokai), (kuruntokai, kural)]
        learning = trials[: 1 if method is Method.MORFESSOR else None]
        print_row(method, *(f1(method, *trial) for trial in learning))


def lemmas(reference):
    print_header("Treebank", "Method", "First lemma right, %", "Right lemma offered, %")
    for name in ("ta_mwtt-ud-test", "ta_ttb-ud-dev"):
        lines = (reference / "structure" / "treebanks" / f"{name}.conllu").read_text("utf-8")
        rows = [line.split("\t") for line in lines.splitlines()]
        gold = [row[1:3] for row in rows if row[0].isdigit() and row[3] != "PUNCT"]
        corpus = [Document(name, " ".join(form for form, _ in gold))]
        grammar, dictionary, morfessor = (Analyser(corpus, method=method) for method in Method)
        methods = {
            "the word as it stands": lambda form: [form],
            "Snowball stemmer": lambda form: PaperSettings(stemmer="tamil").keys([form]),
            "morfessor": _lemmas_by(morfessor),
            "dictionary": _lemmas_by(dictionary),
            "grammar without guesses": _lemmas_by(grammar, guesses=False),
            "grammar": _lemmas_by(grammar),
        }
        for method, offer in methods.items():
            offers = [(sounds_of(lemma), [*map(sounds_of, offer(form))]) for form, lemma in gold]
            first = sum([lemma] == offered[:1] for lemma, offered in offers)
            among = sum(lemma in offered for lemma, offered in offers)
            print_row(name, method, *(f"{100 * hits / len(gold):.1f}" for hits in (first, among)))


def _lemmas_by(analyser, guesses=True):
    return lambda form: [
        each.lemma for each in analyser.analyses(form) if guesses or not each.basis.is_guess
    ]


def variants(reference):
    """The editors' split words stand for a commentator's; then one word of each is altered."""
    poems = records(reference / "structure" / "words-tamilex" / "test.jsonl")
    chance, analyser = random.Random(0), Analyser()

    def quoting(poem, quoted):
        return Document(poem["id"], " ".join(quoted), base=poem["text"]).labelled([])

    def altered(quoted):
        at = chance.choice([at for at, word in enumerate(quoted) if len(word) > 3])
        inside = chance.randrange(1, len(quoted[at]) - 1)
        old = quoted[at][inside]
        new = chance.choice([s for s in ("aāiuo" if old in "aāiīuūeēoō" else "ktpmrl") if s != old])
        return [
            *quoted[:at],
            quoted[at][:inside] + new + quoted[at][inside + 1 :],
            *quoted[at + 1 :],
        ], at

    plain = collate([quoting(poem, poem["words"]) for poem in poems], analyser).variants
    changes = {poem["id"]: altered(poem["words"]) for poem in poems}
    found = collate([quoting(poem, changes[poem["id"]][0]) for poem in poems], analyser).variants
    hits = {v.document.id for v in found if _holds(v.reading, *changes[v.document.id])}
    print_header("Words", "Variants where only sandhi was undone", "Altered words found")
    print_row(sum(len(poem["words"]) for poem in poems), len(plain), f"{len(hits)} of {len(poems)}")


def _holds(reading, quoted, at):
    return quoted[at] in reading.split()


def vocabulary(reference):
    """Cross-validated on training files: the paper's HMM with each kind of word-to-key function."""
    print_header("Corpus", "Vocabulary", *(f"F1, {training}" for training in _TRAININGS))
    for corpus in ("kural", "tiruvaymoli"):
        documents = read_documents([reference / "corpora" / corpus / "train.jsonl"])
        trial, inducer = Trial.of(documents, 3), Analyser(documents, method=Method.MORFESSOR)
        induced = cache(lambda form, inducer=inducer: inducer.induced(Word(form, 0, 0)))
        vocabularies = {
            "words": sound_keys,
            "Snowball stems": PaperSettings(stemmer="tamil").keys,
            "lemmas": lemma_keys,
            "classes and features": lambda forms: [tag or "?" for _, tag in lemmas_and_tags(forms)],
            "induced stems": lambda forms, of=induced: [of(form).lemma for form in forms],
            "induced last morphs": lambda forms, of=induced: [
                of(form).morphs[-1] for form in forms
            ],
        }
        for name, keys in vocabularies.items():
            found = (_held_out(trial, keys, training) for training in _TRAININGS)
            print_row(
                corpus,
                name,
                *(f"{100 * trial.score(trial.predicted(each)).f1:.1f}" for each in found),
            )


def _held_out(trial, keys_of, training):
    class Settings(PaperSettings):
        def keys(self, forms):
            return keys_of(forms)

    lattices = []
    for fold in range(trial.fold_count):
        parts = list(zip(trial.documents, trial.folds == fold, strict=True))
        detector = HmmDetector.fit(
            [d for d, held in parts if not held], settings=Settings(training=training)
        )
        lattices += detector.weigh([d.unlabelled() for d, held in parts if held])
    return lattices


def speed(reference):
    kural = read_documents(sorted((reference / "corpora" / "kural-printed").glob("*.jsonl")))
    verse = [
        Document(d.id, d.text)
        for d in read_documents([reference / "structure" / "words-tamilex" / "train.jsonl"])
    ]
    long = [Document("long", "\n".join([document.text for document in kural] * 6))]
    print_header("Task", "Seconds", "CPU seconds", "Written words a CPU second")
    _report("Loading the grammar", warm_up)
    for name, documents in (
        ("verse", verse),
        ("the Kural with commentary", kural),
        ("one long text", long),
    ):
        count = sum(len(words(document.text)) for document in documents)
        _report(f"Splits and analyses of {name}", partial(_analyse, documents), count)
    _report("Compiling the Kural's glossary", partial(compile_glossary, kural, _fresh_analyser()))


def _report(task, work, count=0):
    (_, seconds), busy = cpu_timed(timed, work)
    print_row(task, f"{seconds:.2f}", f"{busy:.2f}", f"{count / busy:,.0f}" if count else "")


def _fresh_analyser():
    """One that has analysed no word yet."""
    grammar.cache_clear()
    return Analyser()


def _analyse(documents):
    analyser = _fresh_analyser()
    return [analyser.analyses(word) for each in analyser.words_of_each(documents) for word in each]


PARTS = {part.__name__: part for part in (speed, splits, lemmas, variants, vocabulary)}

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=PARTS, action="append")
    given = arguments.parse_args()
    for name, part in PARTS.items():
        if name in (given.only or PARTS):
            part(given.reference)
