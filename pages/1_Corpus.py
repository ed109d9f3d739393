import streamlit as st

from scd_core.ui import session
from scd_core.ui.components import mount
from scd_core.ui.corpus import adding, listing
from scd_core.ui.widgets import undo_buttons

st.title("Corpus")
summaries = session.project().summaries()
listing.advise(summaries)
with st.container(border=True):
    adding.show()
with st.container():
    adding.show_outcome()
    undo_buttons()
if summaries:
    with st.container():
        listing.show_counts()
    listing.show_list(summaries)
mount("ahead.js", key="ahead")
