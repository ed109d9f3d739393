"""What the benchmarks share: the reference folder, its scorers, a stopwatch and tables."""

import argparse
import importlib
import json
import os
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from scd_core.arrays import Ints
from scd_core.sequence.folds import assign_folds


def parser(description):
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("reference", type=Path, help="the folder of corpora and scorers")
    return arguments


def reference_module(reference, name):
    """A scorer or peer that lives with the reference data, such as `score`."""
    sys.dont_write_bytecode = True
    sys.path.append(str(reference))
    return importlib.import_module(name)


def records(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def timed(work, *arguments):
    """The result, and the seconds it took."""
    began = time.perf_counter()
    result = work(*arguments)
    return result, time.perf_counter() - began


def cpu_timed(work, *arguments, **options):
    """The same in processor time, which other programs disturb less. Worker processes count."""
    began = _processor_seconds()
    result = work(*arguments, **options)
    return result, _processor_seconds() - began


def _processor_seconds():
    return time.process_time() + os.times().children_user + os.times().children_system


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))


def splits(sizes: Sequence[int] | Ints, folds: int) -> Iterator[tuple[Ints, Ints]]:
    """For each fold, the indexes of the items to learn from and of those held out."""
    assigned = assign_folds(sizes, folds)
    for fold in np.unique(assigned):
        yield np.flatnonzero(assigned != fold), np.flatnonzero(assigned == fold)
