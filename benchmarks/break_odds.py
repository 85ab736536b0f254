"""Fits what each sign of a bad break counts for, for search/costs.py: python benchmarks/break_odds.py

The marks are a language model's, on captions that a search with noisy scores made of unseen sentences.
A caption's faults add up, as in the search, and the chance that it is marked is 1 - exp(-faults).
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import NamedTuple
from unittest.mock import patch

import regex
import torch
from common import header, row
from teach_breaks import LABELS

from subtool.core.model.cue import Word
from subtool.core.model.guide import Guide
from subtool.core.model.language import Language
from subtool.core.progress import silent
from subtool.core.text.words import split_words
from subtool.engine.breaks.gaps import Gaps
from subtool.engine.ml.store import ModelStore
from subtool.engine.search import costs
from subtool.engine.search.layout import Layout
from subtool.engine.search.roles import roles
from subtool.metrics.tagged import EOB, EOL
from subtool.rules.languages import load_language

Lines = list[list[Word]]
# The costs that a layout adds up. Each is counted by setting it to 1 and the others to 0.
SIGNS = """ORPHAN BEGUN_LINE BEGUN_CAPTION LEFT_LINE LEFT_CAPTION SHORT_LINE SHORT_CAPTION SCRAP RUN_ON_LINE
RUN_ON_CAPTION HANGING BARELY_BEGUN HANGING_AT_COMMA""".split()  # noqa: SIM905
NO_BREAK = [0.0, 0.0]


class Marked(NamedTuple):
    """A caption. Each of its breaks has 1 and its gap's tightness, in the order of `costs.Odds`."""

    line: list[float]
    caption: list[float]
    signs: list[float]
    mark: float  # 1 for a fault, and a half for a borderline one


def worth(marks: str) -> float:
    return max((1.0 if mark.isupper() else 0.5 for mark in marks), default=0.0)


def marked(
    captions: Sequence[tuple[Lines, str]], gaps: Gaps, cpl: int, language: Language
) -> Iterator[Marked]:
    words = [word for lines, _ in captions for word in chain(*lines)]
    stops = list(accumulate(sum(map(len, lines)) for lines, _ in captions))
    spans = [
        (start, start + len(lines[0]), stop)
        for start, stop, (lines, _) in zip([0, *stops], stops, captions, strict=False)
    ]
    signs = []
    for sign in SIGNS:
        with patch.multiple(costs, **{name: float(name == sign) for name in SIGNS}):
            own = roles(words, gaps, language, cpl)
            layout = Layout(words, gaps, own, [], replace(Guide(""), max_cpl=cpl))
            signs.append([layout.faults(*span) for span in spans])
    for (_, split, stop), (_, marks), *found in zip(spans, captions, *signs, strict=True):
        inside = [gap if own[gap].goes_on else 0 for gap in (split if split < stop else 0, stop)]
        line, caption = ([1.0, gaps.tight[gap - 1]] if gap else NO_BREAK for gap in inside)
        yield Marked(line, caption, found, worth(marks))


def read_marked() -> Iterator[Marked]:
    segmenter = ModelStore().segmenter("auto", silent)
    rows = [line.split("\t") for line in (LABELS / "tight" / "captions.tsv").read_text("utf-8").splitlines()]
    for code, width in sorted({(code, width) for code, width, _ in rows[1:]}):
        passages = [
            [
                ([split_words(line, dialogue=False) for line in one.split(EOL)], marks)
                for one, marks in regex.findall(rf"(.+?) {EOB}(\w*) ?", text)
            ]
            for *kind, text in rows
            if kind == [code, width]
        ]
        texts = [[word for lines, _ in captions for word in chain(*lines)] for captions in passages]
        language, cpl = load_language(code), int(width)
        for captions, gaps in zip(passages, segmenter.score(texts, cpl, language, silent), strict=True):
            yield from marked(captions, gaps, cpl, language)


def faults(captions: Sequence[torch.Tensor], odds: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    line, caption, signs = captions[:3]
    return (
        line[:, 0] * (line @ odds[0]).sigmoid()
        + caption[:, 0] * (caption @ odds[1]).sigmoid()
        + signs @ weights
    )


def fitted(captions: Sequence[torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
    """Find the likeliest odds for the two kinds of break, and the likeliest weight for each sign."""
    odds = torch.tensor([costs.LINE_ODDS, costs.CAPTION_ODDS], requires_grad=True)
    weights = torch.full((len(SIGNS),), -2.0, requires_grad=True)
    optimiser = torch.optim.Adam([odds, weights], 0.05)
    for _ in range(600):
        optimiser.zero_grad()
        chances = 1 - torch.exp(-0.001 - faults(captions, odds, weights.exp()))
        torch.nn.functional.binary_cross_entropy(chances, captions[-1]).backward()
        optimiser.step()
    return odds.detach(), weights.detach().exp()


def main() -> None:
    captions = [torch.tensor(column) for column in zip(*read_marked(), strict=True)]
    odds, weights = fitted(captions)
    header(["Sign", "Captions with it", "Fitted"])
    for kind, name in enumerate(("LINE_ODDS", "CAPTION_ODDS")):
        row(name, int(captions[kind][:, 0].sum()), ", ".join(f"{weight:.2f}" for weight in odds[kind]))
    for name, count, weight in zip(SIGNS, (captions[2] > 0).sum(0).tolist(), weights, strict=True):
        row(name, count, f"{weight:.2f}")
    half = torch.arange(len(captions[0])) // 50 % 2 == 0
    found = faults([column[~half] for column in captions], *fitted([column[half] for column in captions]))
    marks = captions[-1][~half]
    ranked = (found[marks == 1, None] > found[marks == 0]).float().mean()
    row("AUC of half the captions, fitted to the others", len(marks), f"{ranked:.2f}")


if __name__ == "__main__":
    main()
