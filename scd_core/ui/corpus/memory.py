"""Results that a tab keeps while their inputs stay the same."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

import streamlit as st

T = TypeVar("T")


def kept(name: str, key: Hashable, work: Callable[[], T]) -> T:
    slot = f"kept:{name}"
    if slot not in st.session_state or st.session_state[slot][0] != key:
        with st.spinner(name):
            st.session_state[slot] = key, work()
    return cast("T", st.session_state[slot][1])
