"""What the held-out measurements show."""

import pandas as pd
import streamlit as st

from scd_core.detectors.methods import METHODS
from scd_core.errors import UraiError
from scd_core.evaluation.comparison import EVERYTHING, figure_format
from scd_core.evaluation.slips import Slip
from scd_core.project import measuring
from scd_core.project.measuring import UNTRAINED_HMM, Report
from scd_core.text.letters import snap_to_letters
from scd_core.text.spans import Voice
from scd_core.ui import session
from scd_core.ui.train.training import start_measuring
from scd_core.ui.widgets import counted, literal

_TITLES = {
    EVERYTHING: "Everything is commentary",
    UNTRAINED_HMM: "Paper: initial HMM",
    **{name: method.title for name, method in METHODS.items()},
}
_VOICES = {Voice.BASE: "base text", Voice.COMMENTARY: "commentary"}
_TEAL = "#2f8f9c"
_FIGURES = ["precision", "recall", "F1"]
_BARS = {
    "transform": [{"fold": _FIGURES, "as": ["figure", "score"]}],
    "mark": {"type": "bar", "tooltip": True},
    "encoding": {
        "x": {"field": "score", "type": "quantitative", "title": None},
        "y": {"field": "method", "sort": None, "title": None, "axis": {"labelLimit": 240}},
        "yOffset": {"field": "figure", "sort": _FIGURES},
        "color": {
            "field": "figure",
            "title": None,
            "scale": {"domain": _FIGURES, "range": ["#c9822b", "#878278", _TEAL]},
        },
    },
}
_CONTEXT = 60
_SLIPS_SHOWN = 10


def follow_measuring() -> None:
    """Draw the page again whenever a running measurement has stored more."""
    job = session.project().jobs.get(measuring.MEASURING)
    if job and job.running:
        _rerun_unless(Report.stored(session.project()))


@st.fragment(run_every=1)
def _rerun_unless(drawn: Report | None) -> None:
    if Report.stored(session.project()) != drawn:
        st.rerun()


def show_comparison() -> None:
    if not (report := _report("comparison")):
        return
    comparison = report.comparison
    table = pd.DataFrame(comparison.rows()).set_index("method").rename(index=_TITLES)
    st.vega_lite_chart(table.reset_index(), _BARS, height=340)
    st.table(table.style.format({name: figure_format(name).format for name in table}))
    st.caption(
        f"Measured on {comparison.measured_on}: each document is judged by a model that has not "
        "seen it. Precision is how much of what was marked is commentary, recall how much of the "
        "commentary was marked, and F1 joins the two. Span F1 counts only exactly right spans. "
        "The paper's methods make no use of a known poem."
    )
    for method, reason in comparison.failures.items():
        st.caption(literal(f"{_TITLES[method]}: {reason}"))


def show_learning_curve() -> None:
    if not (report := _report("curve")):
        return
    if len(report.curve) < 2:
        st.info("The curve appears once measuring has ended, if enough documents are reviewed.")
        return
    names = ["Documents reviewed", f"{report.comparison.unit.capitalize()} wrong in 100"]
    table = pd.DataFrame(report.curve, columns=names).round(1)
    across, up = (dict[str, object](field=name, type="quantitative") for name in names)
    mark = {"type": "line", "point": {"color": _TEAL}, "color": _TEAL, "tooltip": True}
    across |= {"scale": {"type": "log"}, "axis": {"values": table[names[0]].tolist()}}
    st.vega_lite_chart(table, {"mark": mark, "encoding": {"x": across, "y": up}}, height=300)
    st.caption(
        "The default detector, trained on more and more of your reviewed documents and scored "
        "each time on the same others. While the curve falls, reviewing still teaches it. A long "
        "document counts as several."
    )


def show_slips() -> None:
    if not (report := _report("slips")):
        return
    slips = measuring.open_slips(session.project(), report)
    st.caption(
        f"{counted(len(slips), 'reviewed passage')} where a model that had not seen your review "
        "is sure of the other voice. Either of you may be wrong; the weightiest come first."
    )
    for slip in slips[:_SLIPS_SHOWN]:
        _show_slip(slip)


def _show_slip(slip: Slip) -> None:
    project = session.project()
    document = project.document(slip.document)
    text = document.text
    start, end = snap_to_letters(text, max(0, slip.start - _CONTEXT), slip.end + _CONTEXT)
    marked, other = _VOICES[slip.decided], _VOICES[Voice(1 - slip.decided)]
    key = f"{slip.document}:{slip.start}"
    with st.container(border=True):
        around = f"{text[start : slip.start]}⟦{slip.text}⟧{text[slip.end : end]}"
        around = "…" * (start > 0) + around + "…" * (end < len(text))
        st.code(" ".join(around.split()), language=None, wrap_lines=True)
        with st.container(horizontal=True, vertical_alignment="center"):
            name = literal(document.title or document.id)
            sure = f"{min(slip.against, 0.99):.0%}"
            st.caption(f"{name}: ⟦this⟧ is marked as {marked}; the model is {sure} for {other}.")
            if st.button("Open in Review", key=f"open:{key}"):
                session.go_to("Review", slip.document, slip.start)
            st.button(
                "My decision stands",
                key=f"uphold:{key}",
                on_click=measuring.uphold,
                args=(project, slip),
            )


def _report(tab: str) -> Report | None:
    """The stored report, with an offer to measure if it is missing or out of date."""
    project = session.project()
    report, job = Report.stored(project), project.jobs.get(measuring.MEASURING)
    if (job and job.running) or (report and report.is_current(project)):
        return report
    try:
        measuring.held_out(project)
    except UraiError as error:
        st.info(literal(error))
        return None
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Measure", key=f"measure:{tab}", on_click=start_measuring, args=(project,))
        st.caption("These figures are older than your last change." if report else "Not measured.")
    return report
