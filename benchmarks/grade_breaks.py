"""Teaches a break model how tight each gap is: python benchmarks/grade_breaks.py START WORK

One score answers four questions about a gap, of which each label answers some. Six layers of XLM-R learn the
labels first, and answer for START wherever a label does not. Both kinds of break are held to START's own
scores, so that it forgets nothing of layouts. WORK keeps that teacher, and the model.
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
    held_out,
    layouts,
    read_signs,
    scheduled,
    scored,
    sentences,
)
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from subtool.core.progress import silent
from subtool.engine.breaks.network import KINDS, TIGHT, BreakNetwork
from subtool.engine.ml.network import Base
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
TEACHER = Base("FacebookAI/xlm-roberta-base", layers=6, rank=32)
RATE, TEACHERS_RATE = 2e-4, 8e-4
RAW_SHARE, PEEK, MORE_SPEECH = 0.08, 3, 2500


class Lesson(NamedTuple):
    words: Text
    grades: list[Grade]


def lessons(meanings: dict[str, Grade], *names: str) -> list[Lesson]:
    return [
        Lesson(words, [*(meanings[signs.get(gap, "")] for gap in range(len(words) - 1)), EVERY["‖"]])
        for name in names
        for words, signs in read_signs(name).items()
    ]


def unlabelled(labelled: list[Lesson], rng: random.Random) -> list[Lesson]:
    """More speech, and what the labels lack: other languages, and several short sentences in a row."""
    others = [
        one for name in OTHER_LANGUAGES.split() for one in read_examples(SUBTITLES / f"{name}.jsonl.gz")
    ]
    texts = [tuple(one.texts) for one in others[::4] + layouts()[::12]]
    known = {lesson.words for lesson in labelled}
    for language in ("en", "fr"):
        speech = [text for text in sentences(language) if not held_out(text) and text not in known]
        texts += rng.sample(speech, min(MORE_SPEECH, len(speech)))
    return [Lesson(text, [Grade()] * len(text)) for text in texts]


def completed(plain: list[Lesson], teacher: BreakNetwork) -> Iterator[Lesson]:
    """The lessons, with the teacher's answers where the labels have none."""
    scores = scored(teacher, [lesson.words for lesson in plain])
    for words, grades in plain:
        given, guessed = torch.tensor(grades), (scores[words][:, [TIGHT]] + OFFSETS).sigmoid()
        yield Lesson(words, [Grade(*row) for row in torch.where(given.isnan(), guessed, given).tolist()])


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


def teach(network: BreakNetwork, plain: list[list[Lesson]], rate: float, start: Path, out: Path) -> None:
    """Train a network on these epochs, and save it."""
    rng = random.Random(0)
    epochs = [list(varied(epoch, rng)) for epoch in plain]
    before = scored(ready(start), list({lesson.words: None for epoch in epochs for lesson in epoch}))
    weights = [weight for weight in network.trained_weights().values() if weight is not network.curves]
    steps = shuffled_batches(epochs, lambda one: network.encoder.size(one.words))
    network.train()
    for batch, optimiser in zip(steps, scheduled([{"params": weights, "lr": rate}], len(steps)), strict=True):
        descend(loss(network, batch, before), optimiser)
    out.mkdir(parents=True, exist_ok=True)
    network.save(out)


def ready(folder: Path) -> BreakNetwork:
    return BreakNetwork.load(folder, None, silent).ready(torch.device("cpu"))


def main(start: Path, work: Path) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    every, some = (
        lessons(EVERY, "graded.en", "graded.fr"),
        lessons(SOME, "en", "fr", "doubts.en", "doubts.fr"),
    )
    if not (work / "teacher").exists():
        teacher = BreakNetwork(TEACHER, None, silent)
        teacher.tight.reset_parameters()
        teach(teacher, [some, every], TEACHERS_RATE, start, work / "teacher")
    rest = list(completed(some + unlabelled(every + some, random.Random(0)), ready(work / "teacher")))
    epochs = [every + rest[::2], every + rest[1::2]]
    teach(BreakNetwork.load(start, None, silent), epochs, RATE, start, work / "model")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
