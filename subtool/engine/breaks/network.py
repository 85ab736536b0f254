"""The network that scores every gap between words."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from subtool.core.progress import Progress
from subtool.engine.breaks.lattice import CURVES, KNOTS
from subtool.engine.ml.network import Base, Network

KINDS, TIGHT = slice(0, 2), 2  # the columns of the scores: a line break and a caption break, then tightness
_NEVER = -8.0


class BreakNetwork(Network):
    """Says how well each gap suits a break, and whether it lies inside a tight phrase."""

    kind = "breaks"

    def __init__(self, base: Base, models_folder: Path | None, progress: Progress) -> None:
        super().__init__(base, models_folder, progress)
        width = self.encoder.width
        self.head = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, 2))
        self.curves = nn.Parameter(torch.zeros(CURVES, KNOTS))
        self.tight = nn.Linear(width, 1)  # until it is taught, it finds nothing tight
        nn.init.zeros_(self.tight.weight)
        nn.init.constant_(self.tight.bias, _NEVER)

    def take_weights(self, weights: dict[str, Tensor]) -> None:
        """Load stored weights. Those of Subtool 0.2.0 know nothing of tightness."""
        super().take_weights(self.tight.state_dict(prefix="tight.") | weights)

    def forward(self, texts: Sequence[Sequence[str]]) -> Tensor:
        """Log odds [text, gap after word, column]."""
        before, after = self.encoder(texts)
        with torch.autocast(
            before.device.type, torch.bfloat16, enabled=self.encoder.precision == torch.bfloat16
        ):
            hidden = self.head[:-1](torch.cat([before, after], 2)[:, 1:]).float()
        return torch.cat([self.head[-1](hidden), self.tight(hidden)], 2).cpu()
