"""Tuning the paper's HMM and threshold methods."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from scd_core.detectors.paper import PAPER_SETTINGS, PaperSettings, Training
from scd_core.detectors.paper.settings import STEMMERS, english_stop_words
from scd_core.evaluation.paper_evidence import PaperEvidence
from scd_core.evaluation.tuning import WINDOWS, best_settings
from scd_core.progress import Progress
from scd_core.project import tuning
from scd_core.project.measuring import HeldOut
from scd_core.scd.matrix import Matches
from scd_core.text.tokens import words
from scd_core.ui import chart, session
from scd_core.ui.tune import view
from scd_core.ui.waiting import computed

_SEARCH = "best settings"
_ABOUT_THE_BEST = (
    "The values that leave the fewest of these words wrong. Having been chosen on these passages, "
    "they score a little better here than they will on new ones."
)
_TRAINING = {
    Training.BAUM_WELCH: "Baum-Welch, as in the paper",
    Training.COUNTS: "Counts from your spans",
    Training.NONE: "None: the paper's initial model",
}

Change = Callable[[PaperSettings, Any], PaperSettings]


def show(held_out: HeldOut, method: str) -> None:
    project, evidence = session.project(), held_out.paper
    controls, results = view.columns(project.jobs.get(_SEARCH))
    settings = tuning.paper_settings(project)
    if tuning.out_of_step(project):
        tuning.apply_settings_soon(project)
    with controls:
        _controls(settings, method)
        _searches(evidence, settings, method)
        _wording_controls(settings)
    with results:
        key = (held_out, settings.lower_case, settings.stemmer, settings.stop_words)
        if computed("similarity", key, partial(_prepare, evidence, settings, [settings.window])):
            _results(evidence, settings, method)
            # So that the window's slider need not wait.
            project.jobs.once("all windows", key, partial(_prepare, evidence, settings, WINDOWS))


def _prepare(
    evidence: PaperEvidence, settings: PaperSettings, windows: Sequence[int], progress: Progress
) -> bool:
    for done, window in enumerate(windows):
        progress(done / len(windows), "Comparing each passage with the others' SCDs")
        evidence.lattices("hmm", replace(settings, window=window))
    return True


def _results(evidence: PaperEvidence, settings: PaperSettings, method: str) -> None:
    trial, lattices = evidence.trial, evidence.lattices(method, settings)
    view.show_scores(trial, trial.predicted(lattices))
    shown = view.Shown.chosen(trial, lattices)
    rows, similarity = evidence.matches(settings)
    matches = Matches(rows[shown.places], similarity[shown.places])
    spec = chart.matches_spec(matches, evidence.corpus(settings).scds)
    spec["histograms"] = view.histograms(trial, lattices, similarity)
    if method == "hmm":
        spec["bands"] = settings.boundaries
        spec["lines"] = [
            view.line(number, f"Boundary {number + 1}", boundary)
            for number, boundary in enumerate(settings.boundaries)
        ]
        shown.draw(spec, lambda number, value: _change(_boundary(number), value))
    else:
        spec["bands"] = [settings.threshold]
        spec["lines"] = [view.line(0, "Threshold", settings.threshold)]
        shown.draw(spec, lambda _, value: _change(_field("threshold"), value))


def _controls(settings: PaperSettings, method: str) -> None:
    share = {"min_value": 0.01, "max_value": 0.99, "step": 0.01}
    window = {"min_value": WINDOWS[0], "max_value": WINDOWS[-1], "step": WINDOWS.step}
    _bound(st.slider, "Window, in words", settings.window, _field("window"), **window)
    if method == "threshold":
        _bound(st.slider, "Threshold", settings.threshold, _field("threshold"), **share)
        st.caption("A word whose similarity is below the threshold is taken for commentary.")
    else:
        for number, value in enumerate(settings.boundaries):
            _bound(st.slider, f"Boundary {number + 1}", value, _boundary(number), **share)
        ways = {"options": list(Training), "format_func": _TRAINING.get}
        _bound(st.selectbox, "Training", settings.training, _field("training"), **ways)
    _bound(st.toggle, "Mark whole windows", settings.whole_window, _field("whole_window"))


def _searches(evidence: PaperEvidence, settings: PaperSettings, method: str) -> None:
    project = session.project()

    def search(progress: Progress) -> None:
        tuning.set_paper_settings(project, best_settings(evidence, method, settings, progress))

    if st.button("Find the best values", width="stretch", help=_ABOUT_THE_BEST):
        project.jobs.start(_SEARCH, search)
        st.rerun()
    st.button(
        "Back to the paper's",
        on_click=tuning.set_paper_settings,
        args=(project, PAPER_SETTINGS),
        disabled=settings == PAPER_SETTINGS,
        width="stretch",
    )


def _wording_controls(settings: PaperSettings) -> None:
    with st.expander("How words are compared"):
        _bound(st.toggle, "Ignore capitals", settings.lower_case, _field("lower_case"))
        languages = {"options": ["", *STEMMERS], "format_func": lambda s: s.title() or "None"}
        _bound(st.selectbox, "Stemmer", settings.stemmer, _field("stemmer"), **languages)
        _bound(st.text_area, "Stop words, to leave out", " ".join(settings.stop_words), _stopping)
        st.button(
            "Use an English list",
            on_click=lambda: _change(_field("stop_words"), english_stop_words()),
        )


def _bound(
    widget: Callable[..., Any], label: str, value: object, change: Change, **options: Any
) -> None:
    """A widget that shows one of the project's settings and changes it."""
    key = f"paper:{label}"
    st.session_state[key] = value
    widget(label, key=key, on_change=lambda: _change(change, st.session_state[key]), **options)


def _change(change: Change, value: Any) -> None:
    project = session.project()
    with project.transaction():
        tuning.set_paper_settings(project, change(tuning.paper_settings(project), value))


def _field(name: str) -> Change:
    return lambda settings, value: replace(settings, **{name: value})


def _boundary(number: int) -> Change:
    return lambda settings, value: settings.with_boundary(number, value)


def _stopping(settings: PaperSettings, typed: str) -> PaperSettings:
    return replace(settings, stop_words=tuple(dict.fromkeys(words(typed).forms)))
