"""Teaching the proofreader from the engine's own edits, right and wrong, and the judge's labels."""

import random
from collections.abc import Iterator
from typing import Any

from subtool.engine.judge.proofreader import Proofreader
from subtool.engine.ml.network import Base
from subtool.training.edits import (
    Example,
    Sentence,
    change_loss,
    deletions,
    draw,
    read_labels,
    settled,
    words_of,
)
from subtool.training.loop import Curriculum, Recipe
from subtool.training.marks import Mark

_BASE = Base("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", layers=12, rank=16)
_RATE = 5e-4
_MOST_A_SOURCE = 400  # of the judge's labels, in an epoch


def _examples(sentence: Sentence, rng: random.Random) -> Iterator[Example]:
    marks = [Mark(span, settled(label, rng)) for span, label in sentence.marks]
    return deletions(sentence._replace(marks=marks, is_exhaustive=False), rng)


def _curriculum(network: Proofreader, corpus: list[list[Any]], epochs: int) -> Curriculum[Example]:
    rng = random.Random(0)
    network.encoder.halve(network.encoder.roles.device)
    examples = [
        [example for source in corpus for example in draw(source, _MOST_A_SOURCE, _examples, rng)]
        for _ in range(epochs)
    ]
    groups = [{"params": list(network.trained_weights().values()), "lr": _RATE}]
    return Curriculum(examples, lambda batch: change_loss(network, batch) / len(batch), groups)


RECIPE: Recipe[Any, Any] = Recipe(Proofreader, _BASE, read_labels, words_of, _curriculum)
