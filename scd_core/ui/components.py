"""Mounts a module from assets/ as a Streamlit component."""

import json
from typing import Any

import streamlit as st

from scd_core.ui.site import ASSETS, LASTING_URL

# The component is only this loader, so that the modules can import each other as browsers do.
_LOADER = """
const [module, sheets] = %s;
const loading = import(location.origin + module);
await Promise.all(sheets.map((sheet) => new Promise((done) => {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: sheet });
  link.onload = link.onerror = done;
  document.head.append(link);
})));
export default (await loading).default;
"""


def mount(module: str, *, key: str, data: object = None, **options: Any) -> Any:
    """Run the default export of `assets/<module>`, with the style sheet of that name if any."""
    sheet = module.removesuffix(".js") + ".css"
    sheets = [f"{LASTING_URL}/{sheet}"] if (ASSETS / sheet).exists() else []
    loader = _LOADER % json.dumps([f"{LASTING_URL}/{module}", sheets])
    name = "urai_" + module.removesuffix(".js").replace("/", "_")
    component = st.components.v2.component(name, js=loader, isolate_styles=False)
    return component(key=key, data=data, **options)
