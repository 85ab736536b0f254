"""Teaching the proofreader from the engine's own edits, right and wrong, and the judge's labels."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from subtool.engine.judge.proofreader import Proofreader
from subtool.engine.ml.network import Base
from subtool.training.edits import (
    Example,
    Labelled,
    Proposed,
    Rewording,
    Sentence,
    change_loss,
    deletions,
    proposed,
    read_labels,
    rewording_examples,
    settled,
)
from subtool.training.loop import Curriculum, Recipe
from subtool.training.marks import Mark

_BASE = Base("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", layers=12, rank=16)
_RATE = 5e-4
_MOST_A_SOURCE = 400  # of the judge's labels, in an epoch


def _draw(source: Sequence[Labelled], rng: random.Random) -> Iterator[Example]:
    """Draw one epoch's examples from a source: all the proposals, and a sample of any other."""
    drawn = rng.sample(source, min(len(source), _MOST_A_SOURCE))
    if rewordings := [one for one in drawn if isinstance(one, Rewording)]:
        yield from rewording_examples(rewordings, rng)
    for sentence in (one for one in drawn if isinstance(one, Sentence)):
        marks = [Mark(span, settled(label, rng)) for span, label in sentence.marks]
        yield from deletions(sentence._replace(marks=marks, is_exhaustive=False), rng)
    for edits in (one for one in source if isinstance(one, Proposed)):
        yield from proposed(edits, rng)


def _curriculum(network: Proofreader, corpus: list[list[Any]], epochs: int) -> Curriculum[Example]:
    rng = random.Random(0)
    network.encoder.halve(network.encoder.roles.device)
    examples = [[example for source in corpus for example in _draw(source, rng)] for _ in range(epochs)]
    groups = [{"params": list(network.trained_weights().values()), "lr": _RATE}]
    return Curriculum(examples, lambda batch: change_loss(network, batch) / len(batch), groups)


def _words(one: Labelled | Example) -> Sequence[str]:
    if isinstance(one, Example):
        return one.passage.said + one.passage.shown
    return [word.text for word in one.said]


RECIPE: Recipe[Any, Any] = Recipe(Proofreader, _BASE, read_labels, _words, _curriculum)
