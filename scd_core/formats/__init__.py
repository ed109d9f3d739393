"""The files that editors have and the editions they publish."""

from scd_core.formats.reading import read_documents
from scd_core.formats.writing import write

__all__ = ["read_documents", "write"]
