"""The list of lemmas, and one lemma's forms, glosses, concordance and paradigm."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import streamlit as st

from scd_core.glossary import Entry, Occurrence, search
from scd_core.glossary.entries import Explanation, caveats, references
from scd_core.glossary.exports import export_glossary
from scd_core.morphology.sounds import in_indian_script
from scd_core.project import Project, vocabulary
from scd_core.ui import session
from scd_core.ui.glossary.parts import chosen_row, current, downloads
from scd_core.ui.widgets import counted, literal
from scd_core.ui.word_panel import show_paradigm, word_panel

_FILES = {
    "docx": ("Word", "docx"),
    "tei": ("TEI", "xml"),
    "xlsx": ("Excel", "xlsx"),
    "csv": ("CSV", "csv"),
}
_MOST_GLOSSES = 200
_LAST_CHOSEN = "glossary entry"


def show(project: Project) -> None:
    everything = current(project, "glossary", vocabulary.glossary)
    if everything is None:
        return
    for notice in caveats(project.documents()):
        st.warning(notice)
    left, right = st.columns([2, 3], gap="large")
    with left:
        entries = _searched(project, everything)
        entry = _listed(entries)
        name = f"{project.name} glossary"
        export = partial(export_glossary, entries, title=name)
        downloads(
            "Export these" if len(entries) < len(everything) else "Export", name, _FILES, export
        )
    if entry:
        with right:
            _show_entry(project, entry)


def _searched(project: Project, entries: list[Entry]) -> list[Entry]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_input("Search", placeholder="அறம், aṟam or aram", key="glossary search")
        only_guesses = st.toggle("Guesses only")
    if query:
        entries = search(entries, query, vocabulary.analyser(project))
    return [entry for entry in entries if entry.is_guess] if only_guesses else entries


def _listed(entries: Sequence[Entry]) -> Entry | None:
    places, guesses = (
        sum(len(each.occurrences) for each in entries),
        sum(each.is_guess for each in entries),
    )
    st.caption(
        f"{counted(len(entries), 'lemma')} in {counted(places, 'place')}; "
        f"{guesses:,} marked ? are guesses."
    )
    if not entries:
        return None
    table = {
        "Lemma": [entry.lemma + " ?" * entry.is_guess for entry in entries],
        "Class": [entry.word_class for entry in entries],
        "Places": [len(entry.occurrences) for entry in entries],
    }
    # After a correction the list changes, and the editor should keep their place in it.
    names = [(entry.lemma, entry.word_class) for entry in entries]
    query, last = st.session_state["glossary search"], st.session_state.get(_LAST_CHOSEN)
    kept = names.index(last[1]) if last and last[0] == query and last[1] in names else 0
    row = chosen_row(table, f"lemmas:{hash(tuple(names))}", height=520, default=kept)
    st.session_state[_LAST_CHOSEN] = query, names[row]
    return entries[row]


def _show_entry(project: Project, entry: Entry) -> None:
    guess = " :orange-badge[guess]" * entry.is_guess
    st.subheader(f"{literal(entry.lemma)} :gray[{entry.word_class}]{guess}", anchor=False)
    concordance, glosses, forms, paradigm = st.tabs(
        [
            "Concordance",
            f"Glosses ({len(entry.glosses):,})",
            f"Forms ({len(entry.forms):,})",
            "Paradigm",
        ]
    )
    with concordance:
        _show_concordance(project, entry)
    with glosses:
        _show_glosses(entry)
    with forms:
        rows = [
            {
                "Form": form,
                "Analysis": "; ".join(dict.fromkeys(each.analysis.description for each in places)),
                "References": references(places),
            }
            for form, places in entry.forms.items()
        ]
        st.dataframe(rows, hide_index=True)
    with paradigm:
        show_paradigm(
            entry.occurrences[0].analysis._replace(tamil_script=in_indian_script(entry.lemma))
        )


def _show_glosses(entry: Entry) -> None:
    if not entry.glosses:
        st.caption("The commentator does not gloss this word.")
        return
    lines = [
        f"{_cited(explanation)} :gray[{literal(references(places))}]"
        for explanation, places in islice(entry.glosses.items(), _MOST_GLOSSES)
    ]
    with st.container(height=480, border=False):
        st.markdown("\n\n".join(lines))
    if len(entry.glosses) > _MOST_GLOSSES:
        st.caption(f"These are the first {_MOST_GLOSSES}. The exports have them all.")


def _show_concordance(project: Project, entry: Entry) -> None:
    contexts = [each.context() for each in entry.occurrences]
    table = {
        "Reference": [each.reference for each in entry.occurrences],
        "Before": [before for before, _ in contexts],
        "Word": [each.word.form for each in entry.occurrences],
        "After": [after for _, after in contexts],
    }
    config = {"Before": st.column_config.TextColumn(alignment="right")}
    key = f"places:{entry.lemma}:{entry.word_class}:{len(contexts)}"
    place = entry.occurrences[
        chosen_row(table, key, height=min(38 + 35 * len(contexts), 318), column_config=config)
    ]
    for explanation in place.explanations:
        st.markdown(_cited(explanation))
    with st.container(horizontal=True):
        if st.button("Analyses of this word"):
            _analyse(project, place)
        if st.button("Open in Review"):
            session.go_to("Review", document=place.document.id, at=place.word.start)


def _cited(explanation: Explanation) -> str:
    badge = "" if explanation.is_reviewed else " :orange-badge[unreviewed]"
    return f"**{literal(explanation.phrase)}** \\] {literal(explanation.gloss)}{badge}"


@st.dialog("Analyses", width="large", on_dismiss="rerun")
def _analyse(project: Project, place: Occurrence) -> None:
    word_panel(project, project.document(place.document.id), place.word.start, place.word.end)
