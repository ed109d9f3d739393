"""The paper's experiment on our corpora, the uses of its matrix, and its speed on a large text."""

import random
import resource
from dataclasses import replace

import numpy as np

from benchmarks.harness import cpu_timed, parser, print_header, print_row
from scd_core.detectors.methods import detect, train
from scd_core.detectors.paper import PAPER_SETTINGS
from scd_core.detectors.paper.settings import english_stop_words
from scd_core.evaluation import Trial
from scd_core.evaluation.comparison import figures
from scd_core.evaluation.paper_evidence import PaperEvidence
from scd_core.evaluation.tuning import best_settings
from scd_core.formats import read_documents
from scd_core.formats.cleaning import base_text
from scd_core.scd.library import Library
from scd_core.text.document import Document
from scd_core.text.tokens import words

RUNS = {
    "word-based": ("word", {}),
    "threshold": ("threshold", {}),
    "initial HMM": ("hmm", {"training": "none"}),
    "trained HMM": ("hmm", {}),
    "trained HMM, whole windows": ("hmm", {"whole_window": True}),
    "HMM from counts": ("hmm", {"training": "counts"}),
}


def corpus(reference, name, *parts):
    paths = [reference / "corpora" / name / f"{part}.jsonl" for part in parts or ("train", "test")]
    return read_documents(paths)


def experiment(reference):
    english = {"stemmer": "english", "stop_words": english_stop_words()}
    for name, papers in (
        ("kural", {"threshold": 0.1}),
        ("cities-us", english),
        ("cities-eu", english),
    ):
        trial = Trial.of(corpus(reference, name), folds=10, most_characters=None)
        floor = figures(trial.score(np.ones_like(trial.truth)))
        print_header(f"`{name}`", *floor)
        print_row("everything is commentary", *floor.values())
        for row, (method, options) in RUNS.items():
            predicted = trial.predicted(trial.held_out(method, **papers, **options))
            print_row(row, *figures(trial.score(predicted)).values())
        evidence = PaperEvidence(trial)
        best = best_settings(evidence, "hmm", replace(PAPER_SETTINGS, **papers))
        print_row(
            f"HMM, best values (window {best.window})",
            *figures(evidence.score("hmm", best)).values(),
        )


def library_of(documents):
    return Library(documents, PAPER_SETTINGS.keys, PAPER_SETTINGS.window)


def unlike(reference):
    names = ("kural", "tiruvaymoli", "cities-us", "talmud")
    print_header("Called unlike the corpus", *names)
    for name in names:
        library = library_of(corpus(reference, name, "train"))
        tests = (corpus(reference, other, "test") for other in names)
        shares = [np.mean([library.familiarity(each).is_unlike for each in test]) for test in tests]
        print_row(name, *(f"{share:.0%}" for share in shares))


def similar(reference):
    def chapter(name):
        return (int(name.removeprefix("kural-")[:4]) - 1) // 10

    documents = corpus(reference, "kural")
    library = library_of(documents)
    poems = [Document(document.id, base_text(document)) for document in documents]
    print_header("Most similar Kural verse is of the same chapter", "Share")
    for row, asked in (("with commentary", documents), ("the poem alone", poems)):
        nearest = [(each.id, library.similar(each, 1)) for each in asked]
        hits = [bool(found) and chapter(found[0].id) == chapter(name) for name, found in nearest]
        print_row(row, f"{np.mean(hits):.0%}")


def shuffled_copies(documents, total, chance):
    """Each document with its words replaced by draws from the corpus: new windows, same counts."""
    pool = [form for document in documents for form in words(document.text).forms]
    count = 0
    while count < total:
        document = chance.choice(documents)
        text, spans = "", []
        for span in document.voices():
            drawn = chance.choices(pool, k=len(document.text[span.start : span.end].split()))
            piece, count = " ".join(drawn), count + len(drawn)
            spans += [(len(text), len(text) + len(piece))] * span.voice
            text += piece + " "
        yield Document(str(count), text).labelled(spans)


def speed(reference, total=1_000_000):
    print_header(
        f"{total:,} words each way", "Training, CPU s", "Detection, CPU s", "Peak memory, MB"
    )
    for name in ("kural", "cities-us"):
        documents, chance = corpus(reference, name), random.Random(1)
        taught = list(shuffled_copies(documents, total, chance))
        new = [each.unlabelled() for each in shuffled_copies(documents, total, chance)]
        detector, training = cpu_timed(train, taught, "hmm")
        detection = cpu_timed(detect, new, detector)[1]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print_row(f"words of `{name}`", f"{training:.1f}", f"{detection:.1f}", peak)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (experiment, unlike, similar, speed)}
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=parts)
    given = arguments.parse_args()
    for name in [given.only] if given.only else parts:
        parts[name](given.reference)
