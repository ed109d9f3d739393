"""From files, folders and zips to documents. One bad file does not stop the others."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from scd_core.errors import UraiError
from scd_core.formats import limits
from scd_core.formats.archive import Archive
from scd_core.formats.interpreting import interpret, unique
from scd_core.formats.options import Options
from scd_core.formats.parsing import ParsedFile, is_collection, parse
from scd_core.progress import Progress, quiet
from scd_core.text.document import Document

# What operating systems and version control leave in a folder.
_LITTER = re.compile(r"(?:^|/)(?:\.|__MACOSX/|Thumbs\.db$|desktop\.ini$)")


@dataclass
class Batch:
    """Files that have been parsed, and a line for each that could not be."""

    encoding: str | None = None
    files: list[ParsedFile] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    refusals: set[type[UraiError]] = field(default_factory=set)
    """The kinds of the errors, for offering their cures."""
    _room: int = limits.UNPACKED_BYTES

    def add(self, name: str, data: bytes) -> None:
        self._room = limits.UNPACKED_BYTES
        self._try(name, lambda: self._add(name, data, name, depth=0))

    def add_path(self, path: Path) -> None:
        """A file, or all the files under a folder."""
        inside = (file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
        names = _in_order(inside) if path.is_dir() else []
        for name, file in [(name, path / name) for name in names] or [(path.name, path)]:
            self._room = limits.UNPACKED_BYTES
            self._add_file(name, file)

    def _add_file(self, name: str, path: Path) -> None:
        self._try(str(path), lambda: self._add(name, _content(path), str(path), depth=0))

    def _add(self, name: str, data: bytes, place: str, depth: int) -> None:
        limits.check_size(len(data))
        if not is_collection(name, data):
            self.files.append(parse(name, data, self.encoding))
            return
        if depth == limits.ZIPS_IN_ZIPS:
            raise UraiError(f"zip files are nested deeper than the limit of {limits.ZIPS_IN_ZIPS}")
        archive = Archive(data, self._room)
        self._room -= archive.size
        if not (members := _in_order(archive.names)):
            raise UraiError("holds no files")
        for member in members:
            self._add_member(archive, member, f"{place}: {member}", depth + 1)

    def _add_member(self, archive: Archive, name: str, place: str, depth: int) -> None:
        def add() -> None:
            limits.check_size(archive.size_of(name))
            self._add(name, archive.read(name), place, depth)

        self._try(place, add)

    def _try(self, place: str, add: Callable[[], None]) -> None:
        try:
            add()
        except UraiError as error:
            self.refusals.add(type(error))
            self.errors.append(_one_line(f"{place}: {error}"))


@dataclass
class Reading:
    files: list[tuple[ParsedFile, list[Document]]]
    notices: list[str]
    errors: list[str]

    @property
    def documents(self) -> list[Document]:
        return [document for _, documents in self.files for document in documents]


def read(batch: Batch, options: Options, progress: Progress = quiet) -> Reading:
    reading, seen, taken = Reading([], [], list(batch.errors)), dict[str, str](), set[str]()
    for done, parsed in enumerate(batch.files):
        progress(done / len(batch.files), "Making documents")
        if parsed.digest in seen:
            reading.notices.append(f"{parsed.name}: the same as {seen[parsed.digest]}, so left out")
            continue
        seen[parsed.digest] = parsed.name
        try:
            documents, notices = interpret(parsed, _settled(parsed, options))
        except UraiError as error:
            reading.errors.append(_one_line(f"{parsed.name}: {error}"))
            continue
        if not parsed.records:  # Scripts rely on the ids in JSON Lines, so those stay.
            documents = [replace(each, id=unique(each.id, taken)) for each in documents]
        reading.files.append((parsed, documents))
        reading.notices += [_one_line(f"{parsed.name}: {notice}") for notice in notices]
    return reading


def read_documents(
    paths: Iterable[Path | str],
    options: Options | None = None,
    notify: Callable[[str], None] = lambda notice: None,
) -> list[Document]:
    """All the documents, or a `UraiError` for the first file that cannot be read."""
    options = options or Options()
    batch = Batch(options.encoding)
    for path in paths:
        batch.add_path(Path(path))
    reading = read(batch, options)
    if reading.errors:
        raise UraiError(reading.errors[0])
    for notice in reading.notices:
        notify(notice)
    return reading.documents


def _settled(parsed: ParsedFile, options: Options) -> Options:
    if options.proposed_convention and not options.convention:
        options = replace(options, convention=parsed.likely_convention)
    if options.proposed_split and not options.split:
        options = replace(options, split=parsed.likely_split)
    return options


def _one_line(message: str) -> str:
    return " ".join(message.splitlines())


def _content(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise UraiError("holds no files")
        limits.check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise UraiError(f"cannot be read ({error.strerror})") from None


def _in_order(names: Iterable[str]) -> list[str]:
    """As a person would sort them, with 2 before 10."""
    wanted = (name for name in names if not _LITTER.search(name))
    return sorted(wanted, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(12), name.lower()))
