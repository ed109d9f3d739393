"""Sentences and topics: every method's accuracy and time, and what sentences tell of the voices."""

import random
from dataclasses import replace
from itertools import accumulate

import numpy as np

from benchmarks import harness
from benchmarks.harness import cpu_timed, print_header, print_row, records, splits
from scd_core.detectors.methods import detect, train
from scd_core.formats import read_documents
from scd_core.segmentation.methods import SENTENCE_METHODS, TOPIC_METHODS
from scd_core.segmentation.sentences.abbreviations import LISTED
from scd_core.segmentation.sentences.segmenter import SentenceSegmenter
from scd_core.segmentation.sentences.style import Style
from scd_core.segmentation.sentences.teaching import stripped
from scd_core.segmentation.topics import cut_topics
from scd_core.text.cuts import segments
from scd_core.text.document import Document
from scd_core.text.tokens import words

SENTENCE_SETS = ("ttb", "ttb-bare", "ewt")
TOPIC_SETS = ("choi", "kural", "clinical")


def plain(gold):
    return [Document(record["id"], record["text"]) for record in gold]


def said(documents, layer):
    return [{"id": each.id, "starts": getattr(each, layer).starts()} for each in documents]


def sentences(reference, scorer):
    print_header("Set", "Method", "Errors per 100 words", "F1", "NIST", "Training s", "Running s")
    for name in SENTENCE_SETS:
        folder = reference / "structure" / f"sentences-{name}"
        teachers, gold = read_documents([folder / "train.jsonl"]), records(folder / "test.jsonl")
        targets = plain(gold)
        cuts_per_word = sum(len(r["starts"]) for r in gold) / sum(
            len(r["text"].split()) for r in gold
        )
        SentenceSegmenter.fit(teachers[:9], targets, "crf").cut(targets)  # Loads compiled code.
        for method in [None, *SENTENCE_METHODS]:
            lesson = (teachers, targets, method) if method else ([], targets, "rules")
            segmenter, training = cpu_timed(SentenceSegmenter.fit, *lesson)
            cut, running = cpu_timed(segmenter.cut, targets)
            score = scorer.score("sentences", gold, said(cut, "sentences"))
            errors = f"{score['nist'] * cuts_per_word:.2f}"
            times = f"{training:.2f}", f"{running:.2f}"
            print_row(name, method or "rules, untrained", errors, *score.values(), *times)


def commentary(reference, scorer):
    """Old Tamil: half of the printed Kural commentary teaches, and the rest loses its marks."""
    printed = read_documents([reference / "corpora" / "kural-printed" / "train.jsonl"])
    teachers, rest = printed[: len(printed) // 2], printed[len(printed) // 2 :]
    print_header("Text", "Method", "F1", "NIST")
    for style in (Style.BARE, Style.UNSPACED):
        run = stripped(rest, style, LISTED)
        gold = [{"id": run.id, "text": run.text, "starts": run.sentences.made}]
        for method in ("rules", "hybrid"):
            cut = SentenceSegmenter.fit(teachers, plain(gold), method).cut(plain(gold))
            score = scorer.score("sentences", gold, said(cut, "sentences"))
            print_row(style.value, method, *score.values())


def topics(reference, scorer):
    sets = {
        name: records(reference / "structure" / f"topics-{name}" / "test.jsonl")
        for name in TOPIC_SETS
    }
    sets["kural, uneven"] = [uneven(record) for record in sets["kural"]]
    sets["kural, one document"] = [as_one(sets["kural"])]
    print_header("Method", *(f"{name}: Pk, WindowDiff, s" for name in sets))

    def row(label, cut, kept=lambda gold: gold):
        cells = []
        for gold in sets.values():
            found, seconds = cpu_timed(cut, plain(gold))
            score = scorer.score("topics", kept(gold) or gold, said(found, "topics"))
            cells.append(f"{score['pk']:.3f}, {score['window_diff']:.3f}, {seconds:.1f}")
        print_row(label, *cells)

    cut_topics(plain(sets["kural"]))  # Loads compiled code.
    for method in TOPIC_METHODS:
        row(method, lambda documents, method=method: cut_topics(documents, method))
    row("no cuts", lambda documents: documents)
    row(
        "bayes, the untuned three quarters",
        cut_topics,
        lambda gold: [r for i, r in enumerate(gold) if i % 4],
    )
    row("bayes, each document by itself", lambda documents: [cut_topics([d])[0] for d in documents])


def as_one(gold):
    parts = [part for record in gold for part in segments(record["text"] + "\n", record["starts"])]
    return of_parts("whole", parts)


def of_parts(name, parts):
    return {"id": name, "text": "".join(parts)[:-1], "starts": [*accumulate(map(len, parts))][:-1]}


def uneven(record):
    """Each chapter cut down to between four and ten lines, so that no regularity can be learnt."""
    dice = random.Random(record["id"])
    chapters = [part.splitlines() for part in segments(record["text"], record["starts"])]
    parts = ["\n".join(lines[: dice.randint(4, 10)]) + "\n" for lines in chapters]
    return of_parts(record["id"], parts)


def voices(reference, scorer):
    """Cross-validation on the Kural's training part, the printed edition teaching the sentences."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    printed, bare = (
        read_documents([reference / "corpora" / name / "train.jsonl"])
        for name in ("kural-printed", "kural")
    )
    rows = []
    for taught, held_out in splits([len(document.text) for document in bare], 3):
        targets = [replace(bare[index].unlabelled(), base=None) for index in held_out]
        ids = {bare[index].id for index in taught}
        segmenter = SentenceSegmenter.fit([each for each in printed if each.id in ids], targets)
        detector = train([replace(bare[index], base=None) for index in taught])
        found = zip(held_out, segmenter.read(targets), detect(targets, detector), strict=True)
        rows += [word_rows(bare[index], *evidence) for index, *evidence in found]
    table = np.concatenate(rows)
    voice, change, cut = (table[:, column] == 1 for column in range(3))
    print_header("Measure", "Per 100")
    print_row("Words at which the voice changes", f"{100 * change.mean():.1f}")
    print_row("Predicted cuts at which it changes", f"{100 * change[cut].mean():.1f}")
    print_row("Changes that have a predicted cut", f"{100 * cut[change].mean():.1f}")
    for label, evidence in (("alone", table[:, 3:6]), ("with sentence cuts", table[:, 3:])):
        guess = cross_val_predict(LogisticRegression(max_iter=500), evidence, voice, cv=3)
        print_row(f"Words wrong, the detector {label}", f"{100 * (guess != voice).mean():.2f}")


def word_rows(document, reading, detection):
    """Voice, change, cut; the detector's odds around the word; the cuts' chances and products."""
    tokens = words(document.text, document.signs)
    voice = tokens.voices(document.voices())
    probability = detection.probability_of(tokens).clip(1e-4, 1 - 1e-4)
    odds = np.pad(np.log(probability / (1 - probability)), 1, "edge")
    chance_at = dict(zip(reading.offsets.tolist(), reading.chances, strict=True))
    chances = np.array([*(chance_at.get(start, 0) for start in tokens.starts.tolist()), 0])
    before, after = chances[:-1], chances[1:]
    truth = voice, np.diff(voice, prepend=voice[0]) != 0, np.isin(tokens.starts, reading.starts())
    cuts = before, after, before * odds[:-2], after * odds[2:]
    return np.column_stack([*truth, odds[1:-1], odds[:-2], odds[2:], *cuts])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sentences, commentary, topics, voices)}
    parser = harness.parser(__doc__)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](
            arguments.reference, harness.reference_module(arguments.reference, "score_structure")
        )
