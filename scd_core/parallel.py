"""Work on several cores. Results come in order, and progress is told in the caller's thread."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any, TypeVar

import loky
from loky.backend.context import LokyContext
from threadpoolctl import threadpool_limits

from scd_core.errors import UraiError
from scd_core.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

# More threads only wait for the interpreter, and each process takes about 200 MB.
_MOST_THREADS, _MOST_PROCESSES = 4, 8
# A process takes as long to start as a batch or two take to do.
_BATCHES_A_PROCESS = 4
_HEED_STOP_SECONDS = 0.2

_own_work: Callable[[Any], Any]


def in_turn(
    work: Callable[[T], R], batches: Sequence[T], progress: Progress, step: str
) -> Iterator[R]:
    for done, batch in enumerate(batches):
        progress(done / len(batches), step)
        yield work(batch)


def in_threads(
    work: Callable[[T], R], batches: Sequence[T], progress: Progress, step: str
) -> Iterator[R]:
    """For work that is mostly in compiled code."""
    if len(batches) < 2:
        yield from in_turn(work, batches, progress, step)
        return
    pool = ThreadPoolExecutor(min(loky.cpu_count(), _MOST_THREADS))
    with threadpool_limits(1):
        try:
            yield from _results(deque(pool.submit(work, each) for each in batches), progress, step)
        finally:
            pool.shutdown(cancel_futures=True)


def in_processes(
    work: Callable[[T], R], batches: Sequence[T], progress: Progress, step: str
) -> Iterator[R]:
    """For work that is mostly in Python. A batch should take about half a second."""
    count = min(loky.cpu_count(), _MOST_PROCESSES, len(batches) // _BATCHES_A_PROCESS)
    if count < 2:
        yield from in_turn(work, batches, progress, step)
        return
    lifeline, held = Pipe(duplex=False)
    # Unlike the standard library's pool, loky's does not run the user's script again in a worker.
    pool = loky.ProcessPoolExecutor(
        count,
        context=LokyContext(),  # By name it would be joblib's copy, once scikit-learn is imported.
        initializer=_begin,
        initargs=(work, lifeline),
        env={"PYTHONSAFEPATH": "1"},
    )
    with lifeline, held:
        try:
            yield from _results(deque(pool.submit(_do, each) for each in batches), progress, step)
        except loky.BrokenProcessPool as error:
            raise UraiError(
                "One of Urai's processes ended early. Memory may have run out: close other "
                "programs and try again. Your work is safe."
            ) from error
        finally:
            pool.shutdown(kill_workers=True)


def _results(waiting: deque[Future[R]], progress: Progress, step: str) -> Iterator[R]:
    total = len(waiting)
    while waiting:
        progress(1 - len(waiting) / total, step)
        if wait([waiting[0]], _HEED_STOP_SECONDS).done:
            yield waiting.popleft().result()


def _begin(work: Callable[[Any], Any], lifeline: Any) -> None:
    global _own_work
    _own_work = work
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    end_after(lambda: lifeline.poll(None))


def _do(batch: object) -> object:
    return _own_work(batch)


def end_after(wait_for_parent: Callable[[], object]) -> None:
    """End this process when a read from its parent does, as that does even if it is killed."""

    def watch() -> None:
        with suppress(OSError):
            wait_for_parent()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
