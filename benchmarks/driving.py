"""The app on a server of its own and a browser to drive it, for benchmarks and tests."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import psutil

from scd_core.project import Project

ROOT = Path(__file__).parent.parent


def find_chromium(playwright):
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright))


class Server:
    """`project` is this process's own connection to the file that the server has open."""

    OWN_URLS = ("http://127.0.0.1:", "blob:", "data:")

    def __init__(self, folder):
        self.folder = Path(folder)
        self.project = Project(self.folder / "Test.urai")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.project.close()

    def start(self, *arguments):
        """Run `urai`, or Python with these arguments. Returns the address once it answers."""
        urai = ("-m", "scd_core", self.project.path, "--port", str(self.port), "--no-browser")
        places = {"URAI_HOME": str(self.folder), "URAI_PROJECT": str(self.project.path)}
        places["PYTHONPATH"] = str(ROOT)
        self._process = subprocess.Popen(
            [sys.executable, *(arguments or urai)], cwd=self.folder, env=os.environ | places
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        while self._process.poll() is None:
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=120).close()
                return self.url
            except OSError:
                time.sleep(0.1)
        raise RuntimeError("the server stopped as it started")

    @property
    def pid(self):
        return self._process.pid

    def kill(self):
        """Without warning, as in a crash."""
        if self._process:
            self._process.kill()
            self._process.wait()


class PeakMemory:
    """The most that a process and its workers hold at once, looked at ten times a second."""

    def __init__(self, pid):
        self.gigabytes, self._process, self._done = 0, psutil.Process(pid), threading.Event()

    def __enter__(self):
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._done.set()

    def _watch(self):
        while not self._done.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                family = [self._process, *self._process.children(recursive=True)]
                held = sum(each.memory_info().rss for each in family)
                self.gigabytes = max(self.gigabytes, held / 1e9)


class Desk:
    """The Review page, worked as an editor works it."""

    def __init__(self, page):
        self.page = page
        self.text = page.get_by_label("The text", exact=True).locator(".page")
        self.saving = page.locator(".saving")
        self.message = page.locator(".message")

    def open(self, url, document):
        self.page.goto(f"{url}/Review?{urlencode({'document': document})}")
        return self.ready(document)

    def ready(self, document):
        self.page.locator(f".desk[data-document={json.dumps(document)}][data-suggested]").wait_for()
        return self

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def word(self, form, occurrence=0):
        return self.text.get_by_text(form, exact=True).nth(occurrence)

    def drag(self, first, last):
        """From the middle of one element to that of another."""
        for element, act in ((first, self.page.mouse.down), (last, self.page.mouse.up)):
            box = element.bounding_box()
            self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            act()

    def painted(self, name):
        """The runs of text that have this CSS class."""
        pieces = self.text.locator("span").evaluate_all(
            "(all, name) => all.map((one) => (one.matches(name) ? one.textContent : '\\0'))", name
        )
        return [run for run in "".join(pieces).split("\0") if run]

    def saved(self):
        self.page.locator(".saving[data-state=saved]").wait_for()

    def finish(self, key="Enter"):
        """The desk takes no acceptance of what has only just appeared."""
        self.page.wait_for_timeout(450)
        self.press(key)
