"""The queue beside the desk, and accepting in bulk."""

import random
from collections import Counter
from typing import cast

import streamlit as st

from scd_core.project import Project, State, Summary, learning, queue, suggesting
from scd_core.ui import session
from scd_core.ui.review import navigation
from scd_core.ui.waiting import progress_bar
from scd_core.ui.widgets import attempt, counted, literal, plain_errors, undo_buttons

_SHOWN = 6
_WORDS_TO_JUDGE_BY = 200
_LIMITS = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0]


def show(project: Project, current: str | None) -> None:
    summaries = project.summaries()
    with st.sidebar:
        _progress(summaries)
        _pick(summaries)
        if upcoming := navigation.upcoming(project, current):
            _queue(upcoming)
        if st.button("Accept in bulk", width="stretch"):
            _accept_in_bulk(project)
        session.remembered(
            st.toggle,
            learning.KEEP_LEARNING,
            True,
            "Learn as I review",
            help="Retrain in the background whenever you accept a document or a part of one.",
        )
        if learning.is_held_back(project):
            st.caption("Learning waits while an earlier model is in use. See the Train page.")


def _progress(summaries: list[Summary]) -> None:
    states = Counter(summary.state for summary in summaries)
    reviewed, accepted = states[State.REVIEWED], states[State.ACCEPTED]
    label = f"{reviewed:,} of {len(summaries):,} reviewed"
    label += f", {accepted:,} accepted in bulk" if accepted else ""
    st.progress((reviewed + accepted) / len(summaries), label)


def _pick(summaries: list[Summary]) -> None:
    def go() -> None:
        navigation.go(st.session_state["picked document"])
        st.session_state["picked document"] = None

    names = {summary.id: summary.name for summary in summaries}
    st.selectbox(
        "Open a document",
        names,
        None,
        names.__getitem__,
        key="picked document",
        on_change=go,
        placeholder="Open any document",
        label_visibility="collapsed",
    )


def _queue(upcoming: list[Summary]) -> None:
    orders = [navigation.BY_NEED, navigation.IN_ORDER]
    session.remembered(st.selectbox, navigation.ORDER, orders[0], "Up next", orders)
    with st.container(gap=None):
        for summary in upcoming[:_SHOWN]:
            doubt = "" if summary.doubt is None else f":gray[{summary.doubt:.1f}]\u2003"
            label, key = doubt + literal(summary.name), f"queued:{summary.id}"
            st.button(label, key, type="tertiary", on_click=navigation.go, args=(summary.id,))
    has_doubts = any(summary.doubt is not None for summary in upcoming[:_SHOWN])
    legend = " The number is how many words are likely to be wrong." if has_doubts else ""
    st.caption(f"{len(upcoming):,} waiting.{legend}")


@st.dialog("Accept documents without doubt", on_dismiss="rerun")
def _accept_in_bulk(project: Project) -> None:
    st.caption(
        "They will count as accepted, not as reviewed, and no model will learn from them."
        " You can review any of them later."
    )
    with progress_bar() as progress:
        for job in learning.running(project):
            while not job.wait(0.1):
                progress(job.share, job.step)
        suggesting.refresh(project, progress)
    label = "Most words in 100 expected wrong in a document"
    limit = session.remembered(st.selectbox, "bulk limit", 1.0, label, _LIMITS)
    with plain_errors():
        _offer(project, cast("float", limit))
    undo_buttons()


def _offer(project: Project, limit: float) -> None:
    sure = queue.without_doubt(project, limit)
    if not sure:
        st.write("No waiting document is that sure.")
        return
    wrong, words = sum(s.doubt or 0 for s in sure), sum(s.words for s in sure)
    record = queue.track_record(project, limit)
    st.write(f"The model expects **{wrong:.1f}** of their {counted(words, 'word')} to be wrong.")
    if record.words >= _WORDS_TO_JUDGE_BY:
        st.write(
            f"In {counted(record.documents, 'document')} as sure that you went on to review, it had"
            f" {record.wrong:,} of {record.words:,} wrong. At that rate you would accept"
            f" **{words * record.wrong / record.words:.0f}** wrong words."
        )
    else:
        st.write(
            f"A model can be too sure. Once you have reviewed {_WORDS_TO_JUDGE_BY} words of"
            f" documents like these ({record.words} so far), its real error is shown here."
        )
    with st.container(horizontal=True):
        label = f"Accept {counted(len(sure), 'document')}"
        st.button(
            label, type="primary", on_click=attempt, args=(queue.accept_in_bulk, project, sure)
        )
        if st.button("Review one at random"):
            navigation.go(random.choice(sure).id)
            st.rerun()
