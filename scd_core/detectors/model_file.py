"""A trained detector as one file: a ZIP archive of JSON and NumPy arrays.

`model.json` names the format, its version and the method. `parts.json` holds the detector's parts,
each array replaced by `{"$array": member}`, and an encoder's weights by
`{"$safetensors": member}`. Nothing is pickled, so opening a model runs no code.
"""

import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from scd_core.atomic import write_atomically
from scd_core.detectors.methods import ALL_METHODS, detector_class
from scd_core.detectors.protocol import Detector, Parts
from scd_core.errors import UraiError

FORMAT = "urai-model"
VERSION = 1
LARGEST_UNPACKED = 2 << 30

_INDEX = "model.json"
_PARTS = "parts.json"
_ARRAY, _WEIGHTS = "$array", "$safetensors"
_BROKEN_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)
# An array's header may claim a size that no memory holds.
_WRONG_PARTS = (LookupError, ValueError, TypeError, AttributeError, MemoryError)


def dumps(detector: Detector) -> bytes:
    """The same detector always gives the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:

        def add(member: str, data: bytes) -> None:
            archive.writestr(zipfile.ZipInfo(member), data, zipfile.ZIP_DEFLATED, compresslevel=1)

        def stand_in(value: Any) -> Any:
            if isinstance(value, np.generic):
                return value.item()
            if isinstance(value, bytes):
                member = f"{len(archive.filelist)}.safetensors"
                archive.writestr(zipfile.ZipInfo(member), value)  # Weights hardly compress.
                return {_WEIGHTS: member}
            member, saved = f"{len(archive.filelist)}.npy", io.BytesIO()
            np.save(saved, value, allow_pickle=False)
            add(member, saved.getvalue())
            return {_ARRAY: member}

        add(_PARTS, json.dumps(detector.to_parts(), ensure_ascii=False, default=stand_in).encode())
        index = {"format": FORMAT, "version": VERSION, "method": detector.method}
        add(_INDEX, json.dumps(index).encode())
    return packed.getvalue()


def loads(data: bytes, name: str = "The model") -> Detector:
    """`name` says in an error where the bytes came from."""
    if not data.startswith(b"PK"):
        raise _foreign(name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            index = _read_index(archive, name)
            return detector_class(index["method"]).from_parts(_read_parts(archive))
    except _BROKEN_ARCHIVE + _WRONG_PARTS as error:
        raise UraiError(f"{name} is damaged. Train the model again, or use a copy.") from error


def dump(detector: Detector, path: Path | str) -> None:
    write_atomically(Path(path), dumps(detector))


def load(path: Path | str) -> Detector:
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise UraiError(f"{path}: {error.strerror}") from error
    return loads(data, str(path))


def _read_index(archive: zipfile.ZipFile, name: str) -> dict[str, Any]:
    if _INDEX not in archive.namelist():
        raise _foreign(name)
    if sum(member.file_size for member in archive.filelist) > LARGEST_UNPACKED:
        raise UraiError(f"{name} unpacks to over {LARGEST_UNPACKED >> 30} GB, which no model does.")
    index = json.loads(archive.read(_INDEX))
    if not isinstance(index, dict) or index.get("format") != FORMAT:
        raise _foreign(name)
    if index["version"] > VERSION or index["method"] not in ALL_METHODS:
        raise UraiError(f"{name} was made by a newer Urai. Update Urai, or train it again.")
    return index


def _read_parts(archive: zipfile.ZipFile) -> Parts:
    def with_array(value: dict[str, Any]) -> Any:
        if _WEIGHTS in value:
            return archive.read(value[_WEIGHTS])
        if _ARRAY not in value:
            return value
        return np.load(io.BytesIO(archive.read(value[_ARRAY])), allow_pickle=False)

    parts: Parts = json.loads(archive.read(_PARTS), object_hook=with_array)
    return parts


def _foreign(name: str) -> UraiError:
    return UraiError(f"{name} is not an Urai model. Make one with `urai train`.")
