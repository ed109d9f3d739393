"""The Tune page: a detector's controls beside what they do to held-out passages."""

import streamlit as st

from scd_core.detectors.methods import DEFAULT_METHOD, METHODS
from scd_core.errors import UraiError
from scd_core.project import learning, measuring
from scd_core.project.measuring import HeldOut
from scd_core.ui import session
from scd_core.ui.tune import default, paper
from scd_core.ui.waiting import show_job
from scd_core.ui.widgets import literal, next_step

_TUNABLE = [DEFAULT_METHOD, "hmm", "threshold"]


def reviewed_passages() -> HeldOut | None:
    """None, with advice, while there is too little to tune on."""
    project = session.project()
    try:
        return measuring.held_out(project)
    except UraiError as error:
        st.info(literal(error))
    if project.summaries():
        next_step("review a few documents. The usual settings serve until then.", "Review")
    else:
        next_step("add your texts, or load the example.", "Corpus")
    return None


def choose_detector() -> str:
    """Also says whether this is the detector whose suggestions Review shows."""
    project = session.project()
    row = st.container(horizontal=True, vertical_alignment="center")
    show_job(project.jobs.get(learning.TRAINING))
    model = project.models.in_use()
    in_use = model.method if model else None
    choices = [*_TUNABLE, "crf"] if in_use == "crf" else _TUNABLE
    with row:
        method = st.radio(
            "Detector",
            choices,
            index=choices.index(in_use) if in_use in choices else 0,
            format_func=lambda choice: METHODS[choice].title,
            horizontal=True,
            label_visibility="collapsed",
            key="tuned detector",
        )
        if method == in_use:
            st.caption("In use: its settings also drive Review and Export.", width="content")
        elif st.button("Use this detector in Review and Export"):
            project.jobs.keep_up(learning.TRAINING, lambda p: learning.retrain(project, method, p))
            st.rerun()
    return method


def show_detector(held_out: HeldOut, method: str) -> None:
    (paper if METHODS[method].is_the_papers else default).show(held_out, method)
    next_step("compare the methods, and choose the model to review with.", "Train")
