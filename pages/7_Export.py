import streamlit as st

from scd_core.ui import export

st.title("Export")
export.show()
