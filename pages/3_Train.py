import streamlit as st

from scd_core.ui.train import models, report, thorough, training

st.title("Train")
if training.show():
    thorough.show_jobs()
    report.follow_measuring()
    scores, curve, slips, slow, kept, hmm = st.tabs(
        [
            "Methods compared",
            "Progress",
            "Likely slips",
            "Thorough model",
            "Models",
            "Inside the HMM",
        ],
        key="train tab",
    )
    with scores:
        report.show_comparison()
    with curve:
        report.show_learning_curve()
    with slips:
        report.show_slips()
    with slow:
        thorough.show()
    with kept:
        models.show_models()
    with hmm:
        models.show_hmm()
