"""The editor of cuts on its page, and what it asks Streamlit for."""

from typing import Any

import streamlit as st

from scd_core.project import Project, structure
from scd_core.ui import api
from scd_core.ui.components import mount
from scd_core.ui.structure import suggesting
from scd_core.ui.widgets import counted, plain_errors

_KEY = "structure-desk"


def show(project: Project, document_id: str, layer: str, evidence: dict[str, Any]) -> None:
    revision = project.summary(document_id).revision
    data = {"place": api.place(project, document_id), "revision": revision, "layer": layer}
    mount("structure.js", key=_KEY, data=data | evidence, on_wish_change=lambda: _grant(project))


def _grant(project: Project) -> None:
    with plain_errors():
        match st.session_state[_KEY].get("wish"):
            case {"for": "threshold", "value": value}:
                suggesting.set_threshold(value)
            case {"for": "split", "document": name, "starts": starts, "revision": revision}:
                parts = structure.split(project, name, starts, revision)
                st.toast(f"Split into {counted(len(parts), 'document')}. This is the first.")
