"""Small widgets that pages share. All of them show users' text as text."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from scd_core.errors import UraiError
from scd_core.ui import session

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit turns these into arrows, emoji, icons and links even when they are escaped.
_REWRITTEN = re.compile(r"(?<=[:<>~-])(?=[=>-])|(?<=:)(?=[^\s\d])|(?<=www)(?=\.)|(?=@)")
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
