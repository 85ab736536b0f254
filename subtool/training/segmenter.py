"""Teaching the break network from subtitle files."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch

from subtool.core.progress import Progress
from subtool.engine.breaks.lattice import IMPOSSIBLE, Lattice, shape_table
from subtool.engine.breaks.network import BreakNetwork
from subtool.engine.network import Base
from subtool.training.break_corpus import BreakExample, read_examples
from subtool.training.loop import fit, plan

BASE = Base("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", layers=6, rank=0)
_RECOGNISED_SHARE = 0.1


def _loss(network: BreakNetwork, habits: torch.Tensor, batch: list[tuple[int, BreakExample]]) -> torch.Tensor:
    """How unlikely the subtitlers' layouts are. Unknown line breaks are summed over."""
    examples = [example for _, example in batch]
    scores = network([[word.text for word in example.words] for example in examples])
    size, curves = max(example.cpl for example in examples) + 2, network.curves.cpu()
    kinds = {(source, example.cpl) for source, example in batch}
    # The first source has no habits apart, so its shapes are the ones that the model keeps.
    tables = {(source, cpl): shape_table(curves + habits[source] * (source > 0), cpl, size) for source, cpl in kinds}
    lattice = Lattice(
        [example.words for example in examples],
        [example.cpl for example in examples],
        torch.stack([tables[source, example.cpl] for source, example in batch]),
    )
    # The reference is the lattice with its own breaks made irresistible and all others impossible.
    bonus = torch.full_like(scores, IMPOSSIBLE)
    for row, example in enumerate(examples):
        bonus[row, list(example.caption_gaps), 1] = 60
        if example.line_gaps is None:
            bonus[row, :, 0] = 0
        else:
            bonus[row, list(example.line_gaps), 0] = 60
    losses = lattice.log_total(scores) - lattice.log_total(scores + bonus) + bonus.clamp(min=0).sum((1, 2))
    return losses[losses < -IMPOSSIBLE / 2].sum() / lattice.counts.sum()


def train_segmenter(
    network: BreakNetwork, sources: Sequence[Path], folder: Path, epochs: int, rate: float, progress: Progress
) -> int:
    """Learn from all the sources, in the style of the first. Returns the number of words read."""
    rng = random.Random(0)
    corpus = [[(number, example) for example in read_examples(source, rng)] for number, source in enumerate(sources)]
    others = [pair for source in corpus[1:] for pair in source]
    # The first source is seen twice as often, so that larger ones do not drown its style.
    epoch = corpus[0] * (2 if others else 1) + others
    varied = [
        [(source, example.as_recognised() if rng.random() < _RECOGNISED_SHARE else example) for source, example in epoch]
        for _ in range(epochs)
    ]
    steps = plan(varied, lambda pair: network.encoder.size([word.text for word in pair[1].words]), rng)
    habits = torch.zeros(len(sources), *network.curves.shape, requires_grad=True)
    groups = [
        {"params": [weight for weight in network.encoder.parameters() if weight.requires_grad], "lr": rate},
        {"params": list(network.head.parameters()), "lr": 4 * rate},
        {"params": [network.curves, habits], "lr": 0.03},
    ]
    fit(network, groups, steps, lambda batch: _loss(network, habits, batch), folder, progress)
    return sum(len(example.words) for source in corpus for _, example in source)
