"""Makes the shipped break model from a smaller one: python benchmarks/grade_breaks.py START WORK

Six layers of XLM-R learn START's scores for both kinds of break, and learn from the labels how tight each gap
is. One score answers four questions about a gap, of which each label answers some. The last epoch also has
whole layouts. WORK keeps the model of each epoch, and a run that is stopped goes on from its last.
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
from subtool.engine.ml.network import Base
from subtool.engine.search.costs import PASSABLE
from subtool.training.break_corpus import BreakExample, as_recognised, read_examples
from subtool.training.loop import descend, shuffled_batches
from subtool.training.segmenter import layout_loss


class Grade(NamedTuple):
    """What a label says of a gap. NaN is where it says nothing."""

    tight: float = nan  # inside a tight phrase
    unfit: float = nan  # a subtitler would not choose it
    weak: float = nan  # at best passable
    inner: float = nan  # inside a clause


OFFSETS = torch.tensor(Grade(0.0, 1.5, -PASSABLE, 6.3))  # added to the score, for each answer's log odds
WEIGHTS = torch.tensor(Grade(1.5, 1.0, 0.6, 0.6))
# What each sign says, where every gap was graded and where only some were.
EVERY = {"": Grade(nan, 1, 1, 1), "/": Grade(0, 0, 1, 1), "|": Grade(0, 0, 0, 1), "‖": Grade(0, 0, 0, 0)}
SOME = {"": Grade(), "~": Grade(1), "≈": Grade(0.5), "|": Grade(0)}
BASE = Base("FacebookAI/xlm-roberta-base", layers=6, rank=32)
RATE, HABITS_RATE = 8e-4, 0.03
RAW_SHARE, PEEK = 0.08, 3


class Lesson(NamedTuple):
    words: Text
    grades: list[Grade]
    layout: BreakExample | None = None


def lessons(meanings: dict[str, Grade], *names: str) -> list[Lesson]:
    return [
        Lesson(words, [*(meanings[signs.get(gap, "")] for gap in range(len(words) - 1)), EVERY["‖"]])
        for name in names
        for words, signs in read_signs(name).items()
    ]


def other_languages() -> list[Lesson]:
    paths = (SUBTITLES / f"{name}.jsonl.gz" for name in OTHER_LANGUAGES.split())
    texts = [tuple(one.texts) for path in paths for one in read_examples(path)[::3]]
    return [Lesson(text, [Grade()] * len(text)) for text in texts]


def laid_out() -> list[Lesson]:
    """Whole layouts: all those in the style that is kept, and half of the others."""
    return [
        Lesson(tuple(one.texts), [Grade()] * len(one.texts), one)
        for number, one in enumerate(layouts())
        if number % 2 or not one.source
    ]


def varied(plain: list[Lesson], rng: random.Random) -> Iterator[Lesson]:
    """The texts as the network will meet them: some with the next words in view, and some unpunctuated."""
    for (words, grades, _), following in zip(plain, plain[1:] + plain[:1], strict=True):
        if rng.random() < 0.5:
            words, grades = words + following.words[:PEEK], grades + [Grade()] * len(following.words[:PEEK])
        yield Lesson(tuple(map(as_recognised, words)) if rng.random() < RAW_SHARE else words, grades)


def loss(network: BreakNetwork, batch: list[Lesson], before: dict[Text, Tensor], habits: Tensor) -> Tensor:
    rows = network([lesson.words for lesson in batch])
    scores = torch.cat([row[: len(lesson.words)] for row, lesson in zip(rows, batch, strict=True)])
    grades = torch.tensor([grade for lesson in batch for grade in lesson.grades])
    kept = (torch.cat([before[lesson.words] for lesson in batch]) - MIDDLE) / SPREAD
    drift = cross_entropy((scores - MIDDLE) / SPREAD, kept.sigmoid(), reduction="none")[:, KINDS]
    odds = scores[:, [TIGHT]] + OFFSETS
    total = drift.sum() + cross_entropy(odds, grades.nan_to_num(), WEIGHTS * ~grades.isnan(), reduction="sum")
    if whole := {at: lesson.layout for at, lesson in enumerate(batch) if lesson.layout}:
        lengths = [len(layout.words) for layout in whole.values()]
        own = rows[list(whole), : max(lengths), KINDS]
        total += sum(lengths) * layout_loss(own, network.curves.detach(), habits, list(whole.values()))
    return total / len(scores)


def teach(network: BreakNetwork, epoch: list[Lesson], start: BreakNetwork) -> None:
    before = scored(start, list({lesson.words: None for lesson in epoch}))
    sources = {lesson.layout.source for lesson in epoch if lesson.layout}
    habits = torch.zeros(len(sources), *network.curves.shape, requires_grad=True)
    weights = [weight for weight in network.trained_weights().values() if weight is not network.curves]
    groups = [{"params": weights, "lr": RATE}, {"params": [habits], "lr": HABITS_RATE}]
    steps = shuffled_batches([epoch], lambda one: network.encoder.size(one.words))
    for batch, optimiser in zip(steps, scheduled(groups, len(steps)), strict=True):
        descend(loss(network, batch, before, habits), optimiser)


def main(folder: Path, work: Path) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng, start = random.Random(0), BreakNetwork.load(folder, None, silent).ready(torch.device("cpu"))
    every = lessons(EVERY, "graded.en", "graded.fr")
    some = lessons(SOME, "en", "fr", "doubts.en", "doubts.fr")
    epochs = [
        list(varied(some, rng)),
        list(varied(every + some[::7], rng)),
        [*varied(every + some[3::7] + other_languages(), rng), *laid_out()],
    ]
    if done := len(list(work.glob("epoch*/model.safetensors"))):
        network = BreakNetwork.load(work / f"epoch{done}", None, silent)
    else:
        network = BreakNetwork(BASE, None, silent)
        network.tight.reset_parameters()
        network.curves.data = start.curves.clone()
    for number, epoch in enumerate(epochs[done:], done + 1):
        teach(network.train(), epoch, start)
        (work / f"epoch{number}").mkdir(parents=True, exist_ok=True)
        network.save(work / f"epoch{number}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
