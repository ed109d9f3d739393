"""Training and detection by the name of a method.

A method's module is imported when it is first used, so that listing the methods costs nothing.
"""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from scd_core.errors import UraiError
from scd_core.progress import Progress, quiet

if TYPE_CHECKING:
    from scd_core.detectors.decoding import Detection
    from scd_core.detectors.protocol import Detector, Lattice
    from scd_core.text.document import Document


class Method(NamedTuple):
    title: str
    package: str
    class_name: str

    @property
    def is_the_papers(self) -> bool:
        """It follows `PaperSettings`."""
        return self.package == "paper"


DEFAULT_METHOD = "hybrid"
METHODS = {
    "hybrid": Method("Default detector", "hybrid", "HybridDetector"),
    "crf": Method("CRF", "hybrid", "CrfDetector"),
    "hmm": Method("Paper: HMM", "paper", "HmmDetector"),
    "threshold": Method("Paper: threshold", "paper", "ThresholdDetector"),
    "word": Method("Paper: word-based", "paper", "WordDetector"),
}
"""Those that train in seconds and need nothing more installed."""
THOROUGH_METHOD = "neural"
ALL_METHODS = METHODS | {THOROUGH_METHOD: Method("Thorough model", "neural", "NeuralDetector")}


def detector_class(method: str) -> type[Detector]:
    if method not in ALL_METHODS:
        raise UraiError(f"There is no method {method!r}; there are: {', '.join(ALL_METHODS)}.")
    package = importlib.import_module(f"{__package__}.{ALL_METHODS[method].package}")
    found: type[Detector] = getattr(package, ALL_METHODS[method].class_name)
    return found


def train(
    documents: Sequence[Document],
    method: str = DEFAULT_METHOD,
    progress: Progress = quiet,
    **options: Any,
) -> Detector:
    """Learn from what people have decided.

    The paper's methods take the fields of `PaperSettings` as `options`, and the thorough model
    takes `encoder`.
    """
    fit: Any = detector_class(method).fit
    if ALL_METHODS[method].is_the_papers:
        from scd_core.detectors.paper import PaperSettings

        options = {"settings": PaperSettings.from_json(options)}
    detector: Detector = fit(documents, progress, **options)
    return detector


def weigh(
    documents: Sequence[Document], detector: Detector | None = None, progress: Progress = quiet
) -> list[Lattice]:
    """The evidence on each document. With no detector, that of the known poems alone."""
    if detector is not None:
        return detector.weigh(documents, progress)
    from scd_core.detectors.hybrid import weigh_without_model

    return weigh_without_model(documents, progress)


def detect(
    documents: Sequence[Document],
    detector: Detector | None = None,
    threshold: float = 0.5,
    progress: Progress = quiet,
) -> list[Detection]:
    """Suggest voices around each document's decisions. A higher threshold favours base text."""
    from scd_core.detectors.decoding import decode

    if not 0 < threshold < 1:
        raise UraiError("The threshold must lie between 0 and 1, and be neither.")
    lattices = weigh(documents, detector, progress)
    return [decode(*pair, threshold) for pair in zip(documents, lattices, strict=True)]
