"""Teaching the break network from subtitle files."""

import random
from dataclasses import replace

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from subtool.engine.breaks.lattice import IMPOSSIBLE, Lattice, shape_table
from subtool.engine.breaks.network import KINDS, TIGHT, BreakNetwork
from subtool.engine.ml.network import Base
from subtool.training.break_corpus import BreakExample, read_examples
from subtool.training.loop import Curriculum, Recipe

_BASE = Base("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", layers=6, rank=0)
_RATE, _HEAD_RATE, _CURVE_RATE = 2e-4, 8e-4, 0.03
_IRRESISTIBLE = 60
_RECOGNISED_SHARE = 0.1


def layout_loss(
    scores: torch.Tensor, curves: torch.Tensor, habits: torch.Tensor, examples: list[BreakExample]
) -> torch.Tensor:
    """Measure how unlikely the subtitlers' layouts are. Unknown line breaks are summed over."""
    size = max(example.cpl for example in examples) + 2
    kinds = {(example.source, example.cpl) for example in examples}
    # The first source has no habits apart, so its shapes are the ones that the model keeps.
    tables = {
        (source, cpl): shape_table(curves + habits[source] if source else curves, cpl, size)
        for source, cpl in kinds
    }
    lattice = Lattice(
        [example.words for example in examples],
        [example.cpl for example in examples],
        torch.stack([tables[example.source, example.cpl] for example in examples]),
    )
    # The reference is the lattice with its own breaks made irresistible and all others impossible.
    bonus = torch.full_like(scores, IMPOSSIBLE)
    for row, example in enumerate(examples):
        bonus[row, list(example.caption_gaps), 1] = _IRRESISTIBLE
        if example.line_gaps is None:
            bonus[row, :, 0] = 0
        else:
            bonus[row, list(example.line_gaps), 0] = _IRRESISTIBLE
    losses = lattice.log_total(scores) - lattice.log_total(scores + bonus) + bonus.clamp(min=0).sum((1, 2))
    # An example whose own layout is not in the lattice teaches nothing.
    return losses[losses < -IMPOSSIBLE / 2].sum() / lattice.counts.sum()


def _tight_loss(tight: torch.Tensor, known: torch.Tensor, examples: list[BreakExample]) -> torch.Tensor:
    """How far tightness has drifted from what was `known`, save that no gap is tight where these break."""
    wanted, counted = known.sigmoid(), torch.zeros_like(known)
    for row, example in enumerate(examples):
        wanted[row, [*example.caption_gaps, *(example.line_gaps or ())]] = 0
        counted[row, : len(example.words)] = 1
    return binary_cross_entropy_with_logits(tight, wanted, counted)


def _curriculum(
    network: BreakNetwork, corpus: list[list[BreakExample]], epochs: int
) -> Curriculum[BreakExample]:
    """Learn from all the sources, in the style of the first."""
    rng = random.Random(0)
    others = [
        replace(example, source=number) for number in range(1, len(corpus)) for example in corpus[number]
    ]
    # The first source is seen twice as often, so that larger ones do not drown its style.
    epoch = corpus[0] * (2 if others else 1) + others
    varied = [
        [example.as_recognised() if rng.random() < _RECOGNISED_SHARE else example for example in epoch]
        for _ in range(epochs)
    ]
    habits = torch.zeros(len(corpus), *network.curves.shape, requires_grad=True)
    rate = _HEAD_RATE if network.base.rank else _RATE  # adapters start from nothing, as a head does
    groups = [
        {"params": [weight for weight in network.encoder.parameters() if weight.requires_grad], "lr": rate},
        {"params": [*network.head.parameters(), *network.tight.parameters()], "lr": _HEAD_RATE},
        {"params": [network.curves, habits], "lr": _CURVE_RATE},
    ]
    start = {name: weight.detach().clone() for name, weight in network.trained_weights().items()}

    def loss(batch: list[BreakExample]) -> torch.Tensor:
        texts = [example.texts for example in batch]
        scores, known = network(texts), torch.func.functional_call(network, start, (texts,))
        layouts = layout_loss(scores[..., KINDS], network.curves.cpu(), habits, batch)
        return layouts + _tight_loss(scores[..., TIGHT], known[..., TIGHT], batch)

    return Curriculum(varied, loss, groups)


RECIPE = Recipe(BreakNetwork, _BASE, read_examples, lambda example: example.texts, _curriculum)
