"""Training and detection speed beside `baseline_crf.py`, in one run, start-up aside."""

import json
import random
import resource
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks import harness
from benchmarks.accuracy import Corpora, unlabelled, without_poems
from scd_core.detectors.methods import detect, train
from scd_core.text.document import Document

WORDS = 1_000_000


def long_text(documents):
    """The words of shuffled documents, each pass with its own ending on a tenth of the words.

    No corpus at hand is this long, and mere repetition would flatter whatever works once a form.
    """
    generator, stream = random.Random(0), []
    while len(stream) < WORDS:
        ending = "".join(generator.choices("கசடதபறமனலர", k=3))
        for document in generator.sample(documents, len(documents)):
            stream += [word + ending * (generator.random() < 0.1) for word in document.text.split()]
    return stream[:WORDS]


def cut(stream, size):
    return [Document(str(at), " ".join(stream[at : at + size])) for at in range(0, WORDS, size)]


def peer_seconds(corpora, documents):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "texts.jsonl")
        lines = (json.dumps({"id": each.id, "text": each.text}) + "\n" for each in documents)
        path.write_text("".join(lines))
        peer = corpora.reference / "baseline_crf.py"
        command = [sys.executable, "-B", peer, corpora.path("kural", "train"), path]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stderr)


def report(job, ours, theirs):
    harness.print_row(job, f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}")


def main():
    corpora = Corpora(harness.parser(__doc__).parse_args().reference)
    lessons, new = corpora.read("kural", "train"), unlabelled(corpora.read("kural"))
    detect(new, train(lessons[:20]))
    stream = long_text(lessons + new)
    model, training = harness.timed(train, without_poems(lessons))
    harness.print_header("Job", "Urai, s", "Plain CRF, s", "Ratio")
    peer_trainings = []
    for size in (100, 200_000):
        documents = cut(stream, size)
        peer = peer_seconds(corpora, documents)
        seconds = harness.timed(detect, documents, model)[1]
        report(f"Detect {len(documents):,} documents of {size:,} words", seconds, peer["detect_s"])
        peer_trainings.append(peer["train_s"])
    report("Train on `kural`", training, min(peer_trainings))
    model, training = harness.timed(train, lessons)
    report("Train on `kural` with its poems", training, min(peer_trainings))
    with_poems = [replace(each, id=f"{each.id}-{copy}") for copy in range(15) for each in new]
    count = sum(len(each.text.split()) for each in with_poems)
    print(
        f"\nWith poems: {count / harness.timed(detect, with_poems, model)[1]:,.0f} words a second"
    )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.2f} GB")


if __name__ == "__main__":
    main()
