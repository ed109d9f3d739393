"""The editor's own lemmas."""

import streamlit as st

from scd_core.morphology import read_word_list
from scd_core.morphology.lexemes import LISTED_PATTERNS
from scd_core.project import Project, vocabulary
from scd_core.ui.widgets import counted, plain_errors


def show(project: Project) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left, st.form("word list", border=False):
        text = st.text_area(
            "Your lemmas: one a line, then its pattern unless it is a noun. They win over guesses.",
            vocabulary.word_list(project),
            height=440,
            placeholder="அனிச்சம்\nvaḻuvu verb-in",
        )
        if st.form_submit_button("Save the list", type="primary"):
            with plain_errors():
                vocabulary.set_word_list(project, text)
                st.success(f"Saved {counted(len(read_word_list(text)), 'lemma')}.")
    with right:
        rows = [
            {"Pattern": pattern.value, "Like": like} for pattern, like in LISTED_PATTERNS.items()
        ]
        st.dataframe(rows, hide_index=True, height="content")
