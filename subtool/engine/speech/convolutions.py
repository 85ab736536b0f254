"""The convolutions of wav2vec2 and HuBERT, arranged for a CPU. They give what transformers' own give.

As they come they take nearly half of the model's time, mostly in moving memory about.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

_BLOCK = 100  # frames that are made at once, so that what lies behind them fits the cache


class _Strided(nn.Module):
    """A layer of the front end as a linear one, from rows of [time, channel] to fewer."""

    def __init__(self, plain: Any) -> None:
        super().__init__()
        width, channels, size = plain.conv.weight.shape
        self._window = size * channels, plain.conv.stride[0] * channels
        self._linear = nn.Linear(size * channels, width, device="meta")
        self._linear.weight = nn.Parameter(plain.conv.weight.mT.flatten(1), requires_grad=False)
        self._linear.bias = plain.conv.bias
        self._activation = plain.activation

    def forward(self, rows: Tensor) -> Tensor:
        return self._activation(self._linear(rows.flatten().unfold(0, *self._window).contiguous()))


class _FrontEnd(nn.Module):
    """From samples to frames, where the first layer normalises each channel over the whole sound."""

    def __init__(self, plain: Any, config: Any) -> None:
        super().__init__()
        first, *others = plain.conv_layers
        self._kernel, self._window = first.conv.weight[:, 0], (config.conv_kernel[0], config.conv_stride[0])
        self._norm, self._activation = first.layer_norm, first.activation
        self._others = nn.Sequential(*map(_Strided, others))
        self._hop = self._reach = 1  # rows of the first layer to a frame, and behind one
        for size, stride in zip(config.conv_kernel[1:], config.conv_stride[1:], strict=True):
            self._reach += (size - 1) * self._hop
            self._hop *= stride

    def _frames(self, sound: Tensor) -> Tensor:
        # The first layer is linear, so the mean and spread of its channels follow from those of its windows.
        windows = sound.float().unfold(0, *self._window)
        windows = windows - windows.mean(0)
        variances = (self._kernel @ (windows.T @ windows / len(windows)) * self._kernel).sum(1)
        kernel = self._kernel * (self._norm.weight / (variances.clamp(0) + self._norm.eps).sqrt())[:, None]
        parts = []
        for start in range(0, len(windows) - self._reach + 1, _BLOCK * self._hop):
            block = windows[start : start + (_BLOCK - 1) * self._hop + self._reach]
            rows = functional.linear(block, kernel, self._norm.bias.float()).to(sound.dtype)
            parts.append(self._others(self._activation(rows)))
        return torch.cat(parts)

    def forward(self, sounds: Tensor) -> Tensor:
        return torch.stack([self._frames(sound) for sound in sounds]).mT


class _ChannelsLast(nn.Module):
    """A 1-D convolution run as a 2-D one with its channels last, which is up to twice as quick."""

    def __init__(self, plain: nn.Conv1d) -> None:
        super().__init__()
        self._weight = nn.Buffer(plain.weight[:, :, None].contiguous(memory_format=torch.channels_last))
        self._bias = plain.bias
        self._shape = (1, plain.stride[0]), (0, int(plain.padding[0])), 1, plain.groups

    def forward(self, states: Tensor) -> Tensor:
        image = states[:, :, None].contiguous(memory_format=torch.channels_last)
        return functional.conv2d(image, self._weight, self._bias, *self._shape)[:, :, 0]


def arrange_for_cpu(base: Any) -> None:
    """Replace the convolutions of a model in float32 with quicker ones."""
    positions = base.encoder.pos_conv_embed
    positions.conv = _ChannelsLast(positions.conv)
    if base.config.feat_extract_norm == "group":
        base.feature_extractor = _FrontEnd(base.feature_extractor, base.config)
    else:
        for layer in base.feature_extractor.conv_layers[1:]:
            layer.conv = _ChannelsLast(layer.conv)
