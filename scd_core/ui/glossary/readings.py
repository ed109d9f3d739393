"""The variant readings."""

from collections import Counter
from functools import partial

import streamlit as st

from scd_core.glossary.exports import export_variants
from scd_core.glossary.variants import Kind
from scd_core.project import Project, vocabulary
from scd_core.ui import session
from scd_core.ui.glossary.parts import chosen_row, current, downloads
from scd_core.ui.widgets import counted, next_step


def show(project: Project) -> None:
    if not any(summary.has_base for summary in project.summaries()):
        next_step(
            "variant readings need the poem from another edition. Add it to a document.", "Review"
        )
        return
    collation = current(project, "variants", vocabulary.variants)
    if collation is None:
        return
    st.caption("Where the commentator's reading differs from the known poem by more than sandhi.")
    for reason, number in Counter(collation.obstacles.values()).items():
        st.warning(f"{counted(number, 'document')} could not be compared: {reason}.")
    counts = Counter(variant.kind for variant in collation.variants)
    kinds = st.pills(
        "Kinds",
        list(Kind),
        selection_mode="multi",
        default=[Kind.DIFFERS],
        label_visibility="collapsed",
        format_func=lambda kind: f"{kind.capitalize()} ({counts[kind]:,})",
    )
    variants = [variant for variant in collation.variants if variant.kind in kinds]
    if not variants:
        st.info("There are none of these kinds.")
        return
    table = {
        "Reference": [variant.document.title or variant.document.id for variant in variants],
        "The commentator": [variant.reading for variant in variants],
        "The known poem": [variant.poem_reading for variant in variants],
    }
    variant = variants[chosen_row(table, f"variants:{kinds}:{len(variants)}")]
    st.code(variant.document.base, language=None, wrap_lines=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Open in Review"):
            session.go_to("Review", document=variant.document.id, at=variant.start)
        files = {"xlsx": ("Excel", "xlsx"), "csv": ("CSV", "csv")}
        downloads("Export", f"{project.name} variants", files, partial(export_variants, variants))
