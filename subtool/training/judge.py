"""Teaching the judge from labelled edits, and from sentences whose commas were spoilt."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch

from subtool.core.progress import Progress
from subtool.core.text.words import bare
from subtool.engine.judge.network import JudgeNetwork
from subtool.engine.ml.network import Base
from subtool.engine.wording.network import DeletionNetwork
from subtool.training.edits import (
    Example,
    Labelled,
    Sentence,
    change_loss,
    deletions,
    draw,
    read_labels,
    words_of,
)
from subtool.training.loop import Curriculum, Recipe

_BASE = Base("FacebookAI/xlm-roberta-base", layers=9, rank=32)
_RATE = 6e-4
_COMMA_SHARE = 0.75
_COMMA_WEIGHT = 0.5
_MOST_A_SOURCE = 1500


class CommaExample(NamedTuple):
    """A sentence, and for each gap inside it whether its comma, or its lack of one, is wrong."""

    words: tuple[str, ...]
    wrong: tuple[bool, ...]


def comma_example(sentence: Sentence, rng: random.Random) -> CommaExample:
    """Take out some of a sentence's commas, and put in others where a deletion could leave one."""
    texts, wrong = [word.text for word in sentence.said], []
    for at, text in enumerate(texts[:-1]):
        if text.endswith(",") and rng.random() < 0.35:
            texts[at] = text[:-1]
        elif text[-1].isalnum() and bare(text) not in sentence.language.no_line_end and rng.random() < 0.06:
            texts[at] = text + ","
        wrong.append(texts[at] != text)
    return CommaExample(tuple(texts), tuple(wrong))


def _comma_loss(network: JudgeNetwork, batch: list[CommaExample]) -> torch.Tensor:
    scores = network.commas([example.words for example in batch])
    inner = torch.cat([row[1 : len(example.words)] for row, example in zip(scores, batch, strict=True)])
    right = torch.tensor([float(not wrong) for example in batch for wrong in example.wrong])
    return _COMMA_WEIGHT * torch.nn.functional.binary_cross_entropy_with_logits(inner, right, reduction="sum")


def _loss(network: JudgeNetwork, batch: list[Example | CommaExample]) -> torch.Tensor:
    changes = [example for example in batch if isinstance(example, Example)]
    commas = [example for example in batch if isinstance(example, CommaExample)]
    total = change_loss(network, changes) if changes else torch.zeros(())
    if commas:
        total = total + _comma_loss(network, commas)
    return total / len(batch)


class _FromCutModel(JudgeNetwork):
    """A new judge starts with the cut model's encoder, which already knows what may go."""

    def __init__(self, base: Base, models_folder: Path | None, progress: Progress) -> None:
        super().__init__(base, models_folder, progress)
        self.encoder = DeletionNetwork.load(DeletionNetwork.shipped(), models_folder, progress).encoder


def _examples(sentence: Sentence, rng: random.Random) -> Iterator[Example | CommaExample]:
    if sentence.is_exhaustive and rng.random() < _COMMA_SHARE:
        yield comma_example(sentence, rng)
    else:
        yield from deletions(sentence, rng)


def _curriculum(network: JudgeNetwork, corpus: list[list[Any]], epochs: int) -> Curriculum[Any]:
    rng = random.Random(0)
    examples = [
        [example for source in corpus for example in draw(source, _MOST_A_SOURCE, _examples, rng)]
        for _ in range(epochs)
    ]
    groups = [{"params": list(network.trained_weights().values()), "lr": _RATE}]
    return Curriculum(examples, lambda batch: _loss(network, batch), groups)


def _words(one: Labelled | Example | CommaExample) -> Sequence[str]:
    return one.words if isinstance(one, CommaExample) else words_of(one)


RECIPE: Recipe[Any, Any] = Recipe(_FromCutModel, _BASE, read_labels, _words, _curriculum)
