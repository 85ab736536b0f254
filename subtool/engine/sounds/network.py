"""The network that names a piece of sound: what Whisper would call it, put right by a small head."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from subtool.core.progress import Progress
from subtool.engine.ml.description import WEIGHTS
from subtool.engine.ml.hub import fetch
from subtool.engine.ml.network import TrainedModel, store
from subtool.engine.ml.runtime import in_batches
from subtool.engine.sounds.ear import Ear, Impression
from subtool.engine.sounds.kinds import KINDS
from subtool.media.audio import SAMPLE_RATE, Samples

_BATCH = 10 * SAMPLE_RATE  # samples: more would not fit the cache


class Head(nn.Module):
    """Gives each kind its own odds, so that one with few examples does not lose out to one with many."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.trust = nn.Parameter(torch.ones(len(KINDS)))  # in what Whisper says
        self.correction = nn.Linear(width, len(KINDS))

    def forward(self, impression: Impression) -> Tensor:
        return self.trust * impression.said + self.correction(impression.states)


class SoundNetwork(TrainedModel):
    kind = "sounds"

    def __init__(self, whisper: str, models_folder: Path | None, progress: Progress) -> None:
        super().__init__()
        self._base, folder = whisper, fetch(whisper, models_folder, progress)
        progress("Loading models", 0)
        self.ear = Ear(folder)
        self.head = Head(self.ear.width)

    @classmethod
    def described(
        cls, about: dict[str, Any], weights: dict[str, Tensor], models_folder: Path | None, progress: Progress
    ) -> Self:
        return cls(about["base"]["encoder"], models_folder, progress)

    def save(self, folder: Path) -> None:
        """Write the head's weights into a folder."""
        store(folder / WEIGHTS, self.kind, {"base": {"encoder": self._base}}, self.trained_weights())

    def ready(self, device: torch.device) -> Self:
        """Set up for use. The head stays on the CPU."""
        self.requires_grad_(False).eval()
        self.ear.ready(device)
        return self

    def chances(
        self, pieces: Sequence[Samples], tick: Callable[[float], None]
    ) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """Give each piece's index, and the chance that it holds each of KINDS."""

        def work(indices: Sequence[int]) -> list[NDArray[np.float32]]:
            return list(self.head(self.ear([pieces[at] for at in indices])).sigmoid().numpy())

        return in_batches(self, work, [len(piece) for piece in pieces], _BATCH, tick)
