"""What the corpus's commentary says about one document."""

import streamlit as st

from scd_core.project import Project
from scd_core.project.tuning import paper_settings
from scd_core.scd.library import Library
from scd_core.text.document import Document
from scd_core.ui import session
from scd_core.ui.glossary.parts import chosen_row
from scd_core.ui.waiting import computed
from scd_core.ui.widgets import next_step


def show(project: Project) -> None:
    settings = paper_settings(project)
    library = computed(
        "library",
        (project.edited, settings),
        lambda progress: Library(project.documents(), settings.keys, settings.window),
    )
    if library is None:
        return
    if not library.matrix.scds:
        next_step(
            "glosses are suggested from reviewed commentary, and there is none yet.", "Review"
        )
        return
    names = {summary.id: summary.name for summary in project.summaries()}
    opened = project.settings.get(session.OPEN_DOCUMENT, None)
    index = list(names).index(opened) if opened in names else 0
    document = project.document(
        st.selectbox("Document", list(names), index, format_func=names.__getitem__)
    )
    if (familiarity := library.familiarity(document)) and familiarity.is_unlike:
        st.warning(
            "This document is unlike the reviewed corpus, so read its suggestions with care. "
            f"Its similarity is {familiarity.similarity:.2f}; {familiarity.usual:.2f} is usual."
        )
    left, right = st.columns([3, 1], gap="large")
    with left:
        _show_glosses(library, document, names)
    with right:
        _show_similar(library, document, names)


def _show_glosses(library: Library, document: Document, names: dict[str, str]) -> None:
    st.subheader("Suggested glosses", anchor=False)
    rows = [
        {
            "After": document.text[gloss.start : gloss.end],
            "Gloss": gloss.scd.text.lstrip("-–—:= "),
            "From": names.get(gloss.scd.document, gloss.scd.document),
            "Similarity": round(gloss.similarity, 2),
        }
        for gloss in library.suggested_glosses(document)
    ]
    if rows:
        st.caption("What the commentator says of like words elsewhere, not of this passage.")
        st.dataframe(
            rows,
            hide_index=True,
            column_config={"Gloss": st.column_config.TextColumn(width="large")},
        )
    else:
        st.caption("No reviewed gloss suits the words of this document.")


def _show_similar(library: Library, document: Document, names: dict[str, str]) -> None:
    st.subheader("Similar documents", anchor=False)
    if not (similar := library.similar(document)):
        st.caption("None shares the words of its glosses.")
        return
    rows = [
        {"Document": names[each.id], "Similarity": round(each.similarity, 2)} for each in similar
    ]
    chosen = similar[chosen_row(rows, f"similar:{similar}")]
    if st.button("Open in Review"):
        session.go_to("Review", document=chosen.id)
