"""The thorough model beside the default detector and plain fine-tuning, without the poem.

Times are of the processor, on one thread.
"""

import torch

from benchmarks import harness
from benchmarks.accuracy import Corpora, joined, record_of, unlabelled, without_poems
from benchmarks.harness import cpu_timed
from benchmarks.plain_fine_tuning import PlainFineTuning
from scd_core.detectors.decoding import decode
from scd_core.detectors.methods import detect, train
from scd_core.detectors.neural import supply
from scd_core.text.document import Document
from scd_core.text.tokens import words

CORPORA = ("kural", "tiruvaymoli", "talmud")
FORMS = {
    "documents": list,
    "joined": lambda documents: [joined(documents[: len(documents) // 2])],
    "poems": lambda documents: [Document(each.id, each.base).labelled([]) for each in documents],
}


def plain(lessons, texts, options):
    """Like `urai`, yields rows: a name, its records, and seconds of training and of detecting."""
    peer, spent = cpu_timed(PlainFineTuning, options.encoder)
    epochs = peer.epochs(lessons, options.epochs)
    for _ in range(options.epochs):
        epoch, seconds = cpu_timed(next, epochs)
        spent += seconds
        records, detecting = cpu_timed(list, map(peer.record, texts))
        yield f"Plain fine-tuning, epoch {epoch} of {options.epochs}", records, spent, detecting


def urai(lessons, texts, options):
    bare = without_poems(texts)
    detect(bare[:1], train(lessons[:20]))  # Compiled code is loaded before the clock starts.
    default, training = cpu_timed(train, lessons)
    found, detecting = cpu_timed(detect, bare, default)
    yield "Default detector", records_of(found), training, detecting
    model, training = cpu_timed(train, lessons, "neural", encoder=options.encoder)
    scores, reading = cpu_timed(model.encoder.read, bare)
    found, joining_in = cpu_timed(with_scores, bare, model, scores)
    yield "Thorough model", records_of(found), training, reading + joining_in
    if any(text.base for text in texts):
        yield "Default detector, poem given", records_of(detect(texts, default)), None, None
        yield (
            "Thorough model, poem given",
            records_of(with_scores(texts, model, scores)),
            None,
            None,
        )


def with_scores(texts, model, scores):
    return list(map(decode, texts, model.weigh_with(texts, scores)))


def records_of(detections):
    return [record_of(each.document) for each in detections]


CONTESTANTS = {"urai": urai, "plain": plain}


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--corpus", action="append", help=f"default: {', '.join(CORPORA)}")
    arguments.add_argument("--only", choices=CONTESTANTS, help="run one contestant")
    arguments.add_argument("--encoder", default=supply.DEFAULT_ENCODER)
    arguments.add_argument("--epochs", type=int, default=5, help="of plain fine-tuning")
    arguments.add_argument("--first", type=int, help="learn from only so many documents")
    arguments.add_argument("--form", choices=FORMS, default="documents", help="of the test texts")
    options = arguments.parse_args()
    torch.set_num_threads(1)
    corpora = Corpora(options.reference)
    harness.print_header("Corpus", "Method", "Wrong in 100", "Training, s", "Words a second")
    for name in options.corpus or CORPORA:
        lessons = without_poems(corpora.read(name, "train")[: options.first])
        gold = FORMS[options.form](corpora.read(name))
        size = sum(len(words(document.text)) for document in gold)
        for contestant in [CONTESTANTS[options.only]] if options.only else CONTESTANTS.values():
            for method, records, training, detecting in contestant(
                lessons, unlabelled(gold), options
            ):
                times = (round(training), round(size / detecting)) if training else ("", "")
                harness.print_row(f"`{name}`", method, corpora.error(name, gold, records), *times)


if __name__ == "__main__":
    main()
