"""Teaching the proofreader from the engine's own edits, right and wrong, and the judge's labels."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.words import join_words, split_words
from subtool.engine.judge.proofreader import Proofreader
from subtool.engine.ml.network import Base
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.training import judge
from subtool.training.judge import Example, Rewording, Sentence
from subtool.training.loop import Curriculum, Recipe
from subtool.training.marks import Mark, label_files, marked_rows, parse_marks

_BASE = Base("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", layers=12, rank=16)
_RATE = 5e-4
_MOST_A_SOURCE = 80  # of the judge's labels, in an epoch
_DETAIL_AS_FAULT = 0.1  # so that a lost detail ranks just below an edit that loses nothing
_SHOWN = re.compile(r"(?: → ([^{}]*))?\}")


class Proposed(NamedTuple):
    """A sentence, and the edits that were proposed for it, each with its label."""

    said: list[Word]
    edits: list[tuple[Shortening, str]]
    language: Language


def proposals(path: Path) -> Iterator[Proposed]:
    """Read sentences whose edits are marked as in "We {ok|made the decision → decided} to {sense|not} go"."""
    language = judge.language_of(path)
    for _, marked in marked_rows(path):
        texts, marks = parse_marks(_SHOWN.sub("}", marked))
        edits = [
            (Shortening(span.start, span.stop, text=shown, reworded=True), label)
            for (span, label), shown in zip(marks, _SHOWN.findall(marked), strict=True)
        ]
        yield Proposed([Word(text) for text in texts], edits, language)


def _read(source: Path) -> list[Any]:
    files = label_files(source)
    if files and all(path.name.startswith("proposals.") for path in files):
        return [one for path in files for one in proposals(path)]
    return judge.read_labels(source)


def _settled(label: str, rng: random.Random) -> str:
    if label in ("detail", "3"):
        return "sense" if rng.random() < _DETAIL_AS_FAULT else "ok"
    return label


def _edited(one: Proposed, rng: random.Random) -> Iterator[Example]:
    """Make all of a sentence's edits."""
    if kept := apply_edits(one.said, range(len(one.said)), [edit for edit, _ in one.edits], one.language):
        marks = [Mark(range(edit.start, edit.stop), _settled(label, rng)) for edit, label in one.edits]
        shown = split_words(join_words(list(kept.values())), dialogue=False)
        yield from judge.labelled(one.said, shown, marks)


def _draw(source: Sequence[Proposed | Sentence | Rewording], rng: random.Random) -> Iterator[Example]:
    """Draw one epoch's examples from a source: all the proposals, and a sample of any other."""
    drawn = rng.sample(source, min(len(source), _MOST_A_SOURCE))
    if rewordings := [one for one in drawn if isinstance(one, Rewording)]:
        yield from judge.rewording_examples(rewordings, rng)
    for sentence in (one for one in drawn if isinstance(one, Sentence)):
        marks = [Mark(span, _settled(label, rng)) for span, label in sentence.marks]
        yield from judge.deletions(sentence._replace(marks=marks, is_exhaustive=False), rng)
    for proposed in (one for one in source if isinstance(one, Proposed)):
        yield from _edited(proposed, rng)


def _curriculum(network: Proofreader, corpus: list[list[Any]], epochs: int) -> Curriculum[Example]:
    rng = random.Random(0)
    network.encoder.halve(network.encoder.roles.device)
    examples = [[example for source in corpus for example in _draw(source, rng)] for _ in range(epochs)]
    groups = [{"params": list(network.trained_weights().values()), "lr": _RATE}]
    return Curriculum(examples, lambda batch: judge.change_loss(network, batch) / len(batch), groups)


def _words(one: Proposed | Sentence | Rewording | Example) -> Sequence[str]:
    if isinstance(one, Example):
        return one.passage.said + one.passage.shown
    return [word.text for word in one.said]


RECIPE: Recipe[Any, Any] = Recipe(Proofreader, _BASE, _read, _words, _curriculum)
