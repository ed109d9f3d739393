"""The chart: curves over the places of a text, such as its words or sentences.

A spec is a JSON object. Only `length` is needed, and a later spec changes only what it names.

| Key | Holds |
|---|---|
| `length`, `height` | the number of places; pixels |
| `subject` | what is shown: when it changes, the view returns to the first `first_view` places |
| `curve`, `area` | `series`: a line, and a filled curve behind it |
| `range`, `bands` | the lowest and highest value (0 and 1); the values at which bands meet |
| `strips` | `strip`s under the curve |
| `marks` | places that get a vertical line |
| `lines` | draggable levels: `id`, `name`, `value`, and the `low` and `high` it may reach |
| `histograms` | two of `name` and `shares`, in equal bins over the range |
| `labels`, `notes` | for hovering: a text for each place; `name`, `texts`, and indexes `at` them |

Labels and notes are shown literally. Names must be the product's own words.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from scd_core.arrays import Bools, Floats, Ints
from scd_core.detectors.decoding import Detection
from scd_core.detectors.paper import HmmDetector, SimilarityDetector
from scd_core.scd.corpus import Scd
from scd_core.scd.matrix import Matches
from scd_core.scd.search import NO_MATCH
from scd_core.text.document import Document
from scd_core.text.letters import snap_to_letters
from scd_core.text.tokens import Tokens, words
from scd_core.ui.components import mount

Spec = dict[str, Any]

_LONGEST_NOTE = 160


def show(spec: Spec, *, key: str) -> int | None:
    """Draw the chart on a page. Returns the place that has just been clicked."""
    # A component reports only the events that have a callback.
    events = mount("chart.js", key=key, data=spec, on_picked_change=lambda: None)
    return int(events.picked["place"]) if events.picked else None


def series(name: str, values: Floats) -> Spec:
    return {"name": name, "values": np.round(np.asarray(values, float), 3).tolist()}


def strip(name: str, marked: Ints | Bools) -> Spec:
    edges = np.flatnonzero(np.diff(np.asarray(marked, int), prepend=0, append=0))
    return {"name": name, "runs": edges.tolist()}


def matches_spec(matches: Matches, scds: Sequence[Scd]) -> Spec:
    """The similarity curve, with each word's most probably suited SCD for hovering."""
    rows, at = np.unique(matches.rows, return_inverse=True)
    texts = [None if row == NO_MATCH else _short(scds[row].text) for row in rows.tolist()]
    notes = {"name": "Best SCD", "texts": texts, "at": at.tolist()}
    return {"curve": series("Similarity", matches.similarity), "notes": notes}


def _short(text: str) -> str:
    end = snap_to_letters(text, 0, _LONGEST_NOTE)[1]
    return text if len(text) <= end else f"{text[:end]}…"


def text_spec(
    document: Document, paper: SimilarityDetector | None, tokens: Tokens | None = None
) -> Spec:
    """The part of a document's chart that corrections do not change: send it once."""
    forms = (tokens or words(document.text, document.signs)).forms
    spec = {"subject": document.id, "length": len(forms), "labels": forms}
    if paper is None:
        return spec | {"curve": None, "notes": None, "bands": []}
    [matches] = paper.matrix.slide([forms], without=document.id)
    settings = paper.settings
    bands = settings.boundaries if isinstance(paper, HmmDetector) else [settings.threshold]
    return spec | matches_spec(matches, paper.matrix.scds) | {"bands": list(bands)}


def voices_spec(detection: Detection, tokens: Tokens | None = None) -> Spec:
    """The part that follows corrections: the probability of commentary and the Viterbi states."""
    document = detection.document
    tokens = tokens or words(document.text, document.signs)
    return {
        "area": series("Probability of commentary", detection.probability_of(tokens)),
        "strips": [strip("States", tokens.voices(document.voices()))],
    }
