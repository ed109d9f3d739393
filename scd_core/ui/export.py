"""The Export page: which documents, in which form, and a look at the result."""

from collections.abc import Callable, Sequence

import streamlit as st

from scd_core.formats.conventions.brackets import USUAL
from scd_core.formats.targets import TARGETS
from scd_core.formats.transliterating import Script
from scd_core.formats.writing import Export, Style
from scd_core.project import State, Summary, exporting
from scd_core.project.exporting import Order
from scd_core.project.library import SUFFIX
from scd_core.ui import preview, session
from scd_core.ui.waiting import computed
from scd_core.ui.widgets import counted, literal, next_step

_SCRIPTS = {"": "As typed", Script.TAMIL.value: "Tamil script", Script.ISO.value: "ISO 15919"}
_ALL, _REVIEWED, _CHOSEN = "All", "Reviewed only", "Choose"
_LONGEST_PREVIEW = 6000
_select: Callable[..., str] = st.selectbox
_radio: Callable[..., str] = st.radio


def show() -> None:
    project = session.project()
    if not (summaries := project.summaries()):
        next_step("add your texts, or load the example.", "Corpus")
        return
    asking, showing = st.columns([2, 3], gap="large")
    with asking:
        names = _documents(summaries)
        to: str = session.remembered(
            _select, "export format", "base", "Format", list(TARGETS), format_func=_title
        )
        order = Order(names, to, _style(to))
        st.divider()
        st.download_button(
            "Download the whole project",
            project.to_bytes,
            file_name=f"{project.name}{SUFFIX}",
            on_click="ignore",
            help="One file with the texts, decisions, models and settings, to keep or to send.",
        )
    with showing:
        if names:
            _offer(order)
        else:
            st.info("No document is chosen.")


def _title(to: str) -> str:
    return TARGETS[to].title


def _documents(summaries: Sequence[Summary]) -> tuple[str, ...]:
    which = st.radio("Documents", [_ALL, _REVIEWED, _CHOSEN], horizontal=True)
    if which == _CHOSEN:
        names = {s.id: s.id if s.name == s.id else f"{s.name} ({s.id})" for s in summaries}
        last = [
            name
            for name in [session.project().settings.get(session.OPEN_DOCUMENT)]
            if name in names
        ]
        return tuple(st.multiselect("Chosen documents", list(names), last, names.__getitem__))
    return tuple(s.id for s in summaries if which == _ALL or s.state is State.REVIEWED)


def _style(to: str) -> Style:
    script, brackets, titles = "", "[]", False
    if to != "source":
        script = session.remembered(
            _radio,
            "export script",
            "",
            "Script",
            list(_SCRIPTS),
            format_func=_SCRIPTS.get,
            horizontal=True,
        )
    if to == "brackets":
        brackets = session.remembered(_select, "export brackets", "[]", "Brackets", USUAL)
    if TARGETS[to].suffix == ".txt":
        titles = session.remembered(
            st.checkbox, "export titles", False, "A title above each document"
        )
    title = session.remembered(
        st.text_input, "export title", session.project().name, "Title of the edition"
    )
    return Style(Script(script) if script else None, brackets, title.strip() or "Edition", titles)


def _offer(order: Order) -> None:
    project = session.project()
    state = exporting.state(project)
    result = computed("export", (order, state), lambda tell: exporting.export(project, order, tell))
    if result is None:
        return

    def current() -> bytes:
        """Another tab may have changed a document since this page was drawn."""
        return (
            result if exporting.state(project) == state else exporting.export(project, order)
        ).data

    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button("Download", current, result.name, type="primary", on_click="ignore")
        size = f"{-(-len(result.data) // 1000):,} kB"
        st.caption(literal(f"{result.name}: {counted(len(order.ids or ()), 'document')}, {size}"))
    for notice in result.notices:
        st.warning(literal(notice[0].upper() + notice[1:]))
    with st.container(height=520, border=True):
        _preview(order, result)


def _preview(order: Order, result: Export) -> None:
    if result.name.endswith((".txt", ".csv", ".jsonl", ".xml")):
        opening = result.data[: 4 * _LONGEST_PREVIEW].decode("utf-8-sig", "ignore")
        st.code(opening[:_LONGEST_PREVIEW], language=None, wrap_lines=True)
    else:
        preview.show(map(preview.markup, exporting.sample(session.project(), order)))
