import streamlit as st

from scd_core.ui import session
from scd_core.ui.glossary import index, readings, suggestions, word_list
from scd_core.ui.widgets import next_step

VIEWS = {
    "Word index": index.show,
    "Variant readings": readings.show,
    "Suggested glosses": suggestions.show,
    "Your word list": word_list.show,
}

st.title("Glossary")
project = session.project()
if not project.summaries():
    next_step("there are no words to index yet. Add your texts, or load the example.", "Corpus")
    st.stop()

tabs = st.tabs(list(VIEWS), key="glossary view", on_change="rerun")
for tab, show in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            show(project)
