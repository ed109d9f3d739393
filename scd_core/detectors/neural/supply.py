"""What the thorough model needs from outside Urai: its libraries and a pretrained encoder."""

import io
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from scd_core.errors import UraiError
from scd_core.progress import Progress, quiet

DEFAULT_ENCODER, DEFAULT_SIZE = "FacebookAI/xlm-roberta-base", "1.1 GB"
INSTALL = f'{subprocess.list2cmdline([sys.executable])} -m pip install ".[neural]"'

_WEIGHTS = "model.safetensors"
# The weights come last, so that a folder that has them is complete.
_FILES = ("config.json", "tokenizer.json", _WEIGHTS)


def is_installed() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def require_libraries() -> None:
    if not is_installed():
        raise UraiError(f"The thorough model is not installed. In Urai's folder, run: {INSTALL}")
    # Left to spin, torch's threads all but stall when another program holds one of the cores.
    # This is read as torch is imported, here or in a process started from here.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


def in_folder(name: str) -> Path:
    """Checked, and in full. A path copied from a file manager may come in quotes."""
    folder = Path(name.strip('"')).expanduser()
    if not name or not folder.is_dir():
        raise UraiError(f"{name}: there is no such folder." if name else "Name the folder.")
    if missing := [file for file in _FILES if not (folder / file).is_file()]:
        raise UraiError(f"{name}: is no encoder's folder; it lacks {', '.join(missing)}.")
    return folder.resolve()


def at_hand(encoder: str) -> Path | None:
    """The folder so named, or that of an earlier download. This asks nothing of the network."""
    if Path(encoder).expanduser().is_dir():
        return in_folder(encoder)
    require_libraries()
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    try:
        found = [try_to_load_from_cache(encoder, name) for name in _FILES]
    except HFValidationError:
        return in_folder(encoder)
    return Path(str(found[-1])).parent if all(isinstance(path, str) for path in found) else None


def obtain(encoder: str | None, progress: Progress) -> Path:
    """Naming an encoder permits its download. With None, the default one must be at hand."""
    if folder := at_hand(encoder or DEFAULT_ENCODER):
        return folder
    if not encoder:
        raise UraiError(
            f"The thorough model needs a pretrained encoder. To download the usual one, "
            f"{DEFAULT_SIZE}, add: --encoder {DEFAULT_ENCODER}"
        )
    from huggingface_hub import hf_hub_download

    progress(0, f"Downloading {download_size(encoder)}")
    with _plain_errors(encoder):
        for name in _FILES:
            meter = _meter(progress if name == _WEIGHTS else quiet)
            path = hf_hub_download(encoder, name, tqdm_class=meter)
    return Path(path).parent


def download_size(encoder: str) -> str:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    with _plain_errors(encoder):
        return size_in_words(get_hf_file_metadata(hf_hub_url(encoder, _WEIGHTS)).size or 0)


def size_in_words(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def _meter(progress: Progress) -> Any:
    from tqdm import tqdm

    class Meter(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: object, **__: object) -> None:
            progress(0, f"Downloading: {size_in_words(self.n)} of {size_in_words(self.total or 0)}")

    return Meter


@contextmanager
def _plain_errors(encoder: str) -> Iterator[None]:
    from huggingface_hub.errors import HfHubHTTPError

    try:
        yield
    except HfHubHTTPError as error:
        raise UraiError(
            f"{encoder}: is neither a folder nor a public encoder with {', '.join(_FILES)} "
            f"(the hub answered {error.response.status_code})."
        ) from error
    except Exception as error:  # Which HTTP library's errors these are depends on the release.
        raise UraiError(
            f"{encoder}: could not be downloaded ({error}). Check the connection and the free "
            "space, or give a folder that holds an encoder."
        ) from error
