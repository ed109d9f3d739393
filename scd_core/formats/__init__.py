"""The files that editors have and the editions they publish."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scd_core.formats.options import Convention, Options, Split
    from scd_core.formats.reading import read_documents
    from scd_core.formats.writing import Style, export, write

__all__ = ["Convention", "Options", "Split", "Style", "export", "read_documents", "write"]

_HOMES = dict.fromkeys(("Convention", "Options", "Split"), "options")
_HOMES |= dict.fromkeys(("Style", "export", "write"), "writing") | {"read_documents": "reading"}


def __getattr__(name: str) -> object:
    """The readers and writers load on first use, so that `urai --help` need not wait for them."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
