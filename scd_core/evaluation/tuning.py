"""The settings that leave the fewest held-out words wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scd_core.detectors.paper import PaperSettings, Training
from scd_core.detectors.protocol import Lattice
from scd_core.evaluation.paper_evidence import PaperEvidence
from scd_core.evaluation.trial import Trial
from scd_core.progress import Progress, quiet
from scd_core.scd.intervals import discretise
from scd_core.text.spans import Voice

WINDOWS = range(1, 16, 2)

_HUNDREDTHS = np.arange(1, 100) / 100
# Nearest to even first, so that a tie leaves the decoder unbiased.
_BIASES = sorted(np.arange(1, 20) / 20, key=lambda threshold: abs(threshold - 0.5))


def best_threshold(trial: Trial, lattices: Sequence[Lattice]) -> float:
    """For `decode`, from the held-out evidence of any method."""
    wrong = [trial.score(trial.predicted(lattices, bias)).wrong_in_100 for bias in _BIASES]
    return float(_BIASES[int(np.argmin(wrong))])


def best_settings(
    evidence: PaperEvidence, method: str, settings: PaperSettings, progress: Progress = quiet
) -> PaperSettings:
    """For "hmm" or "threshold". They read words as `settings` do, and never score worse."""
    search = _best_boundaries if method == "hmm" else _best_similarity_threshold
    found = [settings]
    for done, window in enumerate(WINDOWS):
        progress(done / len(WINDOWS), f"Trying a window of {window}")
        found.append(search(evidence, replace(settings, window=window, whole_window=False)))
    return min(found, key=lambda candidate: evidence.score(method, candidate).wrong_in_100)


def _best_similarity_threshold(evidence: PaperEvidence, settings: PaperSettings) -> PaperSettings:
    similarity = evidence.matches(settings).similarity
    commentary = evidence.voices(settings) == Voice.COMMENTARY
    wrong = [((similarity < threshold) != commentary).sum() for threshold in _HUNDREDTHS]
    return replace(settings, threshold=float(_HUNDREDTHS[np.argmin(wrong)]))


def _best_boundaries(evidence: PaperEvidence, settings: PaperSettings) -> PaperSettings:
    """Move each boundary in turn to its best place. Counts are used: they are quick, and better."""
    best = replace(settings, training=Training.COUNTS)
    for moving in reversed(range(len(best.boundaries))):
        best = min(_with_moved(best, moving), key=lambda moved: _wrong(evidence, moved))
    return best


def _with_moved(settings: PaperSettings, moving: int) -> Iterator[PaperSettings]:
    yield settings
    staying = settings.boundaries[:moving] + settings.boundaries[moving + 1 :]
    for place in _HUNDREDTHS[4::5].tolist():
        if place not in staying:
            yield replace(settings, boundaries=tuple(sorted((*staying, place))))


def _wrong(evidence: PaperEvidence, settings: PaperSettings) -> int:
    """A quick count, in which each fold is decoded as one text."""
    symbols = discretise(evidence.matches(settings).similarity, settings.boundaries)
    voices, wrong = evidence.voices(settings), 0
    for fold, hmm in enumerate(evidence.hmms(settings)):
        held = evidence.word_folds == fold
        wrong += int((hmm.chain.viterbi(hmm.scores(symbols[held])) != voices[held]).sum())
    return wrong
