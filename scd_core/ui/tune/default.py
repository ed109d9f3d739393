"""Tuning the default detector: one threshold, which leans the decoder toward either voice."""

import numpy as np
import streamlit as st

from scd_core.evaluation.tuning import best_threshold
from scd_core.project.measuring import HeldOut
from scd_core.project.suggesting import THRESHOLD
from scd_core.ui import chart, session
from scd_core.ui.tune import view
from scd_core.ui.waiting import computed

_EVEN = 0.5
_REST = "all folds"


def show(held_out: HeldOut, method: str) -> None:
    project = session.project()
    key = (held_out, method)
    if not computed("first fold", key, lambda progress: held_out.gather(method, progress, 1)):
        return
    rest = project.jobs.once(_REST, key, lambda progress: held_out.gather(method, progress))
    controls, results = view.columns(rest)
    trial, lattices = held_out.trial, held_out.lattices(method)

    def set_threshold(threshold: float) -> None:
        project.settings.set(THRESHOLD, threshold)

    with controls:
        threshold = session.remembered(
            st.slider, THRESHOLD, _EVEN, "Threshold", 0.01, 0.99, step=0.01
        )
        st.caption(
            "Raise it to mark less as commentary, lower it to mark more. Words are decided "
            "together, so one near the line may go with its neighbours."
        )
        st.button(
            "Find the best value",
            on_click=lambda: set_threshold(best_threshold(trial, lattices)),
            width="stretch",
        )
        st.button(
            "Back to even",
            on_click=set_threshold,
            args=(_EVEN,),
            disabled=threshold == _EVEN,
            width="stretch",
        )
        if rest.stopped and not rest.running:
            st.button("Measure the rest", on_click=project.jobs.forget, args=(_REST,))
    with results:
        view.show_scores(trial, trial.predicted(lattices, threshold))
        probability = np.concatenate([lattice.probability for lattice in lattices])
        shown = view.Shown.chosen(trial, lattices)
        spec = {
            "area": chart.series("Probability of commentary", probability[shown.places]),
            "histograms": view.histograms(trial, lattices, probability),
            "lines": [view.line(0, "Threshold", threshold)],
        }
        shown.draw(spec, lambda _, value: set_threshold(value), threshold)
