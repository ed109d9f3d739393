"""Which document is open. The address holds it, so that a reload or a restart keeps the place."""

from contextlib import suppress

import streamlit as st

from scd_core.errors import UraiError
from scd_core.project import Project, Summary, queue
from scd_core.ui import session
from scd_core.ui.widgets import next_step

ORDER = "queue order"
BY_NEED, IN_ORDER = "Most doubt first", "In order"

_VISITED = "visited"
_AT_THE_END = "at the end of the queue"


def open_document(project: Project) -> str | None:
    """The one in the address, or else the one open last time, or else the first in the queue."""
    if st.session_state.get(_AT_THE_END) and not st.query_params and not queue.waiting(project):
        return None
    ids = [summary.id for summary in project.summaries()]
    last = project.settings.get(session.OPEN_DOCUMENT)
    wanted = [st.query_params.get("document"), last]
    chosen = next((name for name in wanted if name in ids), None)
    if chosen is None:
        chosen = next((summary.id for summary in upcoming(project, None)), ids[0] if ids else None)
    if chosen is not None and chosen != st.query_params.get("document"):
        st.query_params["document"] = chosen
    if chosen != last:
        with suppress(UraiError):  # A read-only project can still be read.
            project.settings.set(session.OPEN_DOCUMENT, chosen)
    return chosen


def upcoming(project: Project, current: str | None) -> list[Summary]:
    """The queue after this document. Those that have been passed over wait at its end."""
    waiting = [summary for summary in queue.waiting(project) if summary.id != current]
    if project.settings.get(ORDER) == IN_ORDER:
        places = {summary.id: at for at, summary in enumerate(project.summaries())}
        here = places.get(current or "", 0)
        return sorted(waiting, key=lambda summary: (places[summary.id] - here) % len(places))
    visited = {name: at for at, name in enumerate(st.session_state.get(_VISITED, []))}
    return sorted(waiting, key=lambda summary: visited.get(summary.id, -1))


def go(document_id: str | None) -> None:
    if current := st.query_params.get("document"):
        st.session_state.setdefault(_VISITED, []).append(current)
    st.session_state[_AT_THE_END] = document_id is None
    st.query_params.from_dict({} if document_id is None else {"document": document_id})


def go_on(project: Project, current: str) -> None:
    following = upcoming(project, current)
    if following or not project.summary(current).state.is_open:
        go(following[0].id if following else None)
    else:
        st.toast("No other document is waiting.")


def go_back() -> None:
    if visited := st.session_state.get(_VISITED):
        st.query_params.from_dict({"document": visited.pop()})
    else:
        st.toast("This is the first document that you have opened in this tab.")


def show_the_end() -> None:
    st.title("No document is waiting")
    next_step("take out the cleaned text, or the commentary.", "Export")
    st.button("Back to the last document", on_click=go_back)
