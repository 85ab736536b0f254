"""The network that gives each word its chance of being a stumble."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from subtool.core.progress import Progress
from subtool.core.text.words import bare, has_final_mark
from subtool.engine.ml.network import Base, Network

_FAR, _NEAR = 12, 5  # how many words away the same word, and a like one, are looked for
_HINTS = 2 * _FAR + 3 * _NEAR + 7
_HIDDEN = 128


def _hints(written: Sequence[str], said: Sequence[str]) -> Tensor:
    """[word, hint]: which neighbours repeat a word or begin like it, and how it is written.

    An encoder of this size is slow to learn that two words are the same.
    """
    padded = [*[""] * _FAR, *said, *[""] * _FAR]
    rows = []
    for at, (text, word) in enumerate(zip(written, said, strict=True)):
        behind, ahead = padded[at : at + _FAR], padded[at + _FAR + 1 : at + 2 * _FAR + 1]
        trails_off = text.endswith(("…", "..."))
        # A hyphen breaks a word off. A dash may do so too, or may stand for a comma.
        is_dashed = text.endswith(("--", " -", "–", "—"))
        rows.append(
            [
                *(other == word for other in behind + ahead),
                *(other.startswith(start) for start in (word, word[:3], word[:1]) for other in ahead[:_NEAR]),
                text.endswith((",", ";", ":")) or is_dashed,
                text.rstrip(",").endswith("-") or is_dashed,
                trails_off,
                has_final_mark(text) and not trails_off,
                text != text.lower(),
                text.isupper(),
                word[:1].isdigit(),
            ]
        )
    return torch.tensor(rows, dtype=torch.float)


class StumbleNetwork(Network):
    """Reads bare words, with marks and capitals as hints, so that it can do without them."""

    kind = "stumbles"

    def __init__(self, base: Base, models_folder: Path | None, progress: Progress) -> None:
        super().__init__(base, models_folder, progress)
        width = self.encoder.width
        self.hints = nn.Sequential(nn.Conv1d(_HINTS, _HIDDEN, 5, padding="same"), nn.GELU())
        self.into_encoder = nn.Linear(_HIDDEN, width, bias=False)
        nn.init.zeros_(self.into_encoder.weight)
        self.head = nn.Sequential(nn.Linear(2 * width + _HIDDEN, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 1))
        self.commas = nn.Sequential(nn.Linear(2 * width + _HIDDEN, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 1))

    def forward(self, texts: Sequence[Sequence[str]]) -> Tensor:
        """Log odds [text, word, 2]: of a stumble, and of a comma after the word in the clean text."""
        said = [[bare(text) or text for text in words] for words in texts]
        plain = nn.utils.rnn.pad_sequence(list(map(_hints, texts, said)), batch_first=True)
        hints = self.hints(plain.to(self.into_encoder.weight.device).mT).mT
        before, after = self.encoder(said, self.into_encoder(hints))
        inside = self.head(torch.cat([after[:, :-1], before[:, 1:], hints], 2))
        behind = self.commas(torch.cat([before[:, 1:], after[:, 1:], hints], 2))
        return torch.cat([inside, behind], 2).cpu()
