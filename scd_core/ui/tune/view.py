"""What tuning does: the scores, the chart, and the highlights in some held-out passages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from scd_core.arrays import Floats, Ints
from scd_core.detectors.decoding import best_voices
from scd_core.detectors.protocol import Lattice
from scd_core.evaluation import Trial
from scd_core.evaluation.comparison import figure_format, figures
from scd_core.project.jobs import Job
from scd_core.text.document import Document
from scd_core.text.spans import Voice
from scd_core.text.tokens import Tokens
from scd_core.ui import chart
from scd_core.ui.components import mount
from scd_core.ui.waiting import show_job

_ENOUGH_SHOWN = 250
_MOST_SHOWN = 3_000
_BINS = 20
_COMPONENT = "tune chart"


def columns(*jobs: Job | None) -> tuple[DeltaGenerator, DeltaGenerator]:
    """For the controls, with the progress of jobs beneath them, and for their results.

    Read what the jobs produce only after this, or one that ends meanwhile would go unnoticed.
    """
    left, results = st.columns([1, 3.4], gap="large")
    with left:
        controls = st.container()
        for job in jobs:
            show_job(job)
    return controls, results


def show_scores(trial: Trial, predicted: Ints) -> None:
    scores = figures(trial.score(predicted), trial.unit)
    floor = figures(trial.score(np.ones_like(predicted)), trial.unit)
    wrong = f"{trial.unit} wrong in 100"
    for column, (name, value) in zip(st.columns(len(scores)), scores.items(), strict=True):
        column.metric(name[0].upper() + name[1:], figure_format(name).format(value))
    so_far = " so far" if len(predicted) < len(trial.truth) else ""
    st.caption(
        f"On {len(predicted):,} held-out {trial.unit}{so_far}. To call everything commentary "
        f"would give an F1 of {floor['F1']} and {floor[wrong]} {wrong}."
    )


def histograms(trial: Trial, lattices: Sequence[Lattice], values: Floats) -> list[chart.Spec]:
    """How `values`, one for each token of the lattices, are spread in each reviewed voice."""
    voices = trial.truth_at(lattices)
    names = {Voice.BASE: "Base text", Voice.COMMENTARY: "Commentary"}
    counts = [np.histogram(values[voices == voice].clip(0, 1), _BINS, (0, 1))[0] for voice in names]
    return [
        {"name": f"{name}, all passages", "shares": (own / max(1, own.sum())).tolist()}
        for name, own in zip(names.values(), counts, strict=True)
    ]


def line(number: int, name: str, value: float) -> chart.Spec:
    return {"id": number, "name": name, "value": value, "low": 0.01, "high": 0.99}


@dataclass(frozen=True)
class Shown:
    """A few neighbouring passages."""

    documents: Sequence[Document]
    lattices: Sequence[Lattice]
    places: slice
    """Of their tokens among those of all passages."""

    @classmethod
    def chosen(cls, trial: Trial, lattices: Sequence[Lattice]) -> Self:
        documents = trial.documents
        first = st.selectbox(
            "Passages shown, from",
            range(len(lattices)),
            format_func=lambda at: _name(trial, at),
            label_visibility="collapsed",
            key="first passage",
        )
        bounds = np.cumsum([0, *(len(lattice.tokens) for lattice in lattices)])
        stop = min(int(np.searchsorted(bounds, bounds[first] + _ENOUGH_SHOWN)), len(lattices))
        places = slice(bounds[first], min(bounds[stop], bounds[first] + _MOST_SHOWN))
        return cls(documents[first:stop], lattices[first:stop], places)

    def draw(
        self, spec: chart.Spec, on_drag: Callable[[int, float], None], threshold: float = 0.5
    ) -> None:
        """Draw the chart of `spec`, with the highlights that `threshold` gives beneath it."""
        length = int(self.places.stop - self.places.start)
        pairs = list(zip(self.documents, (each.tokens for each in self.lattices), strict=True))
        found = np.concatenate([best_voices(each, threshold) for each in self.lattices])[:length]
        truth = np.concatenate([own.voices(each.decisions) for each, own in pairs])[:length]
        pieces = [_pieces(document, tokens) for document, tokens in pairs]
        whole = {"curve": None, "area": None, "notes": None, "bands": [], **spec}
        whole |= {
            "subject": f"{self.documents[0].id} {self.places.start}",
            "length": length,
            "height": 300,
            "first_view": 120,
            "labels": [form for _, tokens in pairs for form in tokens.forms][:length],
            "strips": [chart.strip("Found", found), chart.strip("Reviewed", truth)],
        }
        data = {"chart": whole, "texts": pieces, "found": found.tolist(), "truth": truth.tolist()}

        def dragged() -> None:
            if move := st.session_state[_COMPONENT].get("dragged"):
                on_drag(move["line"], float(move["value"]))

        mount("tune.js", key=_COMPONENT, data=data, on_dragged_change=dragged)


def _name(trial: Trial, at: int) -> str:
    document, offset = trial.passages[at]
    place = f", character {offset:,}" if offset else ""
    return f"Showing passages from {document.title or document.id}{place}"


def _pieces(document: Document, tokens: Tokens) -> list[str]:
    """The text as typed: a gap, a token, a gap and so on."""
    edges = np.stack([tokens.starts, tokens.ends], axis=1)[:_MOST_SHOWN].ravel().tolist()
    end = len(document.text) if len(tokens) <= _MOST_SHOWN else edges[-1]
    return [document.text[a:b] for a, b in zip([0, *edges], [*edges, end], strict=True)]
