"""Urai from a wheel and from a git URL, in a new environment and used from another folder.

It needs the package index and a minute or two, so `make test` leaves it to `make test-install`.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("install") / "என் உரை"


@pytest.fixture(scope="module")
def scripts(folder):
    venv.create(folder / "env")
    return folder / "env" / ("Scripts" if os.name == "nt" else "bin")


def wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """Of a repository that holds what git would take of the working tree."""
    copy = shutil.copytree(
        ROOT, folder / "repository", ignore=shutil.ignore_patterns(".venv", ".git")
    )
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    for step in (["init"], ["add", "."], ["commit", "--message", "Copy"]):
        subprocess.run([*git, *step], cwd=copy, check=True, capture_output=True)
    return f"git+{copy.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def urai(request, folder, scripts):
    """The command, on a console that is not UTF-8. Its dependencies are installed only once."""
    pip = [*PIP, "--python", shutil.which("python", path=scripts)]
    subprocess.run([*pip, "uninstall", "--yes", "urai"], check=True)
    subprocess.run([*pip, "install", request.param(folder)], check=True)
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "URAI_HOME": str(folder)}
    environment.pop("PYTHONPATH", None)

    def start(*arguments):
        command = [shutil.which("urai", path=scripts), *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=folder, env=environment, **pipes)

    return start


def output_of(process):
    output, messages = process.communicate()
    assert process.returncode == 0, messages
    return output.decode()


def test_the_commands_do_the_main_job(urai, folder):
    example = shutil.copy(ROOT / "assets/examples/tamil.jsonl", folder / "குறித்த உரை.jsonl")
    (folder / "புதிய.txt").write_text(
        json.loads(example.read_bytes().splitlines()[0])["text"], "utf-8"
    )
    output_of(urai("train", example, "--output", "மாதிரி"))
    cleaned = output_of(urai("detect", "புதிய.txt", "--model", "மாதிரி", "--to", "base"))
    assert cleaned.startswith("வான் மழை பெய்ய வயல் விளையும்")
    assert "மரம்" in output_of(urai("analyse", "மரத்தை"))
    assert output_of(urai("paradigm", "--help"))


def test_the_app_starts_with_its_assets(urai, scripts):
    asking = "from scd_core.ui.site import LASTING_URL; print(LASTING_URL, end='')"
    assets = subprocess.check_output([scripts / "python", "-I", "-c", asking], text=True)
    paths = ["/Review", "/assets/fonts/OFL.txt", f"{assets}/review.js", f"{assets}/plotly.min.js"]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with urai("--port", str(port), "--no-browser") as server:
        try:
            assert b"Urai is at" in server.stderr.readline()
            for path in paths:
                assert direct.open(f"http://127.0.0.1:{port}{path}", timeout=120).read()
        finally:
            server.kill()
