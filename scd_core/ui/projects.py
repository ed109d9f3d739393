"""The page for creating, switching, backing up and restoring projects."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from scd_core.errors import UraiError
from scd_core.project import library
from scd_core.ui import session
from scd_core.ui.widgets import counted, literal, plain_errors


def show() -> None:
    project = session.project()
    st.title(literal(project.name))
    documents = counted(project.edited[0], "document")
    st.caption(f"{documents}. Every edit is saved at once in {literal(project.path)}")
    st.download_button(
        "Download a backup",
        project.to_bytes,
        file_name=project.path.with_suffix(library.SUFFIX).name,
        on_click="ignore",
        help="The whole project as one file, without its undo history.",
    )
    show_choices()


def show_choices() -> None:
    switching, creating, restoring = st.columns(3, border=True)
    with switching:
        _switch()
    with creating, st.form("create", border=False):
        st.subheader("Start a new project")
        name = st.text_input("Name of the new project")
        if st.form_submit_button("Create"):
            _open(lambda: library.create(name).path)
    with restoring, st.form("restore", border=False):
        st.subheader("Restore a backup")
        backup = st.file_uploader("A backup, or a colleague's project")
        name = st.text_input("Name of the restored project", placeholder="The file's name")
        if st.form_submit_button("Restore") and backup:
            _open(lambda: library.restore(backup.getvalue(), name or Path(backup.name).stem).path)


def _switch() -> None:
    st.subheader("Open another project")
    for path in library.known():
        if st.button(literal(path.stem), key=f"open:{path}", help=literal(path), width="stretch"):
            _open(path.resolve)
    with st.form("open", border=False):
        typed = st.text_input("Or the path of a project file")
        if st.form_submit_button("Open"):
            _open(lambda: _existing(typed))


def _existing(typed: str) -> Path:
    # Windows' "Copy as path" adds the quotation marks.
    path = Path(typed.strip().strip('"')).expanduser()
    if not path.is_file():
        raise UraiError(f"there is no file at {path}")
    return path


def _open(find: Callable[[], Path]) -> None:
    with plain_errors():
        session.switch_to(find())
        st.rerun()
