"""The Train page's tab for the thorough model."""

from functools import partial

import streamlit as st

from scd_core.detectors.methods import DEFAULT_METHOD
from scd_core.detectors.neural import supply
from scd_core.project import Project, learning, thorough
from scd_core.project.shelves import Model
from scd_core.ui import session
from scd_core.ui.train import models
from scd_core.ui.waiting import show_job
from scd_core.ui.widgets import plain_errors

_USUAL, _FOLDER = "XLM-RoBERTa", "From a folder"
_JOBS = {
    thorough.TRAINING: "**The thorough model is training.** You may go on reviewing, or close "
    "this tab. Leave Urai itself running.",
    thorough.READING: "**The thorough model is reading your documents.**",
}


def show_jobs() -> None:
    """Above the tabs, so that an editor who comes back sees them."""
    jobs, place = session.project().jobs, st.container()
    for name, title in _JOBS.items():
        if (job := jobs.get(name)) and (job.running or job.error):
            with place.container(border=True):
                st.markdown(title if job.running else "**Thorough model**")
                show_job(job)


def show() -> None:
    project = session.project()
    training, in_use = project.jobs.get(thorough.TRAINING), project.thorough_models.in_use()
    st.caption(
        "For the final pass, above all without a known poem. It adapts a pretrained language "
        "model to your reviewed documents and adds its evidence to the default detector's. "
        "That takes minutes, not seconds. It all happens on this computer."
    )
    if supply.is_installed():
        _offer(project, is_busy=bool(training and training.running))
    else:
        st.markdown("It is an optional part of Urai. To get it, run this in Urai's folder:")
        st.code(supply.INSTALL, language=None)
    if in_use:
        _show_state(project)
    for model in project.thorough_models.all():
        _show_model(project, model, model == in_use)


def _offer(project: Project, is_busy: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source = st.selectbox("Language model", [_USUAL, _FOLDER], key="encoder", width=220)
        folder = None
        if source == _FOLDER:
            folder = st.text_input("Folder", key="encoder folder", width=420).strip()
        must_download = source == _USUAL and not supply.at_hand(supply.DEFAULT_ENCODER)
        download = f"Download {supply.DEFAULT_SIZE} and train"
        asked = st.button(
            download if must_download else "Train the thorough model", disabled=is_busy
        )
    if must_download:
        st.caption("It is downloaded once, from Hugging Face. None of your text is sent.")
    if asked:
        with plain_errors():
            encoder = supply.DEFAULT_ENCODER if folder is None else str(supply.in_folder(folder))
            thorough.start_training(project, encoder)
            st.rerun()


def _show_state(project: Project) -> None:
    reading = project.jobs.get(thorough.READING)
    if learning.methods_offered(project)[0] != DEFAULT_METHOD or not project.models.in_use():
        st.info("The thorough model counts only while the default detector is in use.")
    if reading and (reading.stopped or reading.error) and supply.is_installed():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Go on reading", on_click=thorough.start_reading, args=(project,))
            st.caption("Documents that it has not read get the default detector's suggestions.")


def _show_model(project: Project, model: Model, in_use: bool) -> None:
    number = model.number
    with st.container(horizontal=True, border=True, vertical_alignment="center"):
        st.markdown(models.described(model) + " · **in use**" * in_use, width="stretch")
        choose = partial(thorough.use, project, None if in_use else number)
        st.button("Set aside" if in_use else "Use", key=f"use:{number}", on_click=choose)
        models.download_button(project, model)
        with st.popover("Remove", key=f"removing:{number}"):
            st.caption("This cannot be undone. Your decisions stay as they are.")
            remove = partial(thorough.remove, project, number)
            st.button(f"Remove model {number}", key=f"remove:{number}", on_click=remove)
