"""Small widgets that pages share. All of them show users' text as text."""

import re
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

import streamlit as st

from scd_core.errors import UraiError
from scd_core.progress import Progress
from scd_core.project.jobs import Job
from scd_core.ui import session

T = TypeVar("T")

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit turns these into arrows, emoji, icons and links even when they are escaped.
_REWRITTEN = re.compile(r"(?<=[:<>~-])(?=[=>-])|(?<=:)(?=[^\s\d])|(?<=www)(?=\.)|(?=@)")
_PATIENCE_SECONDS = 0.6
_REDRAW_SECONDS = 0.4
_REFUSAL = "refusal"


def literal(text: object) -> str:
    """Text for a label, caption or message, where Markdown is live."""
    line = _REWRITTEN.sub("\u2060", " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", line)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def show_error(error: object) -> None:
    st.error(literal(error))


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show a user's mistake in place of the rest of the block."""
    try:
        yield
    except UraiError as error:
        show_error(error)


def next_step(advice: str, page: str | None = None) -> None:
    """Say what to do next, with a button to the page where it is done."""
    with st.container(horizontal=True, border=True, vertical_alignment="center"):
        st.markdown(f"**Next:** {literal(advice)}", width="stretch")
        if page and st.button(f"Go to {page}", key=f"next:{page}:{advice}"):
            session.go_to(page)


def attempt(change: Callable[..., object], *args: object) -> None:
    """A button's callback. A callback cannot draw, so `undo_buttons` shows its error."""
    try:
        change(*args)
    except UraiError as error:
        st.session_state[_REFUSAL] = str(error)


def undo_buttons() -> None:
    """Undo and redo for the whole project, each naming its step."""
    project = session.project()
    if refusal := st.session_state.pop(_REFUSAL, None):
        show_error(refusal)
    with st.container(horizontal=True):
        if step := project.history.next_undo():
            st.button(f"Undo: {literal(step.label)}", "undo", on_click=attempt, args=[project.undo])
        if step := project.history.next_redo():
            st.button(f"Redo: {literal(step.label)}", "redo", on_click=attempt, args=[project.redo])


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """For work inside a dialog, which `show_job`'s rerun would close. Closing it stops the work."""
    place, shown = st.empty(), time.monotonic()

    def report(share: float, step: str) -> None:
        nonlocal shown
        if time.monotonic() - shown > _REDRAW_SECONDS:
            place.progress(share, literal(step))
            shown = time.monotonic()

    yield report
    place.empty()


def show_job(job: Job | None) -> None:
    """A running job's progress and Stop button, or its error. The page reruns when it ends."""
    if job and job.running:
        _progress(job)
    elif job and job.error:
        show_error(job.error)


@st.fragment(run_every=_REDRAW_SECONDS)
def _progress(job: Job) -> None:
    if not job.running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(job.share, "Stopping" if job.stopped else literal(job.step))
        st.button("Stop", key=f"stop:{id(job)}", on_click=job.stop, disabled=job.stopped)


def computed(name: str, key: Hashable, work: Callable[[Progress], T]) -> T | None:
    """The result of work done once for each `key`, in the background; None until there is one.

    Meanwhile its progress is shown. `work` must not call Streamlit.
    """
    jobs = session.project().jobs
    job = jobs.once(name, key, work)
    job.wait(_PATIENCE_SECONDS)
    if job.running:
        _progress(job)
        return None
    show_job(job)
    if job.stopped:
        st.button("Stopped. Start again", key=f"again:{name}", on_click=jobs.forget, args=(name,))
    return cast("T | None", job.result)
