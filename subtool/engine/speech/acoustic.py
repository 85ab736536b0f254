"""A CTC speech model: which letter is heard in each short frame of sound."""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoConfig, AutoModelForCTC, AutoTokenizer, SeamlessM4TFeatureExtractor

from subtool.core.errors import SubtoolError
from subtool.core.progress import Progress
from subtool.engine.ml.precision import speed_up
from subtool.engine.ml.runtime import load_pretrained, place, reading_pretrained, within_memory
from subtool.engine.speech.alphabet import Alphabet, Frames
from subtool.engine.speech.convolutions import arrange_for_cpu
from subtool.media.audio import SAMPLE_RATE

_CHUNK, _CONTEXT = 12_000, 600  # ms
_FILTER_BANKS = "wav2vec2-bert"  # the kind that reads these rather than samples
_FILTER_BANK_HOP = 320
# The attention of others, such as WavLM, reads its layers' weights, and so cannot have them packed.
_CAN_SPEED_UP = ("wav2vec2", "hubert")
_SILENT = 4  # no sample of a chunk is louder: digital silence, which normalising would turn into noise
_UNHEARD = -30.0


def adapter_file(adapter: str) -> str:
    """Name the file in which MMS keeps the weights for one language."""
    return f"adapter.{adapter}.safetensors"


def language_adapter(folder: Path, language: str) -> str:
    """Choose the adapter for a language, where a model has one for each, as MMS has. Otherwise nothing."""
    with reading_pretrained(folder):
        vocabulary = json.loads((folder / "vocab.json").read_bytes())
    adapters = [name for name, letters in vocabulary.items() if isinstance(letters, dict)]
    if not adapters:
        return ""
    import langcodes

    # Their names are three letters, and some go on to name a script: cmn-script_simplified.
    tags = [adapter.partition("-")[0] for adapter in adapters]
    closest = langcodes.closest_supported_match(language or "en", tags, max_distance=5)
    if not closest:
        raise SubtoolError(f"The speech model in {folder} does not know the language “{language or 'en'}”.")
    return adapters[tags.index(closest)]


def _hop(config: Any, folder: Path) -> int:
    """The samples to a frame."""
    if config.model_type == _FILTER_BANKS:
        hop = _FILTER_BANK_HOP
    elif hasattr(config, "conv_stride"):
        hop = math.prod(config.conv_stride)
    else:
        raise SubtoolError(
            f"The model in {folder} is of the kind “{config.model_type}”. An aligner is a CTC model of the "
            "wav2vec2 family."
        )
    if getattr(config, "add_adapter", False):
        hop *= config.adapter_stride**config.num_adapter_layers
    return hop


def _load(folder: Path, adapter: str) -> Any:
    model, report = load_pretrained(
        AutoModelForCTC, folder, use_safetensors=True, dtype=torch.float32, output_loading_info=True
    )
    if "lm_head.weight" in report["missing_keys"]:  # transformers would make up a random one
        raise SubtoolError(f"The model in {folder} was never taught letters. An aligner is a CTC model.")
    if adapter:
        with reading_pretrained(folder):
            model.load_adapter(adapter, use_safetensors=True, local_files_only=True)
    return model.requires_grad_(False)


def _alphabet(tokenizer: Any, hop: int) -> Alphabet:
    vocabulary: dict[str, int] = tokenizer.get_vocab()
    letters = {
        token.lower(): index for token, index in vocabulary.items() if token.isalpha() and len(token) == 1
    }
    blank = tokenizer.pad_token_id
    return Alphabet(letters, blank, vocabulary.get("|", blank), 1000 * hop / SAMPLE_RATE)


class AcousticModel:
    """The aligner for the wav2vec2 family."""

    def __init__(self, folder: Path, device: torch.device, adapter: str = "") -> None:
        config = load_pretrained(AutoConfig, folder)
        self.name = f"{folder.resolve()} {adapter}"
        self.hop = _hop(config, folder)
        self.alphabet = _alphabet(
            load_pretrained(AutoTokenizer, folder, target_lang=adapter or None), self.hop
        )
        self._model = _load(folder, adapter)
        self._filter_banks = SeamlessM4TFeatureExtractor() if config.model_type == _FILTER_BANKS else None
        if config.model_type in _CAN_SPEED_UP:
            self._speed_up(device)
        place(self._model, device)

    def _speed_up(self, device: torch.device) -> None:
        base = self._model.base_model
        if device.type == "cpu":
            arrange_for_cpu(base)
        speed_up(self._model, device, base.encoder.layers)

    def _logits(self, sounds: Sequence[torch.Tensor]) -> torch.Tensor:
        return self._model(torch.stack(list(sounds)).to(self._model.device, self._model.dtype)).logits.float()

    def _input(self, sound: torch.Tensor) -> torch.Tensor:
        """The sound as the model reads it, with enough after it that its last frame is scored."""
        if not self._filter_banks:
            return torch.nn.functional.pad((sound - sound.mean()) / (sound.std() + 1), (0, 2 * self.hop))
        padded = torch.nn.functional.pad(sound / 32768, (0, 2 * self.hop)).numpy()
        return self._filter_banks(padded, sampling_rate=SAMPLE_RATE, return_tensors="pt").input_features[0]

    def _silence(self, frames: int) -> Frames:
        heard = np.full((frames, self._model.config.vocab_size), _UNHEARD, np.float32)
        heard[:, self.alphabet.blank] = 0
        return heard

    def emission_chunks(self, samples: NDArray[np.int16]) -> Iterator[Frames]:
        """Score a few seconds at a time: log-probabilities less each frame's best, so what is heard is 0."""
        count = len(samples) // self.hop
        chunk, context = self.alphabet.frames(_CHUNK), self.alphabet.frames(_CONTEXT)
        for first in range(0, count, chunk):
            start, stop = max(first - context, 0), min(first + chunk, count)
            sound = torch.from_numpy(
                samples[start * self.hop : (stop + context) * self.hop].astype(np.float32)
            )
            if sound.abs().max() <= _SILENT:
                yield self._silence(stop - first)
                continue
            logits = within_memory(self._model, self._logits, [self._input(sound)])[0]
            own = logits[first - start : stop - start]
            yield (own - own.amax(1, keepdim=True)).cpu().numpy()

    def emissions(self, samples: NDArray[np.int16], progress: Progress) -> Frames:
        """Score the whole recording."""
        parts, done = [self._silence(0)], 0
        progress("Listening", 0)
        for part in self.emission_chunks(samples):
            parts.append(part)
            done += len(part)
            progress("Listening", done / (len(samples) // self.hop))
        return np.concatenate(parts)
