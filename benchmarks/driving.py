"""The app on a server of its own and a browser to drive it, for benchmarks and tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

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
        self._process = subprocess.Popen(
            [sys.executable, *(arguments or urai)], cwd=ROOT, env=os.environ | places
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        while self._process.poll() is None:
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=120).close()
                return self.url
            except OSError:
                time.sleep(0.1)
        raise RuntimeError("the server stopped as it started")

    def kill(self):
        """Without warning, as in a crash."""
        if self._process:
            self._process.kill()
            self._process.wait()
