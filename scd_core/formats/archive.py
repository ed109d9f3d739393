"""Zip files, opened within the limits and written the same each time."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from scd_core.errors import UraiError
from scd_core.formats.limits import (
    FILES_IN_ZIP,
    MEGABYTE,
    UNPACKED_BYTES,
)

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError)


class Archive:
    """A zip file. Its stated sizes can be trusted, as `zipfile` unpacks no more than they say."""

    def __init__(self, data: bytes, room: int = UNPACKED_BYTES) -> None:
        with _zip_faults():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.entries = [entry for entry in self._zip.infolist() if not entry.is_dir()]
        self.names = {entry.filename for entry in self.entries}
        self.size = sum(entry.file_size for entry in self.entries)
        if len(self.entries) > FILES_IN_ZIP:
            raise UraiError(f"holds more than the limit of {FILES_IN_ZIP:,} files")
        if self.size > room:
            raise UraiError(f"unpacks to more than the limit of {UNPACKED_BYTES // MEGABYTE} MB")
        if any(entry.compress_type > zipfile.ZIP_DEFLATED for entry in self.entries):
            raise UraiError("is packed in an unusual way; make an ordinary zip file of it")

    def size_of(self, name: str) -> int:
        return self._zip.getinfo(name).file_size

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise UraiError(f"is damaged: its part {name} is missing")
        with _zip_faults(), self._zip.open(name) as part:
            return part.read(self.size_of(name))


def zipped(parts: dict[str, bytes]) -> bytes:
    """The same parts always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=3)
    return packed.getvalue()


@contextmanager
def _zip_faults() -> Iterator[None]:
    try:
        yield
    except RuntimeError:
        raise UraiError("is locked with a password, or damaged; save it without one") from None
    except _ZIP_FAULTS:
        raise UraiError("is damaged or incomplete; save or copy it again") from None
