"""The two encodings that tell a decoder how long its text should be (Takase and Okazaki 2019).

Positions and lengths count characters, since reading speed does.
"""

import torch
from torch import Tensor


def _waves(positions: Tensor, base: Tensor, width: int) -> Tensor:
    """sin(position / base^(2i/width)) in component 2i, and its cosine in component 2i + 1."""
    exponents = torch.arange(0, width, 2, device=positions.device) / width
    angles = positions[..., None] / base[..., None] ** exponents
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(-2)


def lrpe(positions: Tensor, lengths: Tensor, width: int) -> Tensor:
    """Length-ratio positional encoding: how far the text has come, against its whole length."""
    return _waves(positions, lengths.clamp(min=1), width)


def ldpe(positions: Tensor, lengths: Tensor, width: int) -> Tensor:
    """Length-difference positional encoding: how much is left to write."""
    return _waves(lengths - positions, lengths.new_tensor(10_000), width)


ENCODINGS = {"lrpe": lrpe, "ldpe": ldpe}
