"""What `urai convert` does."""

import shlex
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from scd_core.cli.files import say
from scd_core.cli.main import BAD_INPUT
from scd_core.cli.output import write_output
from scd_core.errors import UraiError
from scd_core.formats.options import Convention, Options, Split
from scd_core.formats.parsing import ParsedFile
from scd_core.formats.reading import Batch, Reading, read
from scd_core.formats.transliterating import Script
from scd_core.formats.writing import Export, Style, export
from scd_core.text.spans import Voice


@dataclass(frozen=True, slots=True)
class Request:
    encoding: str | None
    commentary: str | None
    base_text: str | None
    notes: tuple[str, ...]
    split: str | None
    as_proposed: bool
    join_lines: bool
    to: str
    script: str | None
    brackets: str
    title: str | None
    titles: bool
    into: Path | None
    keep_apart: bool
    file_wins: bool
    output: Path | None

    def options(self) -> Options:
        if self.commentary and self.base_text:
            raise UraiError("give --commentary or --base-text; the other voice is all the rest")
        marking = self.commentary or self.base_text
        voice = Voice.BASE if self.base_text else Voice.COMMENTARY
        convention = Convention(marking, voice) if marking else None
        split = Split(self.split) if self.split else None
        encoding = self.encoding and self.encoding.lower()
        proposed = self.as_proposed, self.as_proposed
        return Options(encoding, convention, self.notes, split, self.join_lines, *proposed)

    def style(self, name: str) -> Style:
        script = Script(self.script) if self.script else None
        return Style(script, self.brackets, self.title or name, self.titles)


def convert(files: Sequence[Path], request: Request) -> None:
    """If some files are bad, the rest are converted and the exit status is still 2."""
    if len(files) == 1 and files[0].suffix == ".urai" and not request.into:
        _from_project(files[0], request)
        return
    reading = _read(files, request)
    if reading.files and (request.into or request.to == "project"):
        _into_project(reading, request)
    elif reading.files:
        sources = {parsed.digest: parsed.data for parsed, _ in reading.files}
        name = reading.files[0][0].transcript.title if len(reading.files) == 1 else ""
        style = request.style(name or files[0].stem)
        _write(export(reading.documents, request.to, style, sources.get), request)
    if reading.errors:
        sys.exit(BAD_INPUT)


def _read(files: Sequence[Path], request: Request) -> Reading:
    options = request.options()
    batch = Batch(options.encoding)
    for file in files:
        batch.add_path(file)
    reading = read(batch, options)
    for line in [*reading.errors, *reading.notices]:
        say(line)
    for parsed, _ in reading.files:
        if flags := _proposal(parsed, options):
            hint = f"seems to call for {flags} (or give --as-proposed)"
            say(f"{parsed.name}: {f'read with {flags}' if request.as_proposed else hint}")
    return reading


def _proposal(parsed: ParsedFile, given: Options) -> str:
    flags = []
    if not given.convention and parsed.likely_convention:
        marking, voice = parsed.likely_convention
        flags += ["--commentary" if voice else "--base-text", marking]
    if not given.split and parsed.likely_split:
        flags += ["--split", parsed.likely_split]
    return shlex.join(flags)


def _from_project(path: Path, request: Request) -> None:
    from scd_core.project import Project, exporting

    if not path.is_file():
        raise UraiError(f"{path}: there is no such project")
    with Project(path) as project:
        if request.to == "project":
            write_output(project.to_bytes(), request.output)
        else:
            order = exporting.Order(None, request.to, request.style(project.name))
            _write(exporting.export(project, order), request)


def _into_project(reading: Reading, request: Request) -> None:
    from scd_core.project import Project, importing

    with ExitStack() as stack:
        path = request.into or Path(stack.enter_context(tempfile.TemporaryDirectory()), "new.urai")
        project = stack.enter_context(Project(path))
        plan = importing.plan(project, reading, request.keep_apart, request.file_wins)
        importing.carry_out(project, plan)
        say(f"documents: {plan.summary()}")
        if plan.absent:
            say(f"no longer in their file, but kept: {', '.join(plan.absent)}")
        if plan.conflicts and not request.file_wins:
            say(f"places where your decisions stand against the file's marks: {plan.conflicts}")
        if not request.into:
            write_output(project.to_bytes(), request.output)


def _write(exported: Export, request: Request) -> None:
    for notice in exported.notices:
        say(notice)
    write_output(exported.data, request.output)
