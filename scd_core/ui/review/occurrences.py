"""Marking every occurrence in the whole project, after a look at them."""

from itertools import islice

import streamlit as st

from scd_core.project import Project
from scd_core.project.review import finding
from scd_core.text.letters import snap_to_letters
from scd_core.text.spans import Range, Voice
from scd_core.ui.waiting import progress_bar
from scd_core.ui.widgets import attempt, counted, literal, undo_buttons

_MOST_LISTED = 2000
_CONTEXT = 40


@st.dialog("Every occurrence", width="large", on_dismiss="rerun")
def show(project: Project, query: str, whole_words: bool) -> None:
    revision = project.revision
    with progress_bar() as progress:
        found = finding.find_undecided(project, query, whole_words, progress)
    total = counted(sum(map(len, found.values())), "undecided occurrence")
    st.write(f"{literal(query)}: {total} in {counted(len(found), 'document')}.")

    def mark(voice: Voice) -> None:
        attempt(finding.mark_all, project, found, voice, revision)

    if found:
        st.dataframe(_preview(project, found), hide_index=True)
        with st.container(horizontal=True):
            st.button("Mark all as commentary", on_click=mark, args=(Voice.COMMENTARY,))
            st.button("Mark all as base text", on_click=mark, args=(Voice.BASE,))
    undo_buttons()


def _preview(project: Project, found: dict[str, list[Range]]) -> list[dict[str, str]]:
    places = ((each, *where) for each in project.documents(found) for where in found[each.id])
    rows = []
    for document, start, end in islice(places, _MOST_LISTED):
        text, name = document.text, document.title or document.id
        first, last = snap_to_letters(text, max(start - _CONTEXT, 0), end + _CONTEXT)
        around = {"Before": text[first:start], "Found": text[start:end], "After": text[end:last]}
        rows.append({"Document": name, **around})
    return rows
