import streamlit as st

from scd_core.ui import session
from scd_core.ui.review import navigation
from scd_core.ui.structure import desk, suggesting
from scd_core.ui.widgets import next_step, undo_buttons

project = session.project()
names = {summary.id: summary.name for summary in project.summaries()}

if not names:
    next_step("there is nothing to divide yet. Add your texts, or load the example.", "Corpus")
    st.stop()

document = project.document(navigation.open_document(project) or next(iter(names)))

with st.sidebar:
    st.session_state["divided"] = document.id
    st.selectbox(
        "Document",
        names,
        format_func=names.__getitem__,
        key="divided",
        on_change=lambda: navigation.go(st.session_state["divided"]),
    )
    layer, evidence = suggesting.show(project, document)
    undo_buttons()

desk.show(project, document.id, layer, evidence)
