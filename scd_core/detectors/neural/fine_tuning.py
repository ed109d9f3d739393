"""Training the network as a conditional random field over the default detector's states."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from torch import Tensor

from scd_core.arrays import Bools, Floats, Ints
from scd_core.detectors.hybrid.states import CHAIN
from scd_core.detectors.neural.network import Network
from scd_core.detectors.neural.windows import Window, batches
from scd_core.progress import Progress

READING_BATCH = 1000
_SCALE_SAMPLE = 24


@dataclass(frozen=True)
class Schedule:
    layers: int = 6
    """The encoder's layers above these are dropped."""
    tuned: int = 2
    """So many of them, from the top, are trained."""
    passes: float = 5
    """It reads so many times as much as its lessons hold, some of it in their altered copies."""
    batch: int = 350
    """In pieces."""
    rate: float = 1e-4
    head_rate: float = 1.5e-3
    least_steps: int = 100
    most_steps: int = 4000

    def steps(self, windows: Sequence[Window], epochs: float) -> int:
        wanted = epochs * len(batches(_lengths(windows), self.batch))
        return int(np.clip(wanted, self.least_steps, self.most_steps))


def read_frozen(network: Network, windows: Sequence[Window], progress: Progress) -> list[Tensor]:
    below: dict[int, Tensor] = {}
    for batch in batches(_lengths(windows), READING_BATCH):
        progress(len(below) / len(windows), "Reading the texts")
        below |= zip(batch, network.read_frozen([windows[at] for at in batch]), strict=True)
    return [below[at] for at in range(len(windows))]


def fine_tune(
    network: Network,
    windows: Sequence[Window],
    below: Sequence[Tensor],
    allowed: Bools,
    schedule: Schedule,
    epochs: float,
    progress: Progress,
) -> None:
    _fit_scales(network, windows, below)
    drawn = list(islice(_drawn(_lengths(windows), schedule), schedule.steps(windows, epochs)))
    groups = [
        {"params": network.tuned.parameters(), "lr": schedule.rate},
        {"params": network.head.parameters(), "lr": schedule.head_rate},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    pace = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, (step + 1) / 30) * (1 - step / len(drawn))
    )
    network.train()
    for step, batch in enumerate(drawn):
        progress(step / len(drawn), "Learning")
        chosen = [windows[at] for at in batch]
        scores = network(chosen, [below[at] for at in batch])
        slope = _slope(scores.detach().cpu().numpy(), chosen, allowed)
        scores.backward(torch.from_numpy(slope).to(network.device))
        optimiser.step()
        pace.step()
        optimiser.zero_grad()
    network.eval()


def _lengths(windows: Sequence[Window]) -> Ints:
    return np.array([len(window.pieces) for window in windows])


@torch.no_grad()
def _fit_scales(network: Network, windows: Sequence[Window], below: Sequence[Tensor]) -> None:
    sample = range(0, len(windows), 1 + len(windows) // _SCALE_SAMPLE)
    vectors = [network.read_tuned([windows[at]], [below[at]])[0] for at in sample]
    network.head.piece_scale.fit(torch.cat(vectors))
    network.head.value_scale.fit(torch.from_numpy(np.concatenate([w.values for w in windows])))


def _drawn(lengths: Ints, schedule: Schedule) -> Iterator[Ints]:
    """Batches in random order, without end."""
    generator = np.random.default_rng(0)
    while True:
        mixed = batches(lengths * generator.uniform(0.95, 1.05, len(lengths)), schedule.batch)
        yield from (mixed[at] for at in generator.permutation(len(mixed)))


def _slope(scores: Floats, windows: Sequence[Window], allowed: Bools) -> Floats:
    """Of the loss: how far each state's probability is from what it is given the decisions."""
    slope = np.zeros_like(scores)
    for at, window in enumerate(windows):
        free = scores[at, : len(window.spans)]
        held = np.where(allowed[window.tokens], free, -np.inf)
        slope[at, : len(free)] = CHAIN.posteriors(free) - CHAIN.posteriors(held)
    return slope
