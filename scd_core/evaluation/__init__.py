"""Cross-validation by document, and the comparison and tuning of methods that rest on it."""

from scd_core.evaluation.comparison import Comparison, compare, evaluate
from scd_core.evaluation.trial import Trial

__all__ = ["Comparison", "Trial", "compare", "evaluate"]
