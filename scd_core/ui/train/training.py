"""Starting a training, and what came of it."""

from contextlib import suppress
from functools import partial

import streamlit as st

from scd_core.detectors.methods import DEFAULT_METHOD, METHODS
from scd_core.errors import UraiError
from scd_core.progress import Progress
from scd_core.project import Project, State, learning, measuring
from scd_core.project.learning import Retrained
from scd_core.project.second_opinion import SecondOpinion
from scd_core.project.shelves import Model
from scd_core.ui import session
from scd_core.ui.waiting import show_job
from scd_core.ui.widgets import counted, literal, next_step

_MOST_LINKED = 5


def show() -> bool:
    """False if the project is empty."""
    project = session.project()
    summaries = project.summaries()
    if not summaries:
        next_step("add your texts, or load the example.", "Corpus")
        return False
    # The jobs are looked at first, or one that ends while the page is drawn would go unnoticed.
    top, job = st.container(), project.jobs.get(learning.TRAINING)
    show_job(job)
    show_job(project.jobs.get(measuring.MEASURING))
    reviewed = sum(summary.state is State.REVIEWED for summary in summaries)
    with_poem = sum(summary.has_base for summary in summaries)
    model = project.models.in_use()
    with top:
        st.caption(
            f"A model learns from what you have decided and from the poems you know: "
            f"{counted(reviewed, 'reviewed document')} and {with_poem:,} with a known poem, of "
            f"{len(summaries):,}. " + _in_use(project, model)
        )
        _controls(project, model.method if model else DEFAULT_METHOD)
        if job and not job.running and not job.error and isinstance(job.result, Retrained):
            _show_changes(project, job.result)
    if job and job.running and not model:
        next_step("wait for the model. Just after Urai is installed, that takes half a minute.")
    elif model:
        next_step("read and correct the model's suggestions.", "Review")
    elif reviewed or with_poem:
        next_step("press Train.")
    else:
        next_step("mark the commentary in a few documents, or give their poems.", "Review")
    return True


def _in_use(project: Project, model: Model | None) -> str:
    if not model:
        return "No model is in use."
    second = SecondOpinion.beside(project, model)
    return f"In use: {model.name}{f', with thorough model {second.number}' if second else ''}."


def _controls(project: Project, in_use: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = st.selectbox(
            "Method",
            METHODS,
            index=list(METHODS).index(in_use),
            format_func=lambda name: METHODS[name].title,
            width=220,
        )
        if st.button("Train", type="primary"):
            project.jobs.keep_up(learning.TRAINING, partial(_train, project, method))
            st.rerun()
        session.remembered(st.toggle, learning.KEEP_LEARNING, True, "Keep learning as I review")


def _train(project: Project, method: str, progress: Progress) -> Retrained:
    project.jobs.forget(measuring.MEASURING)
    retrained = learning.retrain(project, method, progress)
    # Review offers a second detector, and measuring needs several reviews: either may lack data.
    with suppress(UraiError):
        other = learning.methods_offered(project)[1]
        learning.train(project, other, lambda _, step: progress(1, step))
    with suppress(UraiError):
        measuring.held_out(project)
        start_measuring(project)
    return retrained


def start_measuring(project: Project) -> None:
    project.jobs.start(measuring.MEASURING, lambda progress: measuring.measure(project, progress))


def _show_changes(project: Project, retrained: Retrained) -> None:
    names = {summary.id: summary.name for summary in project.summaries()}
    changed = [document for document in retrained.changed if document in names]
    st.success(
        f"{retrained.model.name} is trained. "
        f"It changed the suggestions in {counted(len(changed), 'document')}."
    )
    with st.container(horizontal=True):
        for document in changed[:_MOST_LINKED]:
            if st.button(f"Open {literal(names[document])}", key=f"changed:{document}"):
                session.go_to("Review", document)
