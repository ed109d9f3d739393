"""The models that a project keeps, and the inside of its HMM."""

from functools import partial
from itertools import pairwise

import pandas as pd
import streamlit as st

from scd_core.detectors import model_file
from scd_core.detectors.methods import ALL_METHODS
from scd_core.detectors.neural import NeuralDetector
from scd_core.detectors.paper import HmmDetector
from scd_core.detectors.paper.hmm import Hmm
from scd_core.project import Project, learning, thorough
from scd_core.project.shelves import Model
from scd_core.project.suggesting import refresh
from scd_core.project.tuning import FROM_FILE
from scd_core.ui import session
from scd_core.ui.widgets import counted, plain_errors

_STATES = ["Base text", "Commentary"]
_MODELS_SHOWN = 30


def show_models() -> None:
    project = session.project()
    in_use = project.models.in_use()
    st.caption(
        "Go back to an earlier model if a newer one suggests worse. Your decisions stay as they "
        "are, and learning in the background pauses until you train or choose the newest again."
    )
    for at, model in enumerate(project.models.all()):
        if at < _MODELS_SHOWN or model == in_use:
            _show_model(project, model, model == in_use)
    with st.expander("Add a model from a file"):
        file = st.file_uploader("A model made by `urai train` or downloaded from another project")
        if file and st.button("Add and use it"):
            with plain_errors():
                detector = model_file.loads(file.getvalue(), file.name)
                if isinstance(detector, NeuralDetector):
                    thorough.keep(project, detector, {FROM_FILE: file.name})
                    thorough.start_reading(project)
                    detector = detector.hybrid
                _use(project, project.models.add(detector, {FROM_FILE: file.name}))
                st.rerun()


def _show_model(project: Project, model: Model, in_use: bool) -> None:
    with st.container(horizontal=True, border=True, vertical_alignment="center"):
        st.markdown(described(model), width="stretch")
        label, key = "In use" if in_use else "Use", f"use:{model.number}"
        st.button(label, key=key, on_click=_use, args=(project, model), disabled=in_use)
        download_button(project, model)


def described(model: Model) -> str:
    reviewed = model.facts.get("reviewed")
    origin = "from a file" if reviewed is None else counted(reviewed, "reviewed document")
    return (
        f"**Model {model.number}** · {ALL_METHODS[model.method].title} · {origin} · "
        f"{model.created.astimezone():%d %b %Y, %H:%M}"
    )


def download_button(project: Project, model: Model) -> None:
    st.download_button(
        "Download",
        partial(project.models.content, model.number),
        f"{project.name} {model.number}.model",
        key=f"download:{model.number}",
        on_click="ignore",
        help="For `urai detect --model`. A model holds text that it learnt from.",
    )


def _use(project: Project, model: Model) -> None:
    project.models.use(model.number)
    project.jobs.keep_up(learning.TRAINING, lambda progress: refresh(project, progress))


def show_hmm() -> None:
    project = session.project()
    model = project.models.latest("hmm")
    detector = project.models.load(model.number) if model else None
    if not isinstance(detector, HmmDetector):
        st.info("Train once some commentary is reviewed, and the paper's HMM is shown here.")
        return
    edges = pairwise((0, *detector.settings.boundaries, 1))
    intervals = [f"{low:g}–{high:g}" for low, high in edges]
    stages = {"Before training": Hmm.initial(len(intervals)), "After training": detector.hmm}
    for column, (stage, hmm) in zip(st.columns(2), stages.items(), strict=True):
        column.subheader(stage)
        column.caption("Transitions: the chance that a word of each voice is followed by…")
        column.table(pd.DataFrame(hmm.steps, _STATES, _STATES).style.format("{:.3f}"))
        column.caption("Emissions: the chance that a word of each voice has a similarity of…")
        column.table(pd.DataFrame(hmm.emissions, _STATES, intervals).style.format("{:.3f}"))
