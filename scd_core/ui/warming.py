"""While the editor reads the first page, load or compile what the later ones need."""

import threading
from dataclasses import replace
from importlib import import_module

# Streamlit loads these for its first table: the list of the documents just added.
_TABLE_MODULES = ("pandas", "pyarrow")
_PAGE_MODULES = ("review.actions", "structure.desk", "export", "glossary.index", "train.report")

first_page_drawn = threading.Event()


def start() -> None:
    threading.Thread(target=_warm_up, daemon=True).start()


def _warm_up() -> None:
    """In the order in which an editor is likely to need them."""
    first_page_drawn.wait()
    for module in _TABLE_MODULES:
        import_module(module)
    from scd_core.detectors.methods import detect, train
    from scd_core.morphology.analyser import warm_up
    from scd_core.text.document import Document

    verse = Document("", "வான் மழை மேகம் பொழிய")
    known = replace(verse, base="வான்மழை")
    detect([known])
    detect([known, verse], train([known.labelled([(9, 20)])] * 3))  # Three verses make a metre.
    for module in _PAGE_MODULES:
        import_module(f"scd_core.ui.{module}")
    warm_up()
