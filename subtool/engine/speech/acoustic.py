"""A CTC speech model: which letter is heard in each short frame of sound."""

import math
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModelForCTC, AutoTokenizer

from subtool.core.progress import Progress
from subtool.engine.runtime import has_bf16, load_pretrained, quantise
from subtool.media.audio import SAMPLE_RATE

_CHUNK_FRAMES, _CONTEXT_FRAMES = 500, 40
_SILENT = 4  # no sample of a chunk is louder: digital silence, which normalising would turn into noise


class AcousticModel:
    def __init__(self, folder: Path, device: torch.device) -> None:
        tokenizer = load_pretrained(AutoTokenizer, folder)
        self._model = load_pretrained(AutoModelForCTC, folder, use_safetensors=True).to(device)
        self._model.requires_grad_(False)
        vocabulary: dict[str, int] = tokenizer.get_vocab()
        self.letters = {
            token.lower(): index for token, index in vocabulary.items() if token.isalpha() and len(token) == 1
        }
        self.blank: int = tokenizer.pad_token_id
        self.space: int = vocabulary.get(getattr(tokenizer, "word_delimiter_token", None) or "|", self.blank)
        self._hop = math.prod(self._model.config.conv_stride)
        self.frame_ms = 1000 * self._hop / SAMPLE_RATE
        if has_bf16(device):
            self._model.to(torch.bfloat16)
        elif device.type == "cpu":
            quantise(self._model.base_model.encoder.layers)

    def listen(self, samples: NDArray[np.int16], progress: Progress) -> NDArray[np.float32]:
        """Log-probabilities [frame, token], less each frame's best, so that what is heard scores 0."""
        count = len(samples) // self._hop
        heard = np.full((count, self._model.config.vocab_size), -30, np.float32)
        heard[:, self.blank] = 0
        for first in range(0, count, _CHUNK_FRAMES):
            progress("Aligning", first / count)
            start, stop = max(first - _CONTEXT_FRAMES, 0), min(first + _CHUNK_FRAMES, count)
            sound = torch.from_numpy(
                samples[start * self._hop : (stop + _CONTEXT_FRAMES) * self._hop].astype(np.float32)
            )
            if sound.abs().max() > _SILENT:
                sound = torch.nn.functional.pad(
                    (sound - sound.mean()) / (sound.std() + 1), (0, 2 * self._hop)
                )
                logits = self._model(sound[None].to(self._model.device, self._model.dtype)).logits.float()
                logits = logits[0, first - start : stop - start]
                heard[first:stop] = (logits - logits.amax(1, keepdim=True)).cpu().numpy()
        return heard
