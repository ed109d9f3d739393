"""Time and peak memory of `urai sentences` and `urai topics`, up to a million words."""

import json
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks import harness
from benchmarks.harness import print_header, print_row, records

SIZES = (10_000, 100_000, 1_000_000)
CONSONANTS = "கசடதபறஙஞணநமன"


def words_of(path):
    """Without end. Each pass swaps other first letters, so that the vocabulary goes on growing."""
    text = "\n".join(record["text"] for record in records(path))
    for turn in cycle(range(len(CONSONANTS))):
        swap = str.maketrans(CONSONANTS, CONSONANTS[turn:] + CONSONANTS[:turn])
        yield from (word[:1].translate(swap) + word[1:] for word in text.split(" "))


def write(path, words, per_document):
    texts = (" ".join(words[at : at + per_document]) for at in range(0, len(words), per_document))
    lines = (json.dumps({"id": str(n), "text": text}) + "\n" for n, text in enumerate(texts))
    path.write_text("".join(lines))


def cost(*arguments):
    """Seconds of processor time, and megabytes at the peak."""
    command = [sys.executable, "-m", "scd_core", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(reference, sizes):
    corpora, sets = reference / "corpora", reference / "structure"
    printed, bare = (corpora / name / "train.jsonl" for name in ("kural-printed", "kural"))
    english = sets / "sentences-ewt"
    cases = {
        "sentences, rules, Tamil": (printed, None, "sentences"),
        "sentences, bare Tamil, training included": (bare, None, "sentences", "--train", printed),
        "sentences, bare, in documents of 100 words": (bare, 100, "sentences", "--train", printed),
        "sentences, English, training included": (
            *(english / "train.jsonl", None),
            *("sentences", "--train", english / "train.jsonl"),
        ),
        "topics, Tamil": (printed, None, "topics"),
        "topics, in documents of 100 words": (printed, 100, "topics"),
        "topics, English": (sets / "topics-clinical" / "test.jsonl", None, "topics"),
    }
    print_header("One document, unless said", *(f"{size:,} words" for size in sizes))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "text.jsonl"
        for label, (source, per_document, command, *options) in cases.items():
            cells = []
            for size in sizes:
                write(path, list(islice(words_of(source), size)), per_document or size)
                seconds, megabytes = cost(command, path, *options)
                cells.append(f"{seconds:.1f} s, {megabytes:.0f} MB")
            print_row(label, *cells)


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=SIZES)
    arguments = parser.parse_args()
    main(arguments.reference, arguments.words)
