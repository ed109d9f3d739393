"""Imports point one way, and only the app's own layers know of Streamlit."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "scd_core"
LAYERS = (
    "cli ui project glossary formats evaluation detectors alignment segmentation morphology scd "
    "sequence text"
).split()


def imports_of(layer):
    for path in sorted((PACKAGE / layer).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)


def test_every_package_has_its_place():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    forbidden = [f"scd_core.{above}." for above in LAYERS[: LAYERS.index(layer)]]
    forbidden += ["streamlit."] * (layer != "ui") + ["pickle."]
    assert [pair for pair in imports_of(layer) if f"{pair[1]}.".startswith(tuple(forbidden))] == []
