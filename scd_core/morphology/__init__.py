"""The structure of words: one Tamil grammar, its dictionary, sandhi, and induction for the rest."""

from scd_core.morphology.analyser import Analyser, Method
from scd_core.morphology.analyses import Analysis, Basis
from scd_core.morphology.lexicon import read_word_list
from scd_core.morphology.words import Word

__all__ = ["Analyser", "Analysis", "Basis", "Method", "Word", "read_word_list"]
