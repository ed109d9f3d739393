"""What an import would do, shown before anything is stored."""

from collections.abc import Sequence

import streamlit as st

from scd_core.project import State
from scd_core.project.importing import Entry, Outcome, Plan
from scd_core.ui import preview
from scd_core.ui.widgets import counted, literal, show_error

_AT_ONCE = 5
_MOST_MESSAGES = 8
_LEAD = 300
_STATES = {
    State.NEW: "unlabelled",
    State.BEGUN: "partly labelled",
    State.ACCEPTED: "labelled",
    State.REVIEWED: "labelled",
}


def show_plan(plan: Plan) -> None:
    if not plan.entries:
        return
    glosses = sum(
        len(entry.document.commentary()) + len(entry.document.notes) for entry in plan.entries
    )
    st.markdown(
        f"**Preview.** Documents: {plan.summary()}; {counted(glosses, 'passage')} of commentary. "
        "Nothing is stored yet."
    )
    if plan.absent:
        st.caption(f"No longer in the file, but kept: {literal(', '.join(plan.absent[:20]))}")
    entries = sorted(plan.entries, key=_interest)
    pages = -(-len(entries) // _AT_ONCE)
    page = st.number_input(f"Page, of {pages:,}", 1, pages, width=180) if pages > 1 else 1
    with st.container(height=460, border=True):
        preview.show(map(_markup, entries[(page - 1) * _AT_ONCE : page * _AT_ONCE]))


def show_problems(errors: Sequence[str], notices: Sequence[str]) -> None:
    for error in errors[:_MOST_MESSAGES]:
        show_error(error)
    for notice in notices[:_MOST_MESSAGES]:
        st.caption(literal(notice))
    if rest := [*errors[_MOST_MESSAGES:], *notices[_MOST_MESSAGES:]]:
        st.expander(counted(len(rest), "more message")).text("\n".join(rest))


def _interest(entry: Entry) -> tuple[bool, bool, bool]:
    """Changes come first, and labelled documents before a title page."""
    is_bare = not (entry.document.decisions or entry.document.notes)
    return entry.outcome is not Outcome.CHANGED, entry.outcome is Outcome.UNCHANGED, is_bare


def _markup(entry: Entry) -> str:
    document = entry.document
    remark = f"{entry.outcome}, {_STATES[State.of(document)]}"
    new = [change.new for change in entry.changes]
    gone = [entry.old_text[slice(*change.old)].strip() for change in entry.changes]
    if any(gone):
        remark += f"; replaced or removed: {' … '.join(filter(None, gone))[:_LEAD]}"
    starts = [
        *(a for a, _ in new),
        *(s.start for s in document.commentary()),
        *(n.start for n in document.notes),
        0,
    ]
    first = starts[0]
    return preview.markup(document, remark, new, first - _LEAD if first > 2 * _LEAD else 0)
