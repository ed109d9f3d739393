"""What a browser tab has open. Nothing that matters lives only here."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import streamlit as st

from scd_core.project import Project, library
from scd_core.project.jobs import Jobs
from scd_core.ui import site

T = TypeVar("T")

OPEN_DOCUMENT = "open document"
"""The setting that holds the id of the document last opened."""

_PROJECT, _JOBS = "project path", "own jobs"


def project() -> Project:
    """This tab's project. It stays so when another tab switches."""
    return library.shared(st.session_state.setdefault(_PROJECT, library.current()))


def own_jobs() -> Jobs:
    """For work on what only this tab has, such as files that are not yet added."""
    jobs: Jobs = st.session_state.setdefault(_JOBS, Jobs())
    return jobs


def drop_own_jobs() -> None:
    st.session_state.pop(_JOBS, None)


def switch_to(path: Path) -> None:
    chosen = library.choose(path)
    st.session_state.clear()
    st.session_state[_PROJECT] = chosen.path


def go_to(page: str, document: str | None = None, at: int | None = None) -> NoReturn:
    """Open a page by name. The document's id and an offset in it go into the address."""
    place = {"document": document, "at": at}
    query = {name: str(value) for name, value in place.items() if value is not None}
    st.switch_page(site.pages()[page], query_params=query)


def remembered(
    widget: Callable[..., T], setting: str, default: object, *args: Any, **options: Any
) -> T:
    """A widget whose value is a setting of the project, such as `st.slider` or `st.radio`."""
    settings, key = project().settings, f"setting:{setting}"
    st.session_state[key] = settings.get(setting, default)
    return widget(
        *args, key=key, on_change=lambda: settings.set(setting, st.session_state[key]), **options
    )
