import streamlit as st

from scd_core.ui import tune

st.title("Tune")
st.caption(
    "Try a detector's settings on your reviewed documents. Each document is judged by a model "
    "that has not seen it, with its poem if that is known, as a new one would be."
)
if held_out := tune.reviewed_passages():
    method = tune.choose_detector()
    tune.show_detector(held_out, method)
