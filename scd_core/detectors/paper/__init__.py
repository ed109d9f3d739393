"""The three methods of Bender et al.: the HMM on SCD similarity, and its two baselines."""

from scd_core.detectors.paper.settings import PAPER_SETTINGS, PaperSettings, Training
from scd_core.detectors.paper.similarity import HmmDetector, SimilarityDetector, ThresholdDetector
from scd_core.detectors.paper.word import WordDetector

__all__ = [
    "PAPER_SETTINGS",
    "HmmDetector",
    "PaperSettings",
    "SimilarityDetector",
    "ThresholdDetector",
    "Training",
    "WordDetector",
]
