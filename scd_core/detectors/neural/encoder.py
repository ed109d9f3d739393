"""A fine-tuned encoder: documents in, scores for the default detector's states out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors.torch
import torch

from scd_core.arrays import Floats
from scd_core.detectors.hybrid import states
from scd_core.detectors.hybrid.evidence import Evidence
from scd_core.detectors.hybrid.passage import Manner, Passage, voices_of
from scd_core.detectors.hybrid.spelling import Spelling
from scd_core.detectors.neural import pretrained
from scd_core.detectors.neural.experience import Experience
from scd_core.detectors.neural.fine_tuning import READING_BATCH, Schedule, fine_tune, read_frozen
from scd_core.detectors.neural.joining import SILENT
from scd_core.detectors.neural.network import Network
from scd_core.detectors.neural.pieces import FOREIGN, Pieces
from scd_core.detectors.neural.rendering import is_tamil, render
from scd_core.detectors.neural.syllabus import syllabus
from scd_core.detectors.neural.windows import LONGEST, Window, batches, windows_of
from scd_core.detectors.protocol import Parts
from scd_core.progress import Progress, portion, quiet
from scd_core.sequence.features import bounds_of
from scd_core.text.document import Document
from scd_core.text.style import Style
from scd_core.text.tokens import words

_MOST_FOREIGN = 0.3


@dataclass(frozen=True)
class Encoder:
    network: Network
    shape: dict[str, Any]
    pieces: Pieces
    manner: Manner
    tamil: bool
    experience: Experience

    @classmethod
    def fit(
        cls,
        lessons: Sequence[Document],
        manner: Manner,
        folder: Path,
        progress: Progress = quiet,
        schedule: Schedule = Schedule(),  # noqa: B008
    ) -> Self:
        progress(0, "Opening the encoder")
        encoder, tokenizer = pretrained.open_encoder(folder, schedule.layers)
        passages, copies = syllabus(lessons, manner)
        experience, tamil = Experience.of(passages), is_tamil(passages)
        epochs = schedule.passes * sum(map(len, passages)) / sum(map(len, passages + copies))
        passages += copies
        pieces = Pieces.suited_to([render(each, tamil).text for each in passages], tokenizer)
        pretrained.keep_pieces(encoder, pieces.kept)
        shape = pretrained.shape_of(encoder)
        allowed = states.allowed_states(voices_of(passages), bounds_of(map(len, passages)))
        windows = [
            window
            for window in _windows(passages, pieces, manner, tamil, shape)
            if not allowed[window.tokens].all()
        ]
        shape |= {"values": windows[0].values.shape[1], "links": windows[0].links.shape[1]}
        shape["frozen"] = max(0, shape["num_hidden_layers"] - schedule.tuned)
        torch.manual_seed(0)
        network = _network(encoder, shape)
        split = shape["frozen"] / (shape["frozen"] + 3 * schedule.tuned * epochs)
        below = read_frozen(network, windows, portion(progress, 0, split))
        fine_tune(network, windows, below, allowed, schedule, epochs, portion(progress, split, 1))
        network.head.damp(experience.damping)
        # Weights are stored at half precision, and a model reads the same before and after.
        return cls(network.half().float(), shape, pieces, manner, tamil, experience)

    def read(self, documents: Sequence[Document], progress: Progress = quiet) -> list[Floats]:
        """(tokens, states) for each; `SILENT` for one written unlike what the encoder learnt."""
        passages = {at: found for at, each in enumerate(documents) if (found := self._cut(each))}
        scores = dict(zip(passages, self._scores([*passages.values()], progress), strict=True))
        return [scores.get(at, SILENT) for at in range(len(documents))]

    def to_parts(self) -> Parts:
        weights = {name: each.half().cpu() for name, each in self.network.state_dict().items()}
        return {
            "weights": safetensors.torch.save(weights),
            "shape": self.shape,
            "pieces": self.pieces.to_parts(),
            "manner": list(self.manner),
            "tamil": self.tamil,
            "experience": list(self.experience),
        }

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        shape, manner = parts["shape"], Manner(*parts["manner"])
        try:
            network = _network(pretrained.blank_encoder(shape), shape)
            network.load_state_dict(safetensors.torch.load(parts["weights"]))
            pieces = Pieces.from_parts(parts["pieces"])
        except Exception as error:  # The tokenizers library raises nothing more particular.
            raise ValueError("the encoder's parts do not fit together") from error
        return cls(network, shape, pieces, manner, parts["tamil"], Experience(*parts["experience"]))

    def _cut(self, document: Document) -> Passage | None:
        if Style.of(words(document.text, document.signs)) != self.manner.style:
            return None
        return Passage.of(self.manner.cut(document))

    @torch.inference_mode()
    def _scores(self, passages: Sequence[Passage], progress: Progress) -> list[Floats]:
        if not passages:
            return []
        windows = _windows(passages, self.pieces, self.manner, self.tamil, self.shape)
        bounds = bounds_of(map(len, passages))
        scores = np.zeros((bounds[-1], len(states.VOICES)), np.float32)
        foreign = np.zeros(bounds[-1], bool)
        groups = batches(np.array([len(window.pieces) for window in windows]), READING_BATCH)
        for done, group in enumerate(groups):
            progress(done / len(groups), "Reading")
            chosen = [windows[at] for at in group]
            found = self.network(chosen, self.network.read_frozen(chosen)).cpu().numpy()
            for window, each in zip(chosen, found, strict=True):
                scores[window.tokens][window.own] = each[window.own]
                foreign[window.tokens] = window.pieces[window.spans[:, 1]] == FOREIGN
        return [
            SILENT if strange.mean() > _MOST_FOREIGN else own
            for own, strange in zip(
                np.split(scores, bounds[1:-1]), np.split(foreign, bounds[1:-1]), strict=True
            )
        ]


def _windows(
    passages: Sequence[Passage], pieces: Pieces, manner: Manner, tamil: bool, shape: dict[str, Any]
) -> list[Window]:
    # Echoes need no labels, so the encoder's scores stay valid however the editor goes on.
    features = Evidence({}, groups=["echoes"]).features(Spelling.of(passages, manner))
    renderings = [render(passage, tamil) for passage in passages]
    longest = min(LONGEST, shape["max_position_embeddings"] - 2)
    return list(windows_of(renderings, features, pieces, longest))


def _network(encoder: Any, shape: dict[str, Any]) -> Network:
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    network = Network(encoder, shape["frozen"], shape["values"], shape["links"])
    network.to(device).eval()
    return network
