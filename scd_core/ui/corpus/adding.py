"""Files, pasted text or an example, looked at and then added."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import streamlit as st

from scd_core.formats import limits, tscii
from scd_core.formats.encoding import OldEncodingError, UnknownEncodingError
from scd_core.formats.options import Options
from scd_core.formats.reading import Batch, Reading, read
from scd_core.progress import Progress, portion
from scd_core.project import importing
from scd_core.project.importing import Outcome, Plan
from scd_core.ui import session, site
from scd_core.ui.corpus import choices, report
from scd_core.ui.waiting import computed
from scd_core.ui.widgets import counted, plain_errors

_ADDED = "just added"
_ROUND = "round of adding"
_FIRST_EXAMPLE = "ta-07"
_ENCODINGS = {
    "": "Unicode (usual)",
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (old Macintosh)",
    "cp1256": "Arabic (Windows)",
    "cp1255": "Hebrew (Windows)",
    "gb18030": "Chinese (GB)",
    "big5": "Chinese (Big5)",
}


def show() -> None:
    # Widgets are emptied by giving them new keys.
    turn = st.session_state.get(_ROUND, 0)
    uploading, pasting = st.columns(2)
    uploads = uploading.file_uploader(
        "Your files",
        accept_multiple_files=True,
        max_upload_size=limits.FILE_BYTES // limits.MEGABYTE,
        key=f"files:{turn}",
        help="Plain text, Word, TEI, HTML, CSV, Excel, JSON Lines, or a zip of them.",
    )
    if not uploads:
        with uploading.container(horizontal=True, vertical_alignment="center"):
            st.button("Load the example", on_click=_load_example)
            st.caption("Model-written verses with commentary, in Tamil and in English.")
    pasted = pasting.text_area(
        "Or paste a text", key=f"pasted:{turn}", placeholder="poem [commentary] poem [commentary]"
    )
    title = pasting.text_input("Its title", key=f"title:{turn}") if pasted.strip() else ""
    files = [(upload.name, upload.getvalue()) for upload in uploads or ()]
    if pasted.strip():
        files.append((f"{title.strip() or 'Pasted text'}.txt", pasted.encode()))
    if files:
        identity = (*(upload.file_id for upload in uploads or ()), pasted, title)
        _consider(files, identity, is_pasted=not uploads)


def show_outcome() -> None:
    """What was last added, until the project changes again."""
    edited, message = st.session_state.get(_ADDED, (None, ""))
    if edited == session.project().edited:
        st.success(message)


def _consider(files: list[tuple[str, bytes]], identity: Hashable, is_pasted: bool) -> None:
    jobs = session.own_jobs()
    batch = computed("opening", identity, partial(_batch, files, None), jobs)
    if batch and (encoding := _encoding(batch)):
        identity = identity, encoding
        batch = computed("converting", identity, partial(_batch, files, encoding), jobs)
    if not batch or not batch.files:
        report.show_problems(batch.errors if batch else [], [])
        return
    asking, showing = st.columns([2, 3], gap="large")
    with asking:
        options = choices.ask(batch, key=str(hash(identity)))
    project, turn = session.project(), st.session_state.get(_ROUND, 0)
    keep_apart = is_pasted or st.session_state.get(f"apart:{turn}", False)
    file_wins = st.session_state.get(f"wins:{turn}", False)

    def planned(progress: Progress) -> tuple[Reading, Plan]:
        reading = read(batch, options, portion(progress, 0, 0.5))
        progress(0.5, "Comparing with the project")
        return reading, importing.plan(project, reading, keep_apart, file_wins)

    with showing:
        key = identity, options, keep_apart, file_wins, project.edited
        reading, plan = computed("planning", key, planned, jobs) or (None, None)
        if plan:
            report.show_plan(plan)
    with asking:
        # A ticked box must be drawn while the plan is made, or Streamlit would forget it.
        if not is_pasted and (keep_apart or (plan and plan.count(Outcome.CHANGED))):
            st.checkbox("These are other texts: keep both versions", key=f"apart:{turn}")
        if plan and plan.conflicts:
            places = counted(plan.conflicts, "place")
            st.caption(f"The file's marks differ from your decisions in {places}.")
        if file_wins or (plan and plan.conflicts):
            st.checkbox("Where they differ, take the file's", key=f"wins:{turn}")
        if reading and plan:
            _confirm(plan, batch, options, keep_apart)
            report.show_problems(reading.errors, reading.notices)


def _batch(files: list[tuple[str, bytes]], encoding: str | None, progress: Progress) -> Batch:
    batch = Batch(encoding)
    for done, (name, data) in enumerate(files):
        progress(0.5 * done / len(files), "Reading the files")
        batch.add(name, data)
    for done, parsed in enumerate(batch.files):
        progress(0.5 + 0.5 * done / len(batch.files), "Looking for marks and divisions")
        parsed.study()
    return batch


def _encoding(batch: Batch) -> str | None:
    if OldEncodingError in batch.refusals and st.checkbox("Convert from TSCII"):
        return tscii.NAME
    if UnknownEncodingError in batch.refusals:
        return st.selectbox("Encoding", list(_ENCODINGS), format_func=_ENCODINGS.__getitem__)
    return None


def _confirm(plan: Plan, batch: Batch, options: Options, keep_apart: bool) -> None:
    """Marks become labels only by a button that says so."""
    if not plan.entries:
        return
    is_marked = options.convention is not None or options.proposed_convention
    label = "Add, with these marks as labels" if is_marked else "Add to the project"
    with st.container(horizontal=True):
        if st.button(label, type="primary"):
            _add(plan)
        if is_marked and st.button("Add without labels"):
            reading = read(batch, replace(options, convention=None, proposed_convention=False))
            _add(importing.plan(session.project(), reading, keep_apart))


def _add(plan: Plan) -> None:
    with plain_errors(), st.spinner("Storing the documents"):
        importing.carry_out(session.project(), plan)
        st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1
        st.session_state[_ADDED] = session.project().edited, f"Documents: {plan.summary()}."
        session.drop_own_jobs()
        st.rerun()


def _load_example() -> None:
    batch, project = Batch(), session.project()
    for language in ("tamil", "english"):
        batch.add_path(site.ASSETS / "examples" / f"{language}.jsonl")
    with plain_errors():
        plan = importing.plan(project, read(batch, Options()))
        importing.carry_out(project, plan)
        # The queue would open with the prose summaries, which are there for the Structure page.
        if not project.settings.get(session.OPEN_DOCUMENT):
            project.settings.set(session.OPEN_DOCUMENT, _FIRST_EXAMPLE)
        message = f"The model-written example is in. Documents: {plan.summary()}."
        st.session_state[_ADDED] = project.edited, message
