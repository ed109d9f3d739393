"""The default detector, its linear twin, and detection from the known poem alone."""

from scd_core.detectors.hybrid.detector import CrfDetector, HybridDetector
from scd_core.detectors.hybrid.untrained import weigh_without_model

__all__ = ["CrfDetector", "HybridDetector", "weigh_without_model"]
