"""The span editor on its page, and the dialogs that it asks Streamlit for."""

import streamlit as st

from scd_core.project import Project
from scd_core.ui import api
from scd_core.ui.components import mount
from scd_core.ui.review import navigation, occurrences, poem
from scd_core.ui.widgets import plain_errors

_KEY = "review-desk"


def show(project: Project, document_id: str) -> None:
    at = st.query_params.get("at", "")
    data = {
        "place": api.place(project, document_id),
        "revision": project.summary(document_id).revision,
        "at": int(at) if at.isdecimal() else None,
    }
    events = mount("review.js", key=_KEY, data=data, on_wish_change=lambda: _navigate(project))
    match events.wish:
        case {"for": "poem"}:
            poem.choose(project, document_id)
        case {"for": "occurrences", "query": query, "whole": whole_words}:
            occurrences.show(project, query, whole_words)
        case {"for": "word", "start": start, "end": end}:
            _show_word(project, document_id, start, end)


def _navigate(project: Project) -> None:
    match st.session_state[_KEY].get("wish"):
        case {"for": "next", "document": current}:
            with plain_errors():
                navigation.go_on(project, current)
        case {"for": "back"}:
            navigation.go_back()


@st.dialog("Analyses", width="large", on_dismiss="rerun")
def _show_word(project: Project, document_id: str, start: int, end: int) -> None:
    # Loading the grammar takes a while, and most visits to this page do not need it.
    from scd_core.ui.word_panel import word_panel

    with plain_errors():
        word_panel(project, project.document(document_id), start, end)
