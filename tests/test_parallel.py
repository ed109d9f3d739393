"""Work on several cores gives what one core gives, can be stopped, and leaves nothing running."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from scd_core.batches import in_batches
from scd_core.errors import UraiError
from scd_core.parallel import in_processes, in_threads
from scd_core.progress import quiet

ROOT = Path(__file__).parents[1]
# It has no `if __name__ == "__main__"`, as few users' scripts do.
SCRIPT = """
import os, time, loky
from scd_core.parallel import in_processes
loky.cpu_count = lambda: 2
print("begun", flush=True)
for worker in in_processes(lambda pause: time.sleep(pause) or os.getpid(), [0] + [600] * 9, lambda *_: None, ""):
    print(worker, flush=True)
"""  # noqa: E501


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 2)


def test_a_batch_ends_with_the_item_that_fills_it():
    assert in_batches(["aa", "b", "cccc", "", "d"], len, 3) == [["aa", "b"], ["cccc"], ["", "d"]]
    assert in_batches([], len, 3) == []


@pytest.mark.parametrize("spread", [in_threads, in_processes])
def test_results_come_in_order_with_rising_progress(spread):
    shares = []
    found = spread(abs, range(0, -20, -1), lambda share, step: shares.append(share), "Step")
    assert list(found) == list(range(20))
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(0.95)


@pytest.mark.parametrize("spread", [in_threads, in_processes])
def test_an_error_in_the_work_reaches_the_caller(spread):
    def refuse(number):
        raise UraiError(f"not {number}")

    with pytest.raises(UraiError, match="not 0"):
        list(spread(refuse, range(10), quiet, ""))


def test_only_large_work_is_given_to_other_processes():
    few, many = (in_processes(lambda _: os.getpid(), range(n), quiet, "") for n in (3, 30))
    assert set(few) == {os.getpid()}
    assert os.getpid() not in set(many)


def test_stopping_ends_the_workers():
    def stop_after_one(share, step):
        if share:
            raise KeyboardInterrupt

    pauses = [0] + [600] * 9
    found = in_processes(lambda pause: time.sleep(pause) or os.getpid(), pauses, stop_after_one, "")
    worker = psutil.Process(next(found))
    with pytest.raises(KeyboardInterrupt):
        next(found)
    assert not worker.is_running()


def test_a_worker_that_dies_gives_a_plain_message():
    with pytest.raises(UraiError, match="ended early"):
        list(in_processes(os._exit, range(10), quiet, ""))


def test_workers_neither_run_the_script_again_nor_outlive_it(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    options = {"env": os.environ | {"PYTHONPATH": str(ROOT)}, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], **options) as script:
        assert script.stdout.readline().strip() == b"begun"
        assert int(script.stdout.readline()) != script.pid
        script.kill()
        # The workers share this pipe, so it ends only when they have.
        assert script.communicate(timeout=120)[0] == b""
