"""What the views of the Glossary page share."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from scd_core.progress import Progress, portion
from scd_core.project import Project, vocabulary
from scd_core.project.suggesting import Suggester, refresh
from scd_core.ui.waiting import computed

T = TypeVar("T")


def current(project: Project, name: str, work: Callable[[Project, Progress], T]) -> T | None:
    """The result of `work` on the project as it stands, its suggestions brought up to date."""

    def refreshed(progress: Progress) -> T:
        refresh(project, portion(progress, 0, 0.2))
        return work(project, portion(progress, 0.2, 1))

    key = project.edited, Suggester.in_use(project).basis, vocabulary.word_list(project)
    return computed(name, key, refreshed)


def chosen_row(table: object, key: str, default: int = 0, **options: Any) -> int:
    """Show a table of which one row is always chosen, by a click on any of its cells."""

    def follow_the_cell() -> None:
        if cells := st.session_state[key]["selection"]["cells"]:
            st.session_state[key] = {"selection": {"rows": [cells[0][0]], "cells": []}}

    state = st.dataframe(
        table,
        hide_index=True,
        key=key,
        on_select=follow_the_cell,
        selection_mode=["single-row-required", "single-cell"],
        selection_default={"selection": {"rows": [default]}},
        **options,
    )
    return int(next(iter(state["selection"]["rows"]), default))


def downloads(
    label: str, name: str, kinds: Mapping[str, tuple[str, str]], export: Callable[[str], bytes]
) -> None:
    """A button for each format, given with its title and suffix. A file is made when asked for."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(label, width="content")
        for to, (title, suffix) in kinds.items():
            st.download_button(title, partial(export, to), f"{name}.{suffix}", on_click="ignore")
