"""The training loop that every model shares."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import torch

from subtool.core.progress import Progress
from subtool.engine.ml.network import Base, Network
from subtool.engine.ml.runtime import batches
from subtool.engine.ml.store import ModelStore
from subtool.files import make_folder

Example = TypeVar("Example")
Net = TypeVar("Net", bound=Network)
_BATCH_PIECES = 640
_CHECKPOINT_STEPS = 200
# A trained model is taught more gently, so that a small archive adds to what it knows.
REFINING = 0.3


@dataclass(frozen=True)
class Curriculum(Generic[Example]):
    """One run: the examples of each epoch, their loss, and the parameter groups that it moves."""

    epochs: list[list[Example]]
    loss: Callable[[list[Example]], torch.Tensor]
    groups: list[dict[str, Any]]


@dataclass(frozen=True)
class Recipe(Generic[Net, Example]):
    network: type[Net]
    base: Base
    read: Callable[[Path], list[Example]]
    words: Callable[[Example], Sequence[str]]
    curriculum: Callable[[Net, list[list[Example]], int], Curriculum[Example]]


def shuffled_batches(
    epochs: list[list[Example]], size: Callable[[Example], int], seed: int = 0, budget: int = _BATCH_PIECES
) -> list[list[Example]]:
    """Batch examples of like size together, and shuffle the batches of each epoch."""
    rng = random.Random(seed)
    steps: list[list[Example]] = []
    for epoch in epochs:
        examples = rng.sample(epoch, len(epoch))
        groups = list(batches([size(example) for example in examples], budget))
        steps += [[examples[index] for index in group] for group in rng.sample(groups, len(groups))]
    return steps


def plain_course(
    loss: Callable[[Net, list[Example]], torch.Tensor], rate: float
) -> Callable[[Net, list[list[Example]], int], Curriculum[Example]]:
    """Plan for every example in every epoch, and one learning rate for all that is trained."""

    def curriculum(network: Net, corpus: list[list[Example]], epochs: int) -> Curriculum[Example]:
        examples = [example for source in corpus for example in source]
        groups = [{"params": list(network.trained_weights().values()), "lr": rate}]
        return Curriculum([examples] * epochs, lambda batch: loss(network, batch), groups)

    return curriculum


def ramp(step: int, steps: int) -> float:
    """Return the share of the learning rate at a step: quickly up, then evenly down."""
    warm = max(steps // 20, 1)
    return min((step + 1) / warm, (steps - step) / max(steps - warm, 1))


def descend(loss: torch.Tensor, optimiser: torch.optim.Optimizer) -> None:
    """Take one step of the optimiser, with the gradients clipped."""
    loss.backward()
    torch.nn.utils.clip_grad_norm_([one for group in optimiser.param_groups for one in group["params"]], 1.0)
    optimiser.step()
    optimiser.zero_grad()


def train(
    recipe: Recipe[Any, Any],
    base: Base | None,
    sources: Sequence[Path],
    folder: Path,
    epochs: int,
    models: ModelStore,
    progress: Progress,
) -> int:
    """Train from `base`, or else from the shipped model, saving as it goes. Returns the words read."""
    corpus = [recipe.read(source) for source in sources]
    make_folder(folder, parents=True)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # vanishing gradients would make a CPU several times slower
    kind, downloads = recipe.network, models.settings.folder
    network = kind(base, downloads, progress) if base else kind.load(kind.shipped(), downloads, progress)
    curriculum = recipe.curriculum(network.to(models.torch_device).train(), corpus, epochs)
    steps = shuffled_batches(curriculum.epochs, lambda example: network.encoder.size(recipe.words(example)))
    optimiser = torch.optim.AdamW(curriculum.groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    peak = 1.0 if base else REFINING
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: peak * ramp(step, len(steps)))
    for number, batch in enumerate(steps, 1):
        descend(curriculum.loss(batch), optimiser)
        schedule.step()
        if number % _CHECKPOINT_STEPS == 0 or number == len(steps):
            network.save(folder)
        progress("Training", number / len(steps))
    return sum(len(recipe.words(example)) for source in corpus for example in source)
