"""The project's documents: counts, a searchable list, and what to do next."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from scd_core.project import State, Summary, corpus
from scd_core.ui import preview, session
from scd_core.ui.waiting import computed
from scd_core.ui.widgets import counted, literal, next_step, plain_errors

_STATES = {
    State.NEW: "Not reviewed",
    State.BEGUN: "Partly reviewed",
    State.ACCEPTED: "Accepted unread",
    State.REVIEWED: "Reviewed",
}


def advise(summaries: Sequence[Summary]) -> None:
    project = session.project()
    if not summaries:
        next_step("add your files, paste a text, or load the example.")
    elif project.models.in_use():
        if any(summary.state.is_open for summary in summaries):
            next_step("check the commentary that the model suggests.", "Review")
        else:
            next_step("every document is done. Take out your edition.", "Export")
    elif any(summary.state is not State.NEW for summary in summaries):
        next_step("train a model on the labelled documents.", "Train")
    else:
        next_step("mark the commentary in a few documents, or give their known poem.", "Review")
    long = (s for s in summaries if s.words >= corpus.LONG_UNBROKEN and s.state.is_open)
    if longest := max(long, key=lambda summary: summary.words, default=None):
        with st.container(horizontal=True, border=True, vertical_alignment="center"):
            words = counted(longest.words, "word")
            advice = f"{literal(longest.name)} is one run of {words}. Urai can find its sections."
            st.markdown(advice, width="stretch")
            if st.button("Divide it in Structure"):
                session.go_to("Structure", document=longest.id)


def show_counts() -> None:
    project = session.project()
    counts = computed("counts", project.edited, lambda _: corpus.counts(project.documents()))
    if counts is None:
        return
    figures = {
        "Documents": f"{counts.documents:,}",
        "Words": f"{counts.words:,}",
        "Distinct words": f"{counts.distinct_words:,}",
        "Words a document": f"{counts.words / counts.documents:,.0f}",
        "Base words": f"{counts.base_words:,}",
        "Commentary words": f"{counts.commentary_words:,}",
        "Undecided words": f"{counts.undecided_words:,}",
        "Glosses (iSCDs)": f"{counts.iscds:,}",
        "Words a gloss": f"{counts.commentary_words / max(counts.iscds, 1):,.1f}",
    }
    if counts.notes:
        figures["Separate notes"] = f"{counts.notes:,}"
    with st.container(horizontal=True, gap="medium"):
        for label, figure in figures.items():
            st.metric(label, figure, width="content")


def show_list(summaries: Sequence[Summary]) -> None:
    project = session.project()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        states = st.pills(
            "State", list(_STATES), format_func=_STATES.__getitem__, selection_mode="multi"
        )
        query = corpus.search_key(
            st.text_input("Search titles and texts, in either script", width=480)
        )
    shown = [summary for summary in summaries if not states or summary.state in states]
    if query:
        keys = computed("index", project.edited, lambda _: corpus.search_keys(project.documents()))
        if keys is None:
            return
        shown = [summary for summary in shown if query in keys.get(summary.id, "")]
    if not shown:
        st.info("No document fits this search.")
        return
    table = {
        "Title": [summary.name for summary in shown],
        "Id": [summary.id for summary in shown],
        "Words": [summary.words for summary in shown],
        "State": [_STATES[summary.state] for summary in shown],
        "Poem known": [summary.has_base for summary in shown],
    }
    # A selection is by row number, so it must not outlive the rows.
    key = f"list:{hash(tuple(summary.id for summary in shown))}"
    event = st.dataframe(
        table, on_select="rerun", selection_mode="multi-row", key=key, hide_index=True
    )
    chosen = [shown[row] for row in event["selection"]["rows"]]
    if chosen or len(shown) == 1:
        _act_on(chosen or shown)
    else:
        st.caption(
            f"{counted(len(shown), 'document')}. Tick one to see, open, rename or delete it."
        )


def _act_on(chosen: Sequence[Summary]) -> None:
    project, first = session.project(), chosen[0]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if st.button("Open in Review", type="primary"):
            session.go_to("Review", document=first.id)
        label = f"Delete {counted(len(chosen), 'document')}"
        st.button(label, on_click=_delete, args=(label, [summary.id for summary in chosen]))
        if len(chosen) == 1:
            key = f"title:{first.id}:{first.revision}"
            st.text_input("Title", first.title, key=key, on_change=_rename, args=(first.id, key))
    preview.show([preview.markup(project.document(first.id))])


def _delete(label: str, names: list[str]) -> None:
    with plain_errors():
        session.project().change(label, delete=names)


def _rename(name: str, key: str) -> None:
    title = st.session_state[key].strip()
    with plain_errors():
        session.project().edit(name, "Rename", lambda document: replace(document, title=title))
