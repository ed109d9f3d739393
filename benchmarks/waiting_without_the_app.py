"""The part of `waiting` that times Python calls and commands."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import harness
from benchmarks.accuracy import unlabelled, without_poems
from benchmarks.driving import ROOT, PeakMemory
from scd_core.detectors import model_file
from scd_core.detectors.methods import detect, train
from scd_core.evaluation import evaluate
from scd_core.formats import Options, read_documents, reading, write
from scd_core.glossary import collate, compile_glossary
from scd_core.morphology import Analyser
from scd_core.project import Project, importing
from scd_core.segmentation.sentences.segmenter import SentenceSegmenter
from scd_core.segmentation.topics import cut_topics


def import_file(path, project_path):
    batch = reading.Batch()
    batch.add_path(path)
    with Project(project_path) as project:
        importing.carry_out(project, importing.plan(project, reading.read(batch, Options())))


def lemmas(documents):
    analyser = Analyser(documents)
    found = analyser.words_of_each(documents)
    return [analyser.analyses(word)[0] for words in found for word in words]


def features(model, folder):
    """For each: what it is given of the documents, its call, and its command."""

    def bare(documents):
        return without_poems(unlabelled(documents))

    def sentences(texts):
        return SentenceSegmenter.fit([], texts).cut(texts)

    def import_texts(_):
        import_file(folder / "in.jsonl", folder / "call.urai")

    detecting = (lambda texts: detect(texts, model), f"detect --model {folder / 'model'}")
    return {
        "Import": (list, import_texts, f"convert --into {folder / 'command.urai'}"),
        "Train": (without_poems, train, "train"),
        "Evaluate": (without_poems, evaluate, "evaluate"),
        "Detect": (bare, *detecting),
        "Detect, poems known": (unlabelled, *detecting),
        "Cleaned text": (list, lambda texts: write(texts, "base"), "convert --to base"),
        "Word file": (list, lambda texts: write(texts, "docx"), "convert --to docx"),
        "Glosses to the poem": (list, lambda texts: write(texts, "poem"), "convert --to poem"),
        "Sentences": (bare, sentences, "sentences"),
        "Topics": (bare, cut_topics, "topics"),
        "Words": (bare, lemmas, "words"),
        "Glossary": (list, lambda texts: compile_glossary(texts, Analyser(texts)), "glossary"),
        "Variants": (list, lambda texts: collate(texts, Analyser(texts)), "variants"),
    }


def run_command(*arguments):
    """Seconds, start-up included, and gigabytes."""
    command = [sys.executable, "-m", "scd_core", *arguments]
    silence = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=ROOT, **silence) as process, PeakMemory(process.pid) as peak:
        status, seconds = harness.timed(process.wait)
    assert status == 0, command
    return seconds, peak.gigabytes


def time_feature(feature, documents, folder, with_call=True):
    """Seconds of the call and of the command, and the command's gigabytes."""
    (given, call, command), path = feature, folder / "in.jsonl"
    path.write_bytes(write(given(documents), "jsonl"))
    for project in folder.glob("*.urai"):
        project.unlink()
    called = harness.timed(call, read_documents([path]))[1] if with_call else None
    return called, *run_command(*command.split(), path, "--output", folder / "out")


def report(inputs, model, names):
    """The last of the inputs is also timed at a tenth of its size."""
    *_, largest = inputs.values()
    harness.print_header("Seconds: Python / command", *inputs, "Against a tenth of it", "Most GB")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model_file.dump(model, folder / "model")
        for name, feature in features(model, folder).items():
            if names and name not in names:
                continue
            found = [time_feature(feature, each, folder) for each in inputs.values()]
            tenth = time_feature(feature, largest[: len(largest) // 10], folder, with_call=False)
            cells = [f"{called:.1f} / {run:.1f}" for called, run, _ in found]
            most = max(gigabytes for *_, gigabytes in found)
            harness.print_row(name, *cells, f"{found[-1][1] / tenth[1]:.1f}", f"{most:.1f}")
    print(f"\n`urai --help`: {run_command('--help')[0]:.2f} s")
