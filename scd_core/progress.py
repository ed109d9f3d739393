"""How long work reports on itself."""

import time
from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Called with the share done, from 0 to 1, and the current step. It may raise to stop the work."""

_SECONDS_TO_JUDGE = 5


def quiet(share: float, step: str) -> None:
    """The `Progress` that tells no one."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of a step that takes the whole from `start` to `end`."""
    return lambda share, step: progress(start + share * (end - start), step)


def with_time_left(progress: Progress, clock: Callable[[], float] = time.monotonic) -> Progress:
    """Adds to each step how long the rest will take at that step's pace."""
    began: dict[str, tuple[float, float]] = {}

    def report(share: float, step: str) -> None:
        first_share, since = began.setdefault(step, (share, clock()))
        if share > first_share and (spent := clock() - since) >= _SECONDS_TO_JUDGE:
            minutes = round(spent * (1 - share) / (share - first_share) / 60)
            step += f": about {minutes} minutes left" if minutes > 1 else ": a minute or so left"
        progress(share, step)

    return report
