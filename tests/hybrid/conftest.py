from dataclasses import replace
from pathlib import Path

import pytest

from scd_core.detectors.methods import train
from scd_core.formats import read_documents

EXAMPLE = Path(__file__).parents[2] / "assets" / "examples" / "tamil.jsonl"


@pytest.fixture(scope="session")
def verses():
    return [document for document in read_documents([EXAMPLE]) if document.is_reviewed]


@pytest.fixture(scope="session")
def model(verses):
    return train([replace(verse, base=None) for verse in verses])
