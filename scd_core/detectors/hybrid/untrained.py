"""Detection with no model: by the known poems, and by what the aligned documents teach."""

from collections.abc import Sequence

from scd_core.alignment.aligner import align
from scd_core.detectors.hybrid.detector import HybridDetector
from scd_core.detectors.hybrid.lattices import poem_lattice
from scd_core.detectors.hybrid.poem_trust import LEAST_TO_DOUBT_POEMS
from scd_core.detectors.protocol import FINDING, Lattice
from scd_core.errors import UraiError
from scd_core.progress import Progress, portion, quiet
from scd_core.text.document import Document


def weigh_without_model(documents: Sequence[Document], progress: Progress = quiet) -> list[Lattice]:
    alignments, aligned = [], 0
    for document in documents:
        progress(0, FINDING)
        alignments.append(alignment := align(document))
        aligned += len(alignment.tokens) * alignment.fits
        if aligned >= LEAST_TO_DOUBT_POEMS:
            return _self_taught(documents, progress)
    if all(each.fits or not len(each.tokens) for each in alignments):
        return list(map(poem_lattice, alignments))
    if aligned:
        return _self_taught(documents, progress)
    given = any(document.base for document in documents)
    raise UraiError(
        "There is nothing to go on: "
        + ("the known poem was not found in the text" if given else "no known poem was given")
        + ", and there is no model. Give the poem, or mark some commentary and train a model."
    )


def _self_taught(documents: Sequence[Document], progress: Progress) -> list[Lattice]:
    unread = [document.unlabelled() for document in documents]
    detector = HybridDetector.fit(unread, portion(progress, 0, 0.6))
    return detector.weigh(documents, portion(progress, 0.6, 1))
