"""The default detector's errors under each condition, beside the targets and a plain CRF."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks import harness
from scd_core.alignment import locate
from scd_core.detectors.methods import detect, train
from scd_core.text.document import Document
from scd_core.text.tokens import words

BY_LETTER = ("kural-palmleaf", "pramanavarttika")


class Corpora:
    def __init__(self, reference):
        self.reference = reference
        self.scorer = harness.reference_module(reference, "score")
        self.model = cache(self._model)

    def path(self, name, part):
        return self.reference / "corpora" / name / f"{part}.jsonl"

    def read(self, name, part="test"):
        return [
            Document(record["id"], record["text"], base=record.get("base")).labelled(
                record["spans"]
            )
            for record in harness.records(self.path(name, part))
        ]

    def _model(self, name, poems=False, first=None, method="hybrid"):
        documents = self.read(name, "train")[:first]
        return train(documents if poems else without_poems(documents), method)

    def error(self, name, gold, predicted):
        scores = self.scorer.score(list(map(record_of, gold)), predicted)
        return scores["letter_error" if name in BY_LETTER else "word_error"]

    def peer(self, name):
        command = [sys.executable, "-B", self.reference / "baseline_crf.py"]
        command += [self.path(name, "train"), self.path(name, "test")]
        command += ["--letters"] * (name in (*BY_LETTER, "zhuangzi"))
        lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
        return self.error(name, self.read(name), list(map(json.loads, lines)))


def record_of(document):
    spans = [span[:2] for span in document.commentary()]
    return {"id": document.id, "text": document.text, "spans": spans}


def unlabelled(documents):
    return [document.unlabelled() for document in documents]


def without_poems(documents):
    return [replace(document, base=None) for document in documents]


def joined(documents):
    starts = np.cumsum([0, *(len(document.text) + 1 for document in documents)]).tolist()
    spans = [
        (start + span.start, start + span.end)
        for start, document in zip(starts, documents, strict=False)
        for span in document.commentary()
    ]
    return Document("joined", " ".join(document.text for document in documents)).labelled(spans)


def conditions(corpora):
    """Rows of corpus, condition, target, gold documents, model, and what else is in the run."""
    read, model = corpora.read, corpora.model
    for name, target in [
        ("kural", 5.5), ("tiruvaymoli", 6.3), ("jalalayn", 13.5), ("cities-us", 3.6),
        ("talmud", 26.5), ("zhuangzi", 17.5), ("kural-palmleaf", 9.5), ("pramanavarttika", 15.0),
        ("kural-printed", 0.5),
    ]:  # fmt: skip
        yield name, "no poem", target, without_poems(read(name)), model(name), []
    for name, target in [
        ("kural", 3.5),
        ("tiruvaymoli", 4.5),
        ("jalalayn", 3),
        ("kural-palmleaf", 6),
    ]:
        yield name, "poem, no labels", target, read(name), None, []
    for name, target in [("kural", 3.5), ("tiruvaymoli", 4.5)]:
        yield name, "poem, 10 documents", target, read(name), model(name, True, 10), []
    for name, target in [("kural", 2.0), ("tiruvaymoli", 2.2), ("jalalayn", 0.8)]:
        yield name, "poem, all documents", target, read(name), model(name, True), []

    kural, rest = read("kural"), read("kural", "train")
    plain, taught = without_poems(kural), model("kural", True)
    work = "\n".join(each.base for each in sorted(kural + rest, key=lambda each: each.id))
    yield "kural", "no labels, all poems in one file", 4.5, locate(plain, work), None, []
    yield "kural", "no labels, poems for the training part only", 7.5, plain, None, rest
    poems = [Document(each.id, each.base).labelled([]) for each in kural]
    wrong = [replace(a, base=b.base) for a, b in zip(kural, kural[1:] + kural, strict=False)]
    halved = [replace(each, base=each.base.partition("\n")[0]) for each in kural]
    for name, condition, target, gold in [
        ("kural", "poems withheld", 6.5, plain),
        ("kural-iso", "poems withheld", 6.5, without_poems(read("kural-iso"))),
        ("kural", "joined into one document", 8.5, [joined(kural)]),
        ("kural", "the bare poems", 5.0, poems),
        ("kural", "the bare poems as one document", None, [joined(poems)]),
        ("kural", "each given its neighbour's poem", None, wrong),
        ("kural", "each given its poem's first line", None, halved),
        ("kural-palmleaf", "poems withheld", None, without_poems(read("kural-palmleaf"))),
    ]:
        yield name, f"trained on kural with poems; {condition}", target, gold, taught, []
    yield "kural", "poem; trained on tiruvaymoli", None, kural, model("tiruvaymoli", True), []
    yield "kural", "trained on kural-printed", 6.5, plain, model("kural-printed"), []
    for name in ("kural", "tiruvaymoli"):
        yield name, "--method crf", None, without_poems(read(name)), model(name, method="crf"), []


def doubt(gold, detections):
    """Expected calibration error in ten bins, and the errors' share in the least certain fifth."""
    truth, said, probability = [], [], []
    for document, detection in zip(gold, detections, strict=True):
        tokens = detection.tokens if len(words(document.text)) == 1 else words(document.text)
        truth += tokens.voices(document.decisions).tolist()
        said += tokens.voices(detection.document.suggestions).tolist()
        probability += detection.probability_of(tokens).tolist()
    truth, probability = np.array(truth), np.array(probability)
    bins = np.minimum(10 * probability, 9).astype(int)
    calibration = np.abs(np.bincount(bins, probability - truth)).sum() / len(truth)
    wrong = (truth != said)[np.argsort(np.abs(probability - 0.5))]
    return f"{calibration:.3f}", f"{wrong[: len(wrong) // 5].sum() / max(1, wrong.sum()):.0%}"


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--no-peer", action="store_true", help="skip baseline_crf.py")
    options = arguments.parse_args()
    corpora = Corpora(options.reference)
    harness.print_header(
        "Corpus", "Condition", "Plain CRF", "Urai", "Target", "Calibration", "In the doubtful fifth"
    )
    for name, condition, target, gold, model, beside in conditions(corpora):
        detections = detect(unlabelled(gold + beside), model)[: len(gold)]
        error = corpora.error(name, gold, [record_of(each.document) for each in detections])
        peer = corpora.peer(name) if condition == "no poem" and not options.no_peer else ""
        verdict = "" if target is None else f"{target}" + " (missed)" * (error > target)
        harness.print_row(f"`{name}`", condition, peer, error, verdict, *doubt(gold, detections))


if __name__ == "__main__":
    main()
