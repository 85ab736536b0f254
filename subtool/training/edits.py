"""Labelled edits, and made-up mistakes in them, as examples for the judge and the proofreader."""

import csv
import random
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import torch

from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.spoken import Stretch, compare
from subtool.core.text.words import join_words, split_words
from subtool.engine.judge.network import ChangeNetwork
from subtool.engine.judge.passages import Passage, distance, passages
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.files import read_text
from subtool.rules.languages import load_language
from subtool.training.corruptions import Corrupter, wrong_span
from subtool.training.marks import Mark, label_files, marked_rows, parse_marks

_MOST_DELETIONS = 4  # in one example
_MOST_WORDS = 40
_SPOILT_SHARE = 0.35
_DETAIL_AS_FAULT = 0.1  # so that a lost detail ranks just below an edit that loses nothing
_SHOWN = re.compile(r"(?: → ([^{}]*))?\}")
_FAULTS = {"meaning": "sense", "grammar": "grammar"}
# Which of (sense, grammar) a label says is broken. "0" was refused with no reason given.
_BROKEN = {"sense": (1.0, 0.0), "grammar": (0.0, 1.0), "0": (1.0, 1.0)}


class Example(NamedTuple):
    """A passage, and its faults: the changes of which one at least is wrong, and how."""

    passage: Passage
    faults: tuple[tuple[list[int], str], ...]


class Rewording(NamedTuple):
    said: list[Word]
    shown: list[Word]
    language: Language
    label: str  # "ok", or a key of _BROKEN


class Sentence(NamedTuple):
    said: list[Word]
    marks: list[Mark]
    language: Language
    is_exhaustive: bool  # all that may go is marked, and nothing else


class Proposed(NamedTuple):
    """A sentence, and the edits that were proposed for it, each with its label."""

    said: list[Word]
    edits: list[tuple[Shortening, str]]
    language: Language


Labelled = Sentence | Rewording | Proposed
Made = TypeVar("Made")


def is_held_out(said: str) -> bool:
    """Whether a sentence's rewordings are among the fifth that is kept for measuring."""
    return zlib.crc32(said.encode()) % 5 == 0


def rewording_rows(path: Path) -> Iterator[tuple[str, str, str]]:
    """Read what was said, what is shown and its label, from columns `said`, `shown` and perhaps `fault`."""
    for row in csv.DictReader(read_text(path).splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        if row["said"] and row["shown"]:
            yield row["said"], row["shown"], _FAULTS.get(row.get("fault", ""), "ok")


def language_of(path: Path) -> Language:
    """Find the language of a file of labels, which ends its name."""
    language = load_language(Path(path.stem).suffix.lstrip("."))
    if not language.may_be_cut:
        raise SubtoolError(f"The name of {path} must end in a language that is cut, as in “mine.en.tsv”.")
    return language


def proposals(path: Path) -> Iterator[Proposed]:
    """Read sentences whose edits are marked as in "We {ok|made the decision → decided} to {sense|not} go"."""
    language = language_of(path)
    for _, marked in marked_rows(path):
        texts, marks = parse_marks(_SHOWN.sub("}", marked))
        edits = [
            (Shortening(span.start, span.stop, text=shown, reworded=True), label)
            for (span, label), shown in zip(marks, _SHOWN.findall(marked), strict=True)
        ]
        yield Proposed([Word(text) for text in texts], edits, language)


def _read_file(path: Path) -> Sequence[Labelled]:
    if path.name.startswith("proposals."):
        return list(proposals(path))
    language = language_of(path)
    if {"said", "shown"} <= set(read_text(path).partition("\n")[0].split()):
        return [
            Rewording(split_words(said, dialogue=False), split_words(shown, dialogue=False), language, label)
            for said, shown, label in rewording_rows(path)
            if not is_held_out(said)
        ]
    rows = [parse_marks(text) for _, text in marked_rows(path)]
    is_exhaustive = all(mark.label in ("1", "2", "3") for _, marks in rows for mark in marks)
    return [
        Sentence([Word(text) for text in texts], marks, language, is_exhaustive)
        for texts, marks in rows
        if marks
    ]


def read_labels(source: Path) -> list[Labelled]:
    """Read marked sentences or rewordings, from files whose names end in their language: "mine.fr.tsv"."""
    found = [one for path in label_files(source) for one in _read_file(path) if len(one.said) <= _MOST_WORDS]
    if not found:
        raise SubtoolError(f"{source} holds no marked sentences and no rewordings.")
    return found


def labelled(said: Sequence[Word], shown: Sequence[Word], marks: Sequence[Mark]) -> Iterator[Example]:
    """Give each wrong mark to the changes that are nearest to it."""
    for passage in passages(said, shown):
        faults = []
        for span, label in marks:
            near = [number for number, place in enumerate(passage.places()) if distance(place, span) <= 0]
            if label in _BROKEN and near:
                faults.append((near, label))
        yield Example(passage, tuple(faults))


def settled(label: str, rng: random.Random) -> str:
    """Turn the label of a lost detail into that of a sound edit or, now and then, of a fault."""
    if label in ("detail", "3"):
        return "sense" if rng.random() < _DETAIL_AS_FAULT else "ok"
    return label


def _proposed(one: Proposed, rng: random.Random) -> Iterator[Example]:
    """Make all of a sentence's edits."""
    if kept := apply_edits(one.said, range(len(one.said)), [edit for edit, _ in one.edits], one.language):
        marks = [Mark(range(edit.start, edit.stop), settled(label, rng)) for edit, label in one.edits]
        shown = split_words(join_words(list(kept.values())), dialogue=False)
        yield from labelled(one.said, shown, marks)


def _with_stray_comma(kept: dict[int, Word], span: range) -> dict[int, Word] | None:
    left = kept.get(span.start - 1)
    if not left or not left.text.isalpha() or span.stop not in kept:
        return None
    return {**kept, span.start - 1: Word(left.text + ",")}


def _chosen(sentence: Sentence, rng: random.Random) -> list[Mark]:
    """Choose some marks, the wrong ones first, and so that none touches a wrong one."""
    marks = rng.sample(sentence.marks, len(sentence.marks))
    if sentence.is_exhaustive and (span := wrong_span(sentence.said, marks, sentence.language, rng)):
        marks.append(Mark(span, "0"))
    chosen: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: mark.label not in _BROKEN):
        if all(distance(mark.span, span) >= int(label in _BROKEN) for span, label in chosen):
            chosen.append(mark)
    return sorted(chosen[: rng.randint(2, _MOST_DELETIONS)], key=lambda mark: mark.span.start)


def deletions(sentence: Sentence, rng: random.Random) -> Iterator[Example]:
    """Make some of a sentence's deletions, as the search might."""
    words, marks = sentence.said, _chosen(sentence, rng)
    shortenings = [Shortening(span.start, span.stop) for span, _ in marks]
    kept = apply_edits(words, range(len(words)), shortenings, sentence.language)
    if not kept:
        return
    span = rng.choice(marks).span
    is_tight = span.start > 0 and words[span.start - 1].text.isalpha() and words[span[-1]].text.isalpha()
    if is_tight and rng.random() < 0.15 and (spoilt := _with_stray_comma(kept, span)):
        kept, marks = spoilt, [*marks, Mark(span, "grammar")]
    yield from labelled(words, list(kept.values()), marks)


def _spoilt(rewording: Rewording, corrupter: Corrupter, rng: random.Random) -> Rewording | None:
    """Make a mistake in or beside a change."""
    said, shown = rewording.said, rewording.shown
    changes = [stretch.shown for stretch in compare(said, shown) if not stretch.same]
    places = [at for span in changes for at in range(max(span.start - 1, 0), min(span.stop + 1, len(shown)))]
    spoil, label = (corrupter.ungrammatical, "0") if rng.random() < 0.7 else (corrupter.false, "sense")
    for at in rng.sample(places, len(places)):
        if texts := spoil([word.text for word in shown], at):
            return Rewording(said, [Word(text) for text in texts], rewording.language, label)
    return None


def reworded(rewording: Rewording, sound: Sequence[Word] = ()) -> Iterator[Example]:
    """Learn from a rewording. Changes that it shares with a `sound` one are not to blame for its fault."""
    said, shown, _, label = rewording
    known = (
        {_as_text(one, change) for one in passages(said, sound) for change in one.changes} if sound else ()
    )
    parts = list(passages(said, shown))
    for passage in parts if len(parts) == 1 or label == "ok" else ():
        suspects = [at for at, change in enumerate(passage.changes) if _as_text(passage, change) not in known]
        if label == "ok" or suspects:
            yield Example(passage, () if label == "ok" else ((suspects, label),))


def _as_text(passage: Passage, change: Stretch) -> tuple[tuple[str, ...], ...]:
    return passage.said[change.spoken.start : change.spoken.stop], passage.shown[
        change.shown.start : change.shown.stop
    ]


def _rewording_examples(rewordings: Sequence[Rewording], rng: random.Random) -> Iterator[Example]:
    """Yield each rewording as it is or, for some of the good ones, with a made-up mistake."""
    corrupter = Corrupter((one.shown for one in rewordings), rewordings[0].language, rng)
    for one in rewordings:
        if one.label == "ok" and rng.random() < _SPOILT_SHARE and (spoilt := _spoilt(one, corrupter, rng)):
            yield from reworded(spoilt, one.shown)
        else:
            yield from reworded(one)


def draw(
    source: Sequence[Labelled],
    most: int,
    from_sentence: Callable[[Sentence, random.Random], Iterator[Made]],
    rng: random.Random,
) -> Iterator[Example | Made]:
    """Draw one epoch's examples from a source: all the proposals, and a sample of any other."""
    drawn = rng.sample(source, min(len(source), most))
    if rewordings := [one for one in drawn if isinstance(one, Rewording)]:
        yield from _rewording_examples(rewordings, rng)
    for sentence in (one for one in drawn if isinstance(one, Sentence)):
        yield from from_sentence(sentence, rng)
    for edits in (one for one in source if isinstance(one, Proposed)):
        yield from _proposed(edits, rng)


def words_of(one: Labelled | Example) -> Sequence[str]:
    """List the words that a network reads of it."""
    if isinstance(one, Example):
        return one.passage.said + one.passage.shown
    return [word.text for word in one.said]


def change_loss(network: ChangeNetwork, batch: list[Example]) -> torch.Tensor:
    """Sum how unlikely the network finds the labels of these examples."""
    total = torch.zeros(())
    for example, all_chances in zip(batch, network([example.passage for example in batch]), strict=True):
        chances = all_chances[:, :2]
        sound = set(range(len(chances))).difference(*(changes for changes, _ in example.faults))
        total = total - chances[sorted(sound)].sum()
        for changes, label in example.faults:
            unbroken = (chances[changes] * torch.tensor(_BROKEN[label])).sum()
            total = total - torch.log(1e-6 - torch.expm1(unbroken))
    return total
