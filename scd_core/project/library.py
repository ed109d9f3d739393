"""The projects in the user's data folder, and which project the app has open."""

import os
import re
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import platformdirs

from scd_core.errors import UraiError
from scd_core.project.store import Project

SUFFIX = ".urai"
_FIRST_NAME = "My project"
_UNFIT_FOR_A_FILE = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^\.')
_LONGEST_NAME = 200

_open: dict[Path, Project] = {}
_opening = threading.Lock()


def folder() -> Path:
    """`URAI_HOME`, or the place where this system keeps a user's data."""
    home = Path(os.environ.get("URAI_HOME") or platformdirs.user_data_dir("Urai", False))
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UraiError(f"cannot make the folder {home}: {error.strerror}") from error
    return home.resolve()


def shared(path: Path) -> Project:
    """The one `Project` that all tabs and threads of this process use for a file."""
    path = path.resolve()
    with _opening:
        if path not in _open:
            _open[path] = Project(path)
        return _open[path]


def opened_before(path: Path) -> Project:
    """A project that the editor has opened at some time. No other file is touched."""
    if path not in _open and path not in [*known(), current()]:
        raise UraiError(f"{path.name} is not open; open it from the Project page")
    return shared(path)


def known() -> list[Path]:
    """The projects in the folder and those opened from elsewhere, the latest opened first."""
    paths = [*_recent(), *sorted(folder().glob(f"*{SUFFIX}"))]
    return [path for path in dict.fromkeys(paths) if path.is_file()]


def current() -> Path:
    """`URAI_PROJECT`, or the project opened last, or the first project."""
    if named := os.environ.get("URAI_PROJECT"):
        return Path(named).resolve()
    return next(iter(known()), folder() / f"{_FIRST_NAME}{SUFFIX}")


def choose(path: Path) -> Project:
    """Open a project, and make it the one that new tabs and the next start will show."""
    project = shared(path)
    os.environ["URAI_PROJECT"] = str(project.path)
    paths = dict.fromkeys([project.path, *_recent()])
    # A full disk must not keep an editor from reading their work.
    with suppress(OSError):
        (folder() / "recent.txt").write_text("\n".join(map(str, paths)), encoding="utf-8")
    return project


def create(name: str) -> Project:
    return choose(_new_path(name))


def restore(content: bytes, name: str) -> Project:
    """Open a backup as a new project. No project is ever overwritten."""
    path = _new_path(name)
    if not content:
        raise UraiError("the backup is an empty file")
    try:
        with tempfile.TemporaryDirectory(dir=folder()) as trial_folder:
            trial = Path(trial_folder) / path.name
            trial.write_bytes(content)
            with Project(trial) as project:
                project.documents()
            trial.rename(path)
    except OSError as error:
        raise UraiError(f"cannot write {path}: {error.strerror}") from error
    return choose(path)


def _recent() -> list[Path]:
    listing = folder() / "recent.txt"
    lines = listing.read_text("utf-8", "replace").splitlines() if listing.exists() else []
    return [Path(line) for line in lines]


def _new_path(name: str) -> Path:
    name = name.strip().removesuffix(SUFFIX)
    if not name or _UNFIT_FOR_A_FILE.search(name):
        raise UraiError('give the project a name with no dot first and none of < > : " / \\ | ? *')
    if len(name.encode()) > _LONGEST_NAME:
        raise UraiError("give the project a shorter name")
    path = folder() / f"{name}{SUFFIX}"
    if path.exists():
        raise UraiError(f"there is a project called {name} already; choose another name")
    return path
