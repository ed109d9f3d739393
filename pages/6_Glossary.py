from importlib import import_module

import streamlit as st

from scd_core.ui import session
from scd_core.ui.widgets import next_step

# Modules of scd_core.ui.glossary. Each loads when its tab opens, so that the first opens quickly.
VIEWS = {
    "Word index": "index",
    "Variant readings": "readings",
    "Suggested glosses": "suggestions",
    "Your word list": "word_list",
}

st.title("Glossary")
project = session.project()
if not project.summaries():
    next_step("there are no words to index yet. Add your texts, or load the example.", "Corpus")
    st.stop()

tabs = st.tabs(list(VIEWS), key="glossary view", on_change="rerun")
for tab, view in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            import_module(f"scd_core.ui.glossary.{view}").show(project)
