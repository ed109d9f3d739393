"""Where a command's result goes: never over what it reads, nor over a project."""

import sys
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from pathlib import Path
from typing import Any

import click

from scd_core.atomic import write_atomically
from scd_core.errors import UraiError

Command = Callable[..., None]

_SQLITE = b"SQLite format 3"


def output_option(command: Command) -> Command:
    about = "Write to this file instead of standard output."
    option = click.option("--output", "-o", type=click.Path(path_type=Path), help=about)
    return option(sparing_work(command))


def sparing_work(command: Command) -> Command:
    """Refuse, before anything is done, an `output` that would replace the editor's work."""

    @wraps(command)
    def checked(**given: Any) -> None:
        output = given["output"]
        if output and output.is_file():
            others = {name: value for name, value in given.items() if name != "output"}
            if any(_holds(path, output) for path in _paths(others)):
                raise UraiError(f"{output}: is also an input; write to another file")
            if _is_project(output):
                raise UraiError(
                    f"{output}: is a project, which would be lost; write to another file, "
                    "or add to it with urai convert --into"
                )
        command(**given)

    return checked


def write_output(data: bytes, output: Path | None) -> None:
    """To standard output, or to a file that appears whole or not at all."""
    if output is None or str(output) == "-":
        if sys.stdout.isatty() and b"\0" in data[:100]:
            raise UraiError("this format is not text; name a file with --output")
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        write_atomically(output, data)


def _paths(given: Mapping[str, object]) -> Iterator[Path]:
    for value in given.values():
        values = value if isinstance(value, tuple) else [value]
        yield from (each for each in values if isinstance(each, Path))


def _holds(path: Path, file: Path) -> bool:
    return path.exists() and any(map(path.samefile, [file, *file.resolve().parents]))


def _is_project(file: Path) -> bool:
    try:
        with file.open("rb") as opened:
            return opened.read(len(_SQLITE)) == _SQLITE
    except OSError as error:
        raise UraiError(f"{file}: cannot be replaced ({error.strerror})") from None
