"""The lower layers of a pretrained encoder, and a small network that scores tokens by them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from scd_core.detectors.hybrid import states
from scd_core.detectors.neural.windows import Window

_WIDTH = 192
_DROPOUT = 0.25


class Network(nn.Module):
    """Tensors are (windows, pieces or tokens, units), padded at the end."""

    def __init__(self, encoder: Any, frozen: int, values: int, links: int) -> None:
        super().__init__()
        self.embeddings = encoder.embeddings.requires_grad_(False)
        self.frozen = encoder.encoder.layer[:frozen].requires_grad_(False)
        self.tuned = encoder.encoder.layer[frozen:]
        self.head = Head(encoder.config.hidden_size, values, links)

    @property
    def device(self) -> torch.device:
        return self.head.scores.weight.device

    def forward(self, windows: Sequence[Window], below: Sequence[Tensor]) -> Tensor:
        """The scores of the states, given what `read_frozen` made of the windows."""
        return self.head.forward(windows, self.read_tuned(windows, below))

    @torch.no_grad()
    def read_frozen(self, windows: Sequence[Window]) -> list[Tensor]:
        """This never changes, so training works it out once."""
        rows = _padded([window.pieces for window in windows], self.device)
        embedded = self.embeddings(inputs_embeds=self.embeddings.word_embeddings(rows))
        vectors = _through(self.frozen, embedded, windows).half().cpu()
        return [each[: len(window.pieces)] for each, window in zip(vectors, windows, strict=True)]

    def read_tuned(self, windows: Sequence[Window], below: Sequence[Tensor]) -> Tensor:
        vectors = pad_sequence(list(below), batch_first=True).to(self.device).float()
        return _through(self.tuned, vectors, windows)


class Head(nn.Module):
    """Reads along the text, then along each token's echoes, then along the text again."""

    def __init__(self, units: int, values: int, links: int) -> None:
        super().__init__()
        self.piece_scale, self.value_scale = Scale(units), Scale(values)
        self.pieces = nn.Linear(units, 2 * _WIDTH)
        self.values = nn.Linear(values, _WIDTH)
        self.first, self.second = BothWays(), BothWays()
        self.echo = nn.Linear(_WIDTH, _WIDTH // 4)
        self.echoes = nn.Linear(links * (_WIDTH // 4), _WIDTH)
        self.scores = nn.Linear(_WIDTH, len(states.VOICES))
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, windows: Sequence[Window], vectors: Tensor) -> Tensor:
        device = vectors.device
        spans = _padded([window.spans for window in windows], device)
        values = _padded([window.values for window in windows], device)
        links = _padded([window.links for window in windows], device)
        lengths = torch.tensor([len(window.spans) for window in windows], device=device)
        pieces = self.pieces(self.dropout(self.piece_scale(vectors)))
        hidden = _by_token(pieces, spans) + self.values(self.value_scale(values))
        hidden = nn.functional.gelu(hidden)
        hidden = hidden + self.first(self.dropout(hidden), lengths)
        echoes = _along(self.echo(self.dropout(hidden)), links, lengths)
        hidden = hidden + nn.functional.gelu(self.echoes(echoes))
        scores: Tensor = self.scores(self.dropout(self.second(self.dropout(hidden), lengths)))
        return scores

    def damp(self, factor: float) -> None:
        for weights in self.scores.parameters():
            weights.data *= factor


class Scale(nn.Module):
    """A few of an encoder's units are a hundred times the others, and would drown them."""

    def __init__(self, units: int) -> None:
        super().__init__()
        self.mean = nn.Buffer(torch.zeros(units))
        self.factor = nn.Buffer(torch.ones(units))

    def fit(self, sample: Tensor) -> None:
        spread = sample.std(0, correction=0)
        self.mean.copy_(sample.mean(0))
        # What never varied in training must count for nothing when it does.
        self.factor.copy_((spread > 0) / (spread + 0.1))

    def forward(self, units: Tensor) -> Tensor:
        return (units - self.mean) * self.factor


class BothWays(nn.Module):
    """A bidirectional LSTM. Torch's own would read the padding, or be slow on packed input."""

    def __init__(self) -> None:
        super().__init__()
        self.onward = nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True)
        self.back = nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True)

    def forward(self, hidden: Tensor, lengths: Tensor) -> Tensor:
        places = torch.arange(hidden.shape[1], device=hidden.device)
        mirror = (lengths[:, None] - 1 - places) % hidden.shape[1]
        back = _at(self.back(_at(hidden, mirror))[0], mirror)
        return torch.cat([self.onward(hidden)[0], back], 2)


def _padded(arrays: Sequence[np.ndarray], device: torch.device) -> Tensor:
    return pad_sequence([torch.from_numpy(array) for array in arrays], batch_first=True).to(device)


def _through(layers: nn.ModuleList, vectors: Tensor, windows: Sequence[Window]) -> Tensor:
    mask = _padded([np.ones(len(window.pieces), bool) for window in windows], vectors.device)
    for layer in layers:
        vectors = layer(vectors, mask[:, None, None, :])
    return vectors


def _at(hidden: Tensor, places: Tensor) -> Tensor:
    return hidden.gather(1, places[..., None].expand(-1, -1, hidden.shape[2]))


def _by_token(pieces: Tensor, spans: Tensor) -> Tensor:
    """The mean of a token's pieces, and its last piece, which in Tamil holds its grammar."""
    whole, ending = pieces.chunk(2, 2)
    firsts, lasts = spans[..., :1], spans[..., 1:]
    places = torch.arange(pieces.shape[1], device=pieces.device)
    shares = ((places >= firsts) & (places <= lasts)) / (lasts - firsts + 1)
    return shares @ whole + _at(ending, lasts[..., 0])


def _along(hidden: Tensor, links: Tensor, lengths: Tensor) -> Tensor:
    """What stands at the far end of each link, or zeros if that is outside the window."""
    places = torch.arange(hidden.shape[1], device=hidden.device)[:, None] + links
    there = (links != 0) & (places >= 0) & (places < lengths[:, None, None])
    found = _at(hidden, (places * there).flatten(1)) * there.flatten(1)[..., None]
    return found.reshape(*hidden.shape[:2], -1)
