"""The judge: a network for deletions, and the proofreader for rewordings. Importing this loads no torch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.engine.judge.passages import Passage, passages
from subtool.engine.judge.rules import clashes
from subtool.engine.ml.store import ModelStore
from subtool.engine.wording.sentence import Sentence

STRAY_COMMA, MISSING_COMMA = "stray comma", "missing comma"
LEAST_CHANCE = 0.5  # that the network must give any change
_STAGE = "Checking the wording"
_SURE_OF_A_COMMA = 0.25  # the chance below which a comma is corrected


class Shortened(NamedTuple):
    """A sentence as it was said and as it would be shown."""

    said: Sequence[Word]
    shown: Sequence[Word]
    reworded: bool  # and so for the proofreader
    needs: Sequence[float] = ()  # for each said word, a higher chance that a change to it must have


class Doubt(NamedTuple):
    """One thing that may be wrong with a sentence, and the chance that it is not."""

    reason: str
    chance: float
    place: range  # the said words whose change is to blame


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the judge makes of a sentence."""

    chance: float = 1.0  # that it is sound: the lowest that any reading gave it
    doubts: tuple[Doubt, ...] = ()  # the gravest first

    @property
    def passes(self) -> bool:
        """Whether it may be shown with nobody looking."""
        return not self.doubts

    def after(self, finding: Doubt, needed: float) -> "Verdict":
        """Add a reading, which is a doubt if its chance is below what is needed."""
        doubts = (*self.doubts, finding) if finding.chance < needed else self.doubts
        return Verdict(
            min(self.chance, finding.chance), tuple(sorted(doubts, key=lambda doubt: doubt.chance))
        )


class Reading(NamedTuple):
    """What a network makes of one change: the chances that it keeps the sense, the grammar and its comma."""

    place: range  # the said words
    left: str  # the word before a deletion that has words on both sides, as it is shown
    sense: float
    grammar: float
    comma: float = 1.0

    @property
    def chance(self) -> float:
        """That it is sound."""
        return self.sense * self.grammar


# What the judge's network, or else the proofreader, has made of each passage's changes.
Known = dict[tuple[bool, Passage], list[list[float]]]


def read_changes(
    sentences: Sequence[Shortened], models: ModelStore, progress: Progress, known: Known | None = None
) -> Iterator[tuple[int, Reading]]:
    """Yield a reading of each change, with the index of its sentence. `known` spares reading one twice."""
    known = {} if known is None else known
    for reworded in (False, True):
        own = ((index, one) for index, one in enumerate(sentences) if one.reworded == reworded)
        parts = [(index, part) for index, one in own for part in passages(one.said, one.shown)]
        if new := [part for _, part in parts if (reworded, part) not in known]:
            network = models.proofreader(progress) if reworded else models.judge(progress)
            for at, chances in network.chances(new, partial(progress, _STAGE)):
                known[reworded, new[at]] = chances
        for index, passage in parts:
            chances = known[reworded, passage]
            for change, place, own_chances in zip(passage.changes, passage.places(), chances, strict=True):
                is_join = not change.shown and 0 < change.shown.start < len(passage.shown)
                left = passage.shown[change.shown.start - 1] if is_join else ""
                yield index, Reading(place, left, *own_chances)


def _findings(one: Shortened, reading: Reading) -> Iterator[tuple[Doubt, float]]:
    """Turn the reading of a change into findings, each with the chance that it needs."""
    place, left = reading.place, reading.left
    yield Doubt("network", reading.chance, place), max([LEAST_CHANCE, *one.needs[place.start : place.stop]])
    had_comma = bool(left) and any(one.said[at].text.endswith(",") for at in (place.start - 1, place[-1]))
    if had_comma and reading.comma < _SURE_OF_A_COMMA and (left.endswith(",") or left[-1].isalnum()):
        yield Doubt(STRAY_COMMA if left.endswith(",") else MISSING_COMMA, reading.comma, place), 1.0


def _by_rule(one: Shortened, language: Language) -> Verdict:
    places = clashes(Sentence(one.said, language), Sentence(one.shown, language))
    doubts = tuple(Doubt("clashing words", 0.0, place) for place in places)
    return Verdict(0.0, doubts) if doubts else Verdict()


def judge_sentences(
    sentences: Sequence[Shortened],
    language: Language,
    models: ModelStore,
    progress: Progress,
    known: Known | None = None,
) -> list[Verdict]:
    """Read each sentence beside what was said. The networks are spared those whose words clash."""
    verdicts = [_by_rule(one, language) for one in sentences]
    asked = [index for index, verdict in enumerate(verdicts) if verdict.passes]
    for at, reading in read_changes([sentences[index] for index in asked], models, progress, known):
        index = asked[at]
        for finding, needed in _findings(sentences[index], reading):
            verdicts[index] = verdicts[index].after(finding, needed)
    return verdicts
