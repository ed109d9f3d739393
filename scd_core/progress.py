"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Called with the share done, from 0 to 1, and the current step. It may raise to stop the work."""


def quiet(share: float, step: str) -> None:
    """The `Progress` that tells no one."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of a step that takes the whole from `start` to `end`."""
    return lambda share, step: progress(start + share * (end - start), step)
