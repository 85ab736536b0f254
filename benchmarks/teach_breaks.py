"""Makes the shipped break model from a plainly trained one: python benchmarks/teach_breaks.py START WORK

A teacher too slow to ship learns from the labels: eight frozen layers of XLM-R, under one small network for
layouts and another for tight phrases. It then scores every gap of much more text, and START learns those
scores. WORK keeps what each stage made, and the model. A run that is stopped goes on from its last epoch.
"""

import gzip
import json
import random
import sys
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import regex
import torch
from common import DATA
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.utils.rnn import pad_sequence

from subtool.core.progress import silent
from subtool.core.text.words import split_words
from subtool.engine.breaks.network import KINDS, TIGHT, BreakNetwork
from subtool.engine.ml.encoder import WordEncoder
from subtool.engine.ml.hub import fetch
from subtool.engine.ml.runtime import batches
from subtool.training.break_corpus import BreakExample, as_recognised, read_examples
from subtool.training.loop import descend, ramp, shuffled_batches
from subtool.training.segmenter import layout_loss

Text = tuple[str, ...]
Marks = dict[Text, dict[int, bool]]  # for some gaps of each text, whether they are tight

LABELS = Path(__file__).resolve().parents[1] / "resources" / "labels"
SUBTITLES, SPEECH = DATA / "breaks" / "train", DATA / "condense" / "train"
OTHER_LANGUAGES = "morevna-cues.de morevna-cues.es morevna-cues.it morevna-cues.pt internets-own-boy-cues.nl"
WIDTH = 2 * 768
TEACHERS_SHARE = 0.6  # of a break's score; START's own has the rest
RATES = (1, 2 / 3, 0)  # shares of the peak learning rate, at the edges of the epochs
EPOCHS = len(RATES) - 1
# A break's score is learnt as the log odds (score - middle) / spread, so most closely where it decides.
MIDDLE, SPREAD = torch.tensor([-3.0, -5.0, 0.0]), torch.tensor([2.0, 2.5, 1.0])


def held_out(text: Text) -> bool:
    """Whether a sentence is kept from all training, to measure on."""
    return zlib.crc32(" ".join(text).encode()) % 12 == 0


def sentences(language: str) -> list[Text]:
    """Real and invented speech that nobody broke."""
    found = []
    for name in ("rev16", "earnings22", "parisstories", "rhapsodie"):
        for path in sorted(SPEECH.glob(f"{name}*.{language}.jsonl.gz")):
            with gzip.open(path, "rt", encoding="utf-8") as lines:
                found += [json.loads(line)["targets"][0] for line in lines]
    for path in [*sorted(LABELS.glob(f"cuts/*.{language}.tsv")), SPEECH / f"tiers.{language}.tsv"]:
        rows = (line.split("\t") for line in path.read_text("utf-8").splitlines()[1:])
        for source, genre, text in rows:
            # English has real speech enough, save for politics.
            if source in ("model-written", "morevna") and (language == "fr" or genre == "politics"):
                found.append(regex.sub(r"\{\d\||\}", "", text))
    texts = (tuple(word.text for word in split_words(text, dialogue=False)) for text in found)
    return [text for text in dict.fromkeys(texts) if 8 <= len(text) <= 70]


def read_signs(name: str) -> dict[Text, dict[int, str]]:
    """Read a file of labelled gaps: each text, and the sign at each gap that has one."""
    found = {}
    for line in (LABELS / "tight" / f"{name}.tsv").read_text("utf-8").splitlines()[1:]:
        parts = regex.split(r" ([‖|/≈~]) ", line.split("\t")[1])
        words: list[str] = []
        gaps = {}
        for part, sign in zip(parts[::2], [*parts[1::2], ""], strict=True):
            words += [word.text for word in split_words(part, dialogue=False)]
            if sign:
                gaps[len(words) - 1] = sign
        found[tuple(words)] = gaps
    return found


def layouts() -> list[BreakExample]:
    """Whole layouts, each source with habits of its own. The first is the one whose style is kept."""
    talks = read_examples(SUBTITLES / "google-video-captions.en.jsonl.gz")
    sources = [
        [one for path in sorted(LABELS.glob("breaks/*")) for one in read_examples(path)],
        random.Random(0).sample(talks, len(talks) * 2 // 5),
        [
            one
            for name in ("ableplayer", "cs-field-guide")
            for one in read_examples(SUBTITLES / f"{name}.en.jsonl.gz")
        ],
        read_examples(SUBTITLES / "internets-own-boy.fr.jsonl.gz"),
    ]
    return [replace(one, source=number) for number, source in enumerate(sources) for one in source]


def encoded(texts: Sequence[Text], cache: Path) -> dict[Text, Tensor]:
    """XLM-R's states on both sides of each gap."""
    states = torch.load(cache, mmap=True) if cache.exists() else {}
    if missing := [text for text in texts if text not in states]:
        encoder = WordEncoder(fetch("FacebookAI/xlm-roberta-base", None, silent), layers=8, rank=0)
        encoder.requires_grad_(False).eval().speed_up(torch.device("cpu"))
        for group in batches([encoder.size(text) for text in missing], 1024):
            chosen = [missing[at] for at in group]
            rows = torch.cat(encoder(chosen), 2)[:, 1:]
            states |= {text: row[: len(text)].half() for text, row in zip(chosen, rows, strict=True)}
        torch.save(states, cache.with_suffix(".new"))
        cache.with_suffix(".new").replace(cache)
    return states


class Teacher(nn.Module):
    """Gives the same three scores as the break network, from XLM-R's states."""

    def __init__(self, states: dict[Text, Tensor], curves: Tensor) -> None:
        super().__init__()
        self.states, self.curves = states, nn.Parameter(curves.detach().clone())
        self.spread, self.mean = torch.std_mean(torch.cat(list(states.values())[::50]).float(), 0)
        self.narrow = nn.Sequential(nn.Linear(WIDTH, 256), nn.GELU(), nn.Dropout(0.3))
        self.context = nn.LSTM(256, 64, batch_first=True, bidirectional=True)
        self.kinds = nn.Linear(256 + 2 * 64, 2)
        self.tight = nn.Sequential(
            nn.Dropout(0.3), nn.Linear(WIDTH, 256), nn.GELU(), nn.Dropout(0.2), nn.Linear(256, 1)
        )

    def scaled(self, states: Tensor) -> Tensor:
        return (states.float() - self.mean) / self.spread

    def forward(self, texts: Sequence[Text], with_tight: bool = True) -> Tensor:
        states = self.scaled(pad_sequence([self.states[text] for text in texts], batch_first=True))
        narrow = self.narrow(states)
        kinds = 2 * self.kinds(torch.cat([narrow, self.context(narrow)[0]], 2)) - torch.tensor([4.0, 8.0])
        return torch.cat([kinds, self.tight(states)], 2) if with_tight else kinds


def scheduled(groups: list[dict], steps: int) -> Iterator[torch.optim.Optimizer]:
    """The optimiser, with its rates set for each step."""
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: ramp(step, steps))
    for _ in range(steps):
        yield optimiser
        schedule.step()


def learn_layouts(teacher: Teacher, examples: list[BreakExample]) -> None:
    habits = torch.zeros(examples[-1].source + 1, *teacher.curves.shape, requires_grad=True)
    weights = [
        weight for part in (teacher.narrow, teacher.context, teacher.kinds) for weight in part.parameters()
    ]
    groups = [
        {"params": weights, "lr": 1.5e-3, "weight_decay": 0.1},
        {"params": [teacher.curves, habits], "lr": 0.03},
    ]
    first = [example for example in examples if not example.source]
    steps = shuffled_batches([examples, examples + first], lambda example: len(example.words), budget=700)
    for batch, optimiser in zip(steps, scheduled(groups, len(steps)), strict=True):
        scores = teacher([tuple(example.texts) for example in batch], with_tight=False)
        descend(layout_loss(scores, teacher.curves, habits, batch), optimiser)


def plain_cases(examples: list[BreakExample], scores: dict[Text, Tensor]) -> Iterator[tuple[Text, int, bool]]:
    """Gaps that need no label: those where a layout breaks or a mark stands, and those that START abhors."""
    rng = random.Random(0)
    for example in examples:
        if not example.source:
            yield from (
                (tuple(example.texts), gap, False)
                for gap in example.caption_gaps | (example.line_gaps or set())
            )
    for text, row in scores.items():
        for gap, line in enumerate(row[:, 0].tolist()):
            marked = not text[gap][-1].isalnum()
            if (marked or line < -9) and rng.random() < 0.04:
                yield text, gap, not marked


def learn_tightness(teacher: Teacher, marks: Marks, plain: list[tuple[Text, int, bool]]) -> None:
    labelled = [(text, gap, tight) for text, gaps in marks.items() for gap, tight in gaps.items()]
    states = teacher.scaled(torch.stack([teacher.states[text][gap] for text, gap, _ in labelled + plain]))
    wanted = torch.tensor([float(tight) for *_, tight in labelled + plain])
    weights = torch.tensor([1.0] * len(labelled) + [0.3] * len(plain))
    steps = [batch for _ in range(8) for batch in torch.randperm(len(states)).split(128)]
    groups = [{"params": list(teacher.tight.parameters()), "lr": 8e-4, "weight_decay": 0.3}]
    for batch, optimiser in zip(steps, scheduled(groups, len(steps)), strict=True):
        descend(cross_entropy(teacher.tight(states[batch])[:, 0], wanted[batch], weights[batch]), optimiser)


@torch.no_grad()
def scored(network: nn.Module, texts: Sequence[Text]) -> dict[Text, Tensor]:
    found = {}
    for group in batches([len(text) for text in texts], 600):
        chosen = [texts[at] for at in group]
        found |= {text: row[: len(text)].clone() for text, row in zip(chosen, network(chosen), strict=True)}
    return found


def teach(start: Path, work: Path) -> tuple[dict[Text, Tensor], Tensor]:
    """The scores to be learnt for each text, and the curves that go with them."""
    examples = layouts()
    signs = read_signs("en") | read_signs("fr")
    marks = {text: {gap: sign == "~" for gap, sign in gaps.items()} for text, gaps in signs.items()}
    speech = [text for language in ("en", "fr") for text in sentences(language) if not held_out(text)]
    others = [
        one for name in OTHER_LANGUAGES.split() for one in read_examples(SUBTITLES / f"{name}.jsonl.gz")
    ]
    texts = list(dict.fromkeys([*speech, *marks, *(tuple(one.texts) for one in examples + others)]))
    network = BreakNetwork.load(start, None, silent).ready(torch.device("cpu"))
    if not (work / "start.pt").exists():
        torch.save(scored(network, texts), work / "start.pt")
    before = torch.load(work / "start.pt")
    before |= scored(network, [text for text in texts if text not in before])
    teacher = Teacher(encoded(texts, work / "states.pt"), network.curves)
    learn_layouts(teacher, examples)
    learn_tightness(teacher, marks, list(plain_cases(examples, {text: before[text] for text in speech})))
    lessons = scored(teacher.eval(), texts)
    for text, scores in lessons.items():
        scores[:, KINDS] = torch.lerp(before[text][:, KINDS], scores[:, KINDS], TEACHERS_SHARE)
        for gap, tight in marks.get(text, {}).items():
            scores[gap, TIGHT] += 1.5 if tight else -1.5
    return lessons, torch.lerp(network.curves, teacher.curves.detach(), TEACHERS_SHARE)


class Lesson(NamedTuple):
    words: Text
    scores: Tensor  # NaN where there is nothing to learn


def varied(lessons: dict[Text, Tensor], seed: int) -> Iterator[Lesson]:
    """The texts as the network will meet them: some with the next words in view, and some unpunctuated."""
    rng = random.Random(seed)
    plain = [Lesson(text, scores.clone()) for text, scores in lessons.items()]
    for lesson in plain:
        lesson.scores[-1, KINDS] = torch.nan  # a text's end is no choice, so the teacher learnt nothing of it
    for (words, scores), following in zip(plain, plain[1:] + plain[:1], strict=True):
        if rng.random() < 0.5:
            words += following.words[:3]
            scores = torch.cat([scores, torch.full((len(words) - len(scores), 3), torch.nan)])
        yield Lesson(tuple(map(as_recognised, words)) if rng.random() < 0.08 else words, scores)


def lesson_loss(network: BreakNetwork, batch: list[Lesson]) -> Tensor:
    wanted = pad_sequence([lesson.scores for lesson in batch], batch_first=True, padding_value=torch.nan)
    odds, known = (network([lesson.words for lesson in batch]) - MIDDLE) / SPREAD, ~wanted.isnan()
    return cross_entropy(odds[known], ((wanted - MIDDLE) / SPREAD)[known].sigmoid())


def main(start: Path, work: Path, stop_after: int = EPOCHS) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    work.mkdir(exist_ok=True)
    if not (work / "lessons.pt").exists():
        torch.save(teach(start, work), work / "lessons.pt")
    lessons, curves = torch.load(work / "lessons.pt")
    done = len(list(work.glob("epoch*/model.safetensors")))
    network = BreakNetwork.load(work / f"epoch{done}" if done else start, None, silent).train()
    network.curves.data = curves
    if not done:
        network.tight.reset_parameters()
    encoder = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    groups = [
        {"params": encoder, "lr": 3e-4},
        {"params": [*network.head.parameters(), *network.tight.parameters()], "lr": 8e-4},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    peaks = [group["lr"] for group in optimiser.param_groups]
    for epoch in range(done, stop_after):
        steps = shuffled_batches(
            [list(varied(lessons, epoch))], lambda one: network.encoder.size(one.words), epoch
        )
        for number, batch in enumerate(steps):
            warm = min((number + 1) / 60, 1) if epoch == done else 1
            for group, peak in zip(optimiser.param_groups, peaks, strict=True):
                group["lr"] = (
                    peak * warm * (RATES[epoch] + (RATES[epoch + 1] - RATES[epoch]) * number / len(steps))
                )
            descend(lesson_loss(network, batch), optimiser)
        (work / f"epoch{epoch + 1}").mkdir(exist_ok=True)
        network.save(work / f"epoch{epoch + 1}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *map(int, sys.argv[3:]))
