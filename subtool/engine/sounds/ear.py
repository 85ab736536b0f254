"""What Whisper makes of a piece of sound, when its transcript is forced to begin with a bracket.

It learnt from closed captions, so it goes on with "laughing" or "phone ringing". It expects a long
window, which would be slow to hear. So a few frames stand in for the silence after a piece, and each is
attended to as much as all those that it stands for.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoTokenizer, WhisperFeatureExtractor, WhisperForConditionalGeneration

from subtool.engine.ml.eight_bits import has_eight_bits, quick_linear
from subtool.engine.ml.precision import speed_up
from subtool.engine.ml.runtime import load_pretrained, place
from subtool.engine.sounds.kinds import OPENINGS
from subtool.media.audio import SAMPLE_RATE

_PROMPT = "<|startoftranscript|><|en|><|transcribe|><|notimestamps|> ("
_FRAME = 320  # samples
_LEAD_IN = 10 * _FRAME  # of silence, so that a sound is heard to start
_TAIL = 6 * _FRAME  # and to stop
_WINDOW, _STAND_INS = 500, 8  # frames: ten seconds name a sound as well as thirty
_PEAK = 0.5
_POOLED = (4, 9)  # layers of the encoder
_TELLING = 3  # letters, with which a token shows what word it begins

Tokens = tuple[int, ...]


class Impression(NamedTuple):
    """Each has a row for each piece."""

    states: Tensor  # the mean and spread of some of the encoder's, and the decoder's around the bracket
    said: Tensor  # for each kind, the log of the chance that Whisper describes it so


def _telling_tokens(opening: str, tokenizer: Any) -> Tokens:
    """Give the first token of some words, or two where the first may as well begin others."""
    tokens = tuple(tokenizer.encode(opening.replace("_", " "), add_special_tokens=False))
    is_telling = len(tokenizer.convert_ids_to_tokens(tokens[0])) >= _TELLING and "_" not in opening
    return tokens[:1] if is_telling else tokens[:2]


class _InEightBits(nn.Module):
    """A linear layer in 8 bits, between layers of any precision. That is quicker even than bfloat16."""

    def __init__(self, plain: nn.Linear, device: torch.device) -> None:
        super().__init__()
        self._product, self._bias = quick_linear(plain.weight, device), plain.bias

    def forward(self, states: Tensor) -> Tensor:
        rows = self._product(states.flatten(0, -2).float())
        products = rows.to(states.dtype).unflatten(0, states.shape[:-1])
        return products if self._bias is None else products.add_(self._bias)


class Ear(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        tokenizer = load_pretrained(AutoTokenizer, folder)
        self._whisper = load_pretrained(WhisperForConditionalGeneration, folder, use_safetensors=True)
        self._whisper.float().requires_grad_(False).eval()
        self._spectra = WhisperFeatureExtractor(feature_size=self._whisper.config.num_mel_bins)
        self._prompt = tokenizer.encode(_PROMPT, add_special_tokens=False)
        self._openings = [
            sorted({_telling_tokens(opening, tokenizer) for opening in own.split()})
            for own in OPENINGS.values()
        ]
        self._forks = sorted({tokens[0] for own in self._openings for tokens in own if len(tokens) > 1})
        self.width = (2 * len(_POOLED) + 2) * self._whisper.config.d_model

    def ready(self, device: torch.device) -> None:
        """Make it as quick as the device allows."""
        for name, layer in list(self._whisper.named_modules()):
            if isinstance(layer, nn.Linear) and has_eight_bits(device):
                self._whisper.set_submodule(name, _InEightBits(layer, device))
        speed_up(self._whisper, device, None)
        place(self._whisper, device)

    def _embedded(self, sounds: Sequence[NDArray[Any]]) -> tuple[Tensor, Tensor]:
        """Give the frames of some sounds and of the silence after them, and the log of each one's weight."""
        length = (max(map(len, sounds)) + _TAIL) // _FRAME
        spectra = self._spectra(
            sounds, sampling_rate=SAMPLE_RATE, max_length=(length + 2) * _FRAME, return_tensors="pt"
        )
        encoder = self._whisper.model.encoder
        states = functional.gelu(encoder.conv1(spectra.input_features.to(encoder.conv1.weight)))
        states = functional.gelu(encoder.conv2(states)).mT
        edges = np.append(np.arange(length), np.geomspace(length, _WINDOW, _STAND_INS + 1))
        places = torch.from_numpy((edges[:-1] + edges[1:]) / 2).long().to(states.device)
        frames = states[:, places.clamp(max=length)] + encoder.embed_positions.weight[places]
        return frames.contiguous(), torch.from_numpy(np.log(np.diff(edges))).to(frames).view(1, 1, 1, -1)

    def _encoded(self, pieces: Sequence[NDArray[Any]]) -> tuple[Tensor, Tensor, list[Tensor]]:
        """Give the last states, their weights, and the mean and spread of earlier ones over each piece."""
        levelled = [
            np.pad(own * (_PEAK / (np.abs(own, dtype=float).max() + 1e-9)), (_LEAD_IN, 0)) for own in pieces
        ]
        encoder = self._whisper.model.encoder
        states, weights = self._embedded(levelled)
        pooled = []
        for number, layer in enumerate(encoder.layers, 1):
            states = layer(states, weights)
            if number in _POOLED:
                rows = zip(states.float(), levelled, strict=True)
                own = (row[_LEAD_IN // _FRAME : len(piece) // _FRAME + 1] for row, piece in rows)
                pooled.append(torch.stack([torch.cat(torch.std_mean(row, 0, correction=0)) for row in own]))
        return encoder.layer_norm(states), weights, pooled

    def _decoded(self, encoded: Tensor, weights: Tensor) -> Tensor:
        """Read the prompt and then every fork at once, each in the same place and blind to the others."""
        length, forks = len(self._prompt), len(self._forks)
        unseen = torch.ones(length + forks, length + forks, dtype=torch.bool).triu(1)
        unseen[length:, length:] = ~torch.eye(forks, dtype=torch.bool)
        mask = torch.zeros(unseen.shape).masked_fill(unseen, -torch.inf)[None, None].to(encoded)
        tokens = torch.tensor([self._prompt + self._forks] * len(encoded), device=encoded.device)
        positions = torch.arange(length + forks, device=encoded.device).clamp(max=length)
        decoder = self._whisper.model.decoder
        states = decoder.embed_tokens(tokens) + decoder.embed_positions.weight[positions]
        for layer in decoder.layers:  # the decoder itself takes no weights for what was heard
            states = layer(states, mask, encoded, weights)
        return decoder.layer_norm(states)

    def forward(self, pieces: Sequence[NDArray[Any]]) -> Impression:
        encoded, weights, pooled = self._encoded(pieces)
        decoded, bracket = self._decoded(encoded, weights), len(self._prompt) - 1
        following = self._whisper.proj_out(decoded[:, bracket:]).float().log_softmax(2).cpu()

        def chance(tokens: Tokens) -> Tensor:
            first = following[:, 0, tokens[0]]
            return first + following[:, 1 + self._forks.index(tokens[0]), tokens[1]] if tokens[1:] else first

        said = [torch.stack(list(map(chance, own))).logsumexp(0) for own in self._openings]
        around = decoded[:, bracket - 1 : bracket + 1].flatten(1).float()
        return Impression(torch.cat([*pooled, around], 1).cpu(), torch.stack(said, 1))
