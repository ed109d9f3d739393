"""Long work in the background, with progress and a way to stop. It outlives the page that asked."""

import logging
import threading
from collections.abc import Callable, Hashable
from typing import Any

from scd_core.errors import NO_MEMORY, UraiError
from scd_core.progress import Progress

Work = Callable[[Progress], Any]


class _Stopped(BaseException):
    """Not an Exception, so that no handler on the way out mistakes it for a fault."""


class Job:
    def __init__(self, work: Work, key: Hashable = None) -> None:
        self.key = key
        self.share, self.step = 0.0, "Starting"
        self.result: Any = None
        self.error: str | None = None
        self.stopped = False
        self._done = threading.Event()
        self._lock = threading.Lock()
        self._next: Work | None = None
        threading.Thread(target=self._run_all, args=(work,), daemon=True).start()

    @property
    def running(self) -> bool:
        return not self._done.is_set()

    def stop(self) -> None:
        """The work ends when it next reports progress."""
        self.stopped = True

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the work ended in that time."""
        return self._done.wait(seconds)

    def follow_with(self, work: Work) -> bool:
        """False if it is too late for that."""
        with self._lock:
            self._next = work
            return self.running

    def _run_all(self, work: Work) -> None:
        while True:
            self._run(work)
            with self._lock:
                if self._next is None or self.stopped:
                    self._done.set()
                    return
                work, self._next = self._next, None

    def _report(self, share: float, step: str) -> None:
        if self.stopped:
            raise _Stopped
        self.share, self.step = min(max(share, 0.0), 1.0), step

    def _run(self, work: Work) -> None:
        try:
            self.result = work(self._report)
            self.error, self.stopped = None, False
        except _Stopped:
            pass
        except UraiError as error:
            self.error = str(error)
        except MemoryError:
            self.error = NO_MEMORY
        except Exception as error:
            logging.getLogger(__name__).exception("A background job failed")
            self.error = f"Urai met a fault of its own, and your work is safe: {error!r}"


class Jobs:
    """The latest job of each name."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def start(self, name: str, work: Work) -> Job:
        """While a job of this name runs, that one is returned and `work` is not started."""
        with self._lock:
            if name not in self._jobs or not self._jobs[name].running:
                self._jobs[name] = Job(work)
            return self._jobs[name]

    def keep_up(self, name: str, work: Work) -> Job:
        """Like `start`, but a running job goes on to `work`: once, however often it is asked."""
        with self._lock:
            job = self._jobs.get(name)
            if job is None or not job.follow_with(work):
                job = self._jobs[name] = Job(work)
            return job

    def once(self, name: str, key: Hashable, work: Work) -> Job:
        """The job, running or ended, of this name and key. One with another key is stopped."""
        with self._lock:
            if name not in self._jobs or self._jobs[name].key != key:
                self.forget(name)
                self._jobs[name] = Job(work, key)
            return self._jobs[name]

    def get(self, name: str) -> Job | None:
        return self._jobs.get(name)

    def forget(self, name: str) -> None:
        """Stop a job and drop its result."""
        if job := self._jobs.pop(name, None):
            job.stop()

    def finish(self) -> None:
        """Stop them all, and wait until they have."""
        for job in list(self._jobs.values()):
            job.stop()
            job.wait()
