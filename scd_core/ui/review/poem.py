"""Giving a document its known poem."""

import streamlit as st

from scd_core.formats.cleaning import base_text
from scd_core.project import Project
from scd_core.project.review import poems
from scd_core.ui.waiting import progress_bar
from scd_core.ui.widgets import counted, plain_errors


@st.dialog("The known poem", width="medium")
def choose(project: Project, document_id: str) -> None:
    st.caption(
        "The base text as another edition has it. It is evidence only: your readings stay as they"
        " are. If you give the whole work, the right passage is found in it."
    )
    pasted = st.text_area("Paste the poem", project.document(document_id).base or "", height=180)
    upload = st.file_uploader("Or choose a file")
    names = {summary.id: summary.name for summary in project.summaries()}
    others = [name for name in names if name != document_id]
    other = st.selectbox("Or a document of this project", others, None, names.__getitem__)
    for_all = st.checkbox("Also look in it for the poem of every document that has none")
    if st.button("Use this poem", type="primary"):
        with plain_errors(), progress_bar() as progress:
            if upload:
                pasted = poems.read(upload.name, upload.getvalue())
            elif other:
                pasted = base_text(project.document(other))
            given = poems.give(project, document_id, pasted, to_all=for_all, progress=progress)
            if for_all:
                st.toast(f"The poem was found for {counted(given, 'document')}.")
            st.rerun()
