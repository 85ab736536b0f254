"""The training loop that every model shares."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch

from subtool.core.progress import Progress
from subtool.engine.network import Network
from subtool.engine.runtime import batches

Example = TypeVar("Example")
_BATCH_PIECES = 640
_CHECKPOINT_STEPS = 200


def plan(epochs: Sequence[Sequence[Example]], size: Callable[[Example], int], rng: random.Random) -> list[list[Example]]:
    """Every batch of a run: examples of like size together, the batches of each epoch shuffled."""
    steps: list[list[Example]] = []
    for epoch in epochs:
        examples = rng.sample(epoch, len(epoch))
        groups = list(batches([size(example) for example in examples], _BATCH_PIECES))
        steps += [[examples[index] for index in group] for group in rng.sample(groups, len(groups))]
    return steps


def fit(
    network: Network,
    groups: list[dict[str, Any]],
    steps: Sequence[list[Example]],
    loss: Callable[[list[Example]], torch.Tensor],
    folder: Path,
    progress: Progress,
) -> None:
    """Train parameter groups with warm-up and linear decay, saving the network as it goes."""
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    warm = max(len(steps) // 20, 1)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm, (len(steps) - step) / max(len(steps) - warm, 1))
    )
    network.train()
    for number, batch in enumerate(steps, 1):
        loss(batch).backward()
        torch.nn.utils.clip_grad_norm_([weight for group in groups for weight in group["params"]], 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if number % _CHECKPOINT_STEPS == 0 or number == len(steps):
            network.save(folder)
        progress("Training", number / len(steps))
