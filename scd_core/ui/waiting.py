"""Long work on a page: its progress, a way to stop it, and its result."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

import streamlit as st

from scd_core.progress import Progress
from scd_core.project.jobs import Job, Jobs
from scd_core.ui import session
from scd_core.ui.widgets import literal, show_error

T = TypeVar("T")
_PATIENCE_SECONDS = 0.6
_REDRAW_SECONDS = 0.4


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


def computed(
    name: str, key: Hashable, work: Callable[[Progress], T], jobs: Jobs | None = None
) -> T | None:
    """The result of work done once for each `key`, in the background; None until there is one.

    Meanwhile its progress is shown. `work` must not call Streamlit. All tabs share the work,
    unless it is among a tab's own `jobs`.
    """
    jobs = jobs or session.project().jobs
    job = jobs.once(name, key, work)
    job.wait(_PATIENCE_SECONDS)
    if job.running:
        _progress(job)
        return None
    show_job(job)
    if job.stopped:
        st.button("Stopped. Start again", key=f"again:{name}", on_click=jobs.forget, args=(name,))
    return cast("T | None", job.result)
