"""Finding a known poem in a document."""

from scd_core.alignment.aligner import Alignment, Link, align
from scd_core.alignment.locating import locate

__all__ = ["Alignment", "Link", "align", "locate"]
