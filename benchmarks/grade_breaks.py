"""Teaches a break model how tight each gap is: python benchmarks/grade_breaks.py START OUT

One score answers four questions about a gap, of which each label answers some. Both kinds of break are held
to START's own scores, so that it forgets nothing of layouts.
"""

import random
import sys
from collections.abc import Iterator
from math import nan
from pathlib import Path
from typing import NamedTuple

import torch
from teach_breaks import (
    MIDDLE,
    OTHER_LANGUAGES,
    SPREAD,
    SUBTITLES,
    Text,
    layouts,
    read_signs,
    scheduled,
    scored,
)
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from subtool.core.progress import silent
from subtool.engine.breaks.network import KINDS, TIGHT, BreakNetwork
from subtool.training.break_corpus import as_recognised, read_examples
from subtool.training.loop import descend, shuffled_batches


class Grade(NamedTuple):
    """What a label says of a gap. NaN is where it says nothing."""

    tight: float = nan  # inside a tight phrase
    unfit: float = nan  # a subtitler would not choose it
    weak: float = nan  # at best passable
    inner: float = nan  # inside a clause


OFFSETS = torch.tensor(Grade(0.0, 1.5, 4.3, 6.3))  # added to the score, for the log odds of each answer
WEIGHTS = torch.tensor(Grade(1.5, 1.0, 0.6, 0.6))
# What each sign says, where every gap was graded and where only some were.
EVERY = {"": Grade(nan, 1, 1, 1), "/": Grade(0, 0, 1, 1), "|": Grade(0, 0, 0, 1), "‖": Grade(0, 0, 0, 0)}
SOME = {"": Grade(), "~": Grade(1), "≈": Grade(0.5), "|": Grade(0)}
RATE, RAW_SHARE, PEEK = 2e-4, 0.08, 3


class Lesson(NamedTuple):
    words: Text
    grades: list[Grade]


def lessons(meanings: dict[str, Grade], *names: str) -> list[Lesson]:
    return [
        Lesson(words, [*(meanings[signs.get(gap, "")] for gap in range(len(words) - 1)), EVERY["‖"]])
        for name in names
        for words, signs in read_signs(name).items()
    ]


def unlabelled() -> list[Lesson]:
    """Texts of the kinds that the labels lack: other languages, and several short sentences in a row."""
    others = [
        one for name in OTHER_LANGUAGES.split() for one in read_examples(SUBTITLES / f"{name}.jsonl.gz")
    ]
    return [Lesson(tuple(one.texts), [Grade()] * len(one.texts)) for one in others[::5] + layouts()[::12]]


def varied(plain: list[Lesson], rng: random.Random) -> Iterator[Lesson]:
    """The texts as the network will meet them: some with the next words in view, and some unpunctuated."""
    for (words, grades), following in zip(plain, plain[1:] + plain[:1], strict=True):
        if rng.random() < 0.5:
            words, grades = words + following.words[:PEEK], grades + [Grade()] * len(following.words[:PEEK])
        yield Lesson(tuple(map(as_recognised, words)) if rng.random() < RAW_SHARE else words, grades)


def loss(network: BreakNetwork, batch: list[Lesson], before: dict[Text, Tensor]) -> Tensor:
    rows = network([lesson.words for lesson in batch])
    scores = torch.cat([row[: len(lesson.words)] for row, lesson in zip(rows, batch, strict=True)])
    grades = torch.tensor([grade for lesson in batch for grade in lesson.grades])
    kept = (torch.cat([before[lesson.words] for lesson in batch]) - MIDDLE) / SPREAD
    drift = cross_entropy((scores - MIDDLE) / SPREAD, kept.sigmoid(), reduction="none")[:, KINDS]
    odds = scores[:, [TIGHT]] + OFFSETS
    misses = cross_entropy(odds, grades.nan_to_num(), WEIGHTS * ~grades.isnan(), reduction="none")
    return (drift.sum() + misses.sum()) / len(scores)


def main(start: Path, out: Path) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng, graded = random.Random(0), lessons(EVERY, "graded.en", "graded.fr")
    first = graded + lessons(SOME, "en", "fr", "doubts.en", "doubts.fr")
    epochs = [list(varied(one, rng)) for one in (first, graded + unlabelled())]
    texts = list({lesson.words: None for epoch in epochs for lesson in epoch})
    before = scored(BreakNetwork.load(start, None, silent).ready(torch.device("cpu")), texts)
    network = BreakNetwork.load(start, None, silent).train()
    weights = [weight for weight in network.trained_weights().values() if weight is not network.curves]
    steps = shuffled_batches(epochs, lambda one: network.encoder.size(one.words))
    for batch, optimiser in zip(steps, scheduled([{"params": weights, "lr": RATE}], len(steps)), strict=True):
        descend(loss(network, batch, before), optimiser)
    out.mkdir(exist_ok=True)
    network.save(out)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
