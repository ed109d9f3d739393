"""The thorough model: a fine-tuned encoder's evidence joined with the default detector's.

Importing this package does not import torch, which is an optional extra.
"""

from scd_core.detectors.neural.detector import NeuralDetector

__all__ = ["NeuralDetector"]
