"""The word index of an edition: lemmas with their places and glosses, and variant readings."""

from scd_core.glossary.entries import Entry, Occurrence, compile_glossary, search
from scd_core.glossary.variants import Variant, collate

__all__ = ["Entry", "Occurrence", "Variant", "collate", "compile_glossary", "search"]
