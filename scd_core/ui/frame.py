"""What surrounds every page: navigation, and plain messages for a user's mistakes."""

import streamlit as st

from scd_core.errors import UraiError
from scd_core.ui import projects, session, site, warming
from scd_core.ui.widgets import literal, plain_errors, show_error

_ICON = str(site.ASSETS / "icon.svg")


def show_page() -> None:
    st.set_page_config(page_icon=_ICON, layout="wide")
    st.logo(_ICON)
    try:
        name = session.project().name
    except UraiError as error:
        show_error(error)
        projects.show_choices()
        return
    pages = [st.Page(script, title=title) for title, script in site.pages().items()]
    pages.append(st.Page(projects.show, title=f"Project: {literal(name)}", url_path="Projects"))
    start = st.Page(lambda: _resume(pages[0]), title="Urai", default=True, visibility="hidden")
    page = st.navigation([start, *pages], position="top")
    st.set_page_config(page_title=f"{name} · Urai")
    try:
        with plain_errors():
            page.run()
    finally:
        warming.first_page_drawn.set()


def _resume(first: st.Page) -> None:
    if session.project().settings.get(session.OPEN_DOCUMENT):
        session.go_to("Review")
    st.switch_page(first)
