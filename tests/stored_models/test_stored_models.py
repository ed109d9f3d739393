"""Models that earlier releases stored still open, and still mean what they meant.

The files were trained on the first six documents of the model-written Tamil example.
"""

import json
from pathlib import Path

import pytest

from scd_core.detectors import model_file
from scd_core.detectors.methods import detect
from scd_core.text.document import Document

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED["probability"])
def test_a_stored_model_judges_as_it_did(name):
    model = model_file.load(HERE / f"{name}.model")
    for base, expected in zip((None, EXPECTED["base"]), EXPECTED["probability"][name], strict=True):
        (found,) = detect([Document("a", EXPECTED["text"], base=base)], model)
        assert found.probability == pytest.approx(expected, abs=0.002)


def test_the_present_format_has_a_stored_model():
    assert f"format-{model_file.VERSION}-hybrid" in EXPECTED["probability"]
