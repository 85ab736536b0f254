"""The verifying stage: each shortened sentence is read beside what was said, and what fails is taken back."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.core.text.sentence_ends import sentences
from subtool.core.text.words import split_words
from subtool.engine.judge.passages import distance
from subtool.engine.judge.risk import judged_risk, proofread_risk
from subtool.engine.judge.verdicts import (
    LEAST_CHANCE,
    MISSING_COMMA,
    STRAY_COMMA,
    Doubt,
    Known,
    Shortened,
    judge_sentences,
    read_changes,
)
from subtool.engine.ml.store import ModelStore
from subtool.engine.wording.apply_edits import Shortening, apply_edits

_COMMAS = (STRAY_COMMA, MISSING_COMMA)

# What becomes of each shortening that failed: a corrected or a risky one in its place, or nothing.
Revisions = dict[Shortening, Shortening | None]
_Made = tuple[Shortening, ...]


def _is_lossless(shortening: Shortening) -> bool:
    """Whether it is a listed shorter form, such as "don't", or one that a person has approved."""
    return shortening.approved or (bool(shortening.text) and not shortening.reworded)


def _revised(shortening: Shortening, doubt: Doubt, by_hand: bool) -> Shortening | None:
    if doubt.reason in _COMMAS:
        is_first_try = shortening.comma is None and not shortening.text
        return replace(shortening, comma=doubt.reason == MISSING_COMMA) if is_first_try else None
    only_doubted = not shortening.reworded and LEAST_CHANCE <= doubt.chance < _needs(shortening)
    if only_doubted and by_hand:
        risk = judged_risk(shortening.risk, doubt.chance)
        return replace(shortening, risky=True, risk=risk, needs=0.0, is_unread=False)
    return None


def _needs(shortening: Shortening) -> float:
    """The chance below which the judge must speak up. It always must, where a risk waits for its word."""
    return math.inf if shortening.is_unread else shortening.needs


class Verifier:
    """Verifies shortenings of some words, whose sentences may begin `before` them and end `after`.

    Where somebody will look at the result, `by_hand`, one that is only doubted stays as a risky one.
    With `proofreads`, the proofreader too has a say in its risk.
    """

    def __init__(
        self,
        words: Sequence[Word],
        language: Language,
        models: ModelStore,
        progress: Progress,
        before: Sequence[Word] = (),
        after: Sequence[Word] = (),
        by_hand: bool = False,
        proofreads: bool = False,
        known: Known | None = None,
    ) -> None:
        self._words, self._offset = [*before, *words, *after], len(before)
        self._language, self._models, self._progress = language, models, progress
        self._by_hand, self._proofreads = by_hand, proofreads
        self._known = {} if known is None else known
        self._sentences = sentences(self._words, language)
        self._passed: set[tuple[_Made, _Made]] = set()

    def revisions(self, made: Iterable[Shortening]) -> Revisions:
        """Judge the sentences that these shortenings, in order, would leave. No revisions means all pass."""
        revisions: Revisions = {}
        cases = []
        for own, judged in self._unread(made):
            if (case := self._case(own, judged)) is None:
                revisions[max(own, key=lambda shortening: shortening.cost)] = None
            elif case[0].shown:  # a whole sentence goes only where its language lists it: "Okay."
                cases.append((own, judged, *case))
        verdicts = judge_sentences(
            [one for _, _, one, _ in cases], self._language, self._models, self._progress, self._known
        )
        for (own, judged, case_read, origins), verdict in zip(cases, verdicts, strict=True):
            own_revisions = self._answer(judged, verdict.doubts, origins)
            if self._proofreads:
                own_revisions |= self._proofread(case_read, origins, judged, own_revisions)
            revisions |= own_revisions
            if not own_revisions:
                self._passed.add((own, judged))
        return revisions

    def _proofread(
        self, case: Shortened, origins: list[int], judged: _Made, revisions: Revisions
    ) -> Revisions:
        """Revise again the risks that the judge's network has just revised."""
        weighed = {old: new for old, new in revisions.items() if new and new.risk != old.risk}
        cases = [case._replace(reworded=True)] if weighed else []
        revised: Revisions = {}
        for _, reading in read_changes(cases, self._models, self._progress, self._known):
            blamed = _nearest(judged, _spoken(reading.place, origins))
            if new := weighed.get(blamed):
                revised[blamed] = replace(new, risk=proofread_risk(new.risk, reading.chance))
        return revised

    def _sentence_of(self, shortening: Shortening) -> range:
        at = bisect_right(self._sentences, shortening.start + self._offset, key=lambda span: span.stop)
        return self._sentences[at]

    def _unread(self, made: Iterable[Shortening]) -> Iterator[tuple[_Made, _Made]]:
        """Yield each sentence's shortenings, with its deletions or rewordings that have yet to pass."""
        for _, group in groupby(made, self._sentence_of):
            own = tuple(group)
            for reworded in (False, True):
                judged = tuple(one for one in own if one.reworded == reworded and not _is_lossless(one))
                if judged and (own, judged) not in self._passed:
                    yield own, judged

    def _case(self, own: _Made, judged: _Made) -> tuple[Shortened, list[int]] | None:
        """Set out a sentence for the judge, with where each said word came from. None if it cannot be made.

        The other shortenings are made on both sides, so that the judge sees no change in them.
        """
        sentence = self._sentence_of(own[0])
        span = range(sentence.start, max(sentence.stop, own[-1].stop + self._offset))
        words, shift = self._words[span.start : span.stop], self._offset - span.start
        moved = [one.moved(shift) for one in own]
        others = [one.moved(shift) for one in own if one not in judged]
        said = apply_edits(words, range(len(words)), others, self._language, careful=False)
        shown = apply_edits(words, range(len(words)), moved, self._language)
        if said is None or shown is None:
            return None
        origins = [at - shift for at, word in said.items() for _ in _parted([word])]
        needs = [_needs(_nearest(judged, range(at, at + 1))) for at in origins]
        return Shortened(_parted(said.values()), _parted(shown.values()), judged[0].reworded, needs), origins

    def _answer(self, own: Sequence[Shortening], doubts: Sequence[Doubt], origins: list[int]) -> Revisions:
        """Lay each doubt on a shortening, and revise that. A wrong comma may be all that is wrong."""
        revisions: Revisions = {}
        for doubt in sorted(doubts, key=lambda doubt: doubt.reason not in _COMMAS):
            blamed = _nearest(own, _spoken(doubt.place, origins))
            revisions.setdefault(blamed, _revised(blamed, doubt, self._by_hand))
        return revisions


def _parted(words: Iterable[Word]) -> list[Word]:
    """One word of a caption may hold several: "a bit"."""
    return [part for word in words for part in split_words(word.text, dialogue=False)]


def _nearest(own: Sequence[Shortening], place: range) -> Shortening:
    """Find the shortening that made a change. Of several at one place, take the least trusted."""

    def remoteness(one: Shortening) -> tuple[int, float, float]:
        return max(distance(range(one.start, one.stop), place), -1), -_needs(one), -one.cost

    return min(own, key=remoteness)


def _spoken(place: range, origins: Sequence[int]) -> range:
    """Find among all the words those at a doubt's place. One that is empty lies where words were added."""
    first, last = (
        origins[min(at, len(origins) - 1)] for at in (place.start, max(place.stop - 1, place.start))
    )
    return range(first, last + 1)


def apply_revisions(shortenings: Iterable[Shortening], revisions: Revisions) -> list[Shortening]:
    """List what may still be made."""
    revised = (revisions.get(shortening, shortening) for shortening in shortenings)
    return [shortening for shortening in revised if shortening]
