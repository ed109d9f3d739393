"""Choosing a method and asking it for cuts."""

from typing import Any

import streamlit as st

from scd_core.progress import Progress
from scd_core.project import Project, structure
from scd_core.segmentation import methods
from scd_core.segmentation.topics import Cohesion
from scd_core.text.document import Document
from scd_core.ui import chart, session
from scd_core.ui.waiting import computed, show_job
from scd_core.ui.widgets import literal

_THRESHOLDS = "topic thresholds"
"""The setting that holds the editor's threshold for each method."""
_TOPIC_METHOD = "topic method"

_SENTENCE_JOB, _CURVES_JOB = "sentences", "cohesion"


def show(project: Project, document: Document) -> tuple[str, dict[str, Any]]:
    """The layer that the editor has chosen, and the model's evidence on it for the desk."""
    layers = ["sentences", "topics"]
    options: dict[str, Any] = {"format_func": str.title, "horizontal": True}
    layer = session.remembered(
        st.radio, "structure layer", layers[0], "Divide into", layers, **options
    )
    if layer == "topics":
        return "topics", _topics(project, document)
    return "sentences", _sentences(project, document)


def _sentences(project: Project, document: Document) -> dict[str, Any]:
    method = _method("sentence method", methods.SENTENCE_METHODS, methods.DEFAULT_SENTENCE_METHOD)
    typed = session.remembered(
        st.text_input,
        "abbreviations",
        "",
        "Further abbreviations",
        help="Words whose full stop ends no sentence. Joining two sentences teaches one too.",
    )
    if _suggest_button("sentences", "your cuts and the project's punctuated documents"):
        listed = typed.replace(",", " ").split()
        project.jobs.start(
            _SENTENCE_JOB,
            lambda progress: structure.suggest_sentences(project, method, listed, progress),
        )
    job = project.jobs.get(_SENTENCE_JOB)
    show_job(job)
    if not job or not job.result:
        return {}
    for notice in job.result.notices:
        st.caption(literal(notice))
    return {"doubts": job.result.doubts.get(document.text, ())}


def _topics(project: Project, document: Document) -> dict[str, Any]:
    method = _method(_TOPIC_METHOD, methods.TOPIC_METHODS, methods.DEFAULT_TOPIC_METHOD)
    threshold = project.settings.get(_THRESHOLDS, {}).get(method)
    asked = _suggest_button("topics", "your sections")
    if threshold is not None and st.button("Suggest at the method's own threshold"):
        asked, threshold = True, None
        set_threshold(None)

    def work(progress: Progress) -> dict[str, Cohesion]:
        curves = structure.cohesion(project, method, progress)
        if asked:
            structure.suggest_topics(project, curves, threshold)
        return curves

    if asked:
        project.jobs.forget(_CURVES_JOB)
    # Topic cuts are no part of the key: the curve would shift under the editor with each one.
    units = hash(tuple((each.text, each.sentences) for each in project.documents()))
    curves = computed(_CURVES_JOB, (method, units), work)
    curve = curves and curves.get(document.text)
    return {"curve": _described(curve, threshold)} if curve else {}


def set_threshold(threshold: float | None) -> None:
    settings = session.project().settings
    method = settings.get(_TOPIC_METHOD, methods.DEFAULT_TOPIC_METHOD)
    settings.set(_THRESHOLDS, settings.get(_THRESHOLDS, {}) | {method: threshold})


def _method(setting: str, titles: dict[str, str], default: str) -> str:
    chosen = session.remembered(
        st.selectbox, setting, default, "Method", titles, format_func=titles.get
    )
    return chosen or default


def _suggest_button(what: str, teachers: str) -> bool:
    asked = st.button(f"Suggest {what}", type="primary", width="stretch")
    st.caption(f"In every document, learning from {teachers}. What you have decided stays.")
    return asked


def _described(curve: Cohesion, threshold: float | None) -> dict[str, Any]:
    return {
        "offsets": curve.offsets.tolist(),
        "series": chart.series("Cohesion", curve.values),
        "valleys": curve.valleys.nonzero()[0].tolist(),
        "threshold": round(curve.threshold, 2) if threshold is None else threshold,
    }
