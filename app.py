"""The app. Start it with `urai`, or with `streamlit run app.py` in a checkout."""

import streamlit as st

from scd_core.ui import frame, server


def main() -> None:
    frame.show_page()


app = st.App(main, routes=server.routes(), middleware=server.guards(), lifespan=server.lifespan)
