"""One search for a passage's breaks, wording and times.

It is a shortest path over the gaps between words. A step is a caption, in one of its wordings. A path
also carries the time at which the screen is free again, so each gap keeps every path that is either
cheaper or earlier than the others. Line limits hold because no step exists that breaks them.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from subtool.core.model.cue import Word
from subtool.core.model.document import Settings
from subtool.core.model.language import Language
from subtool.core.text.sentence_ends import sentences
from subtool.core.text.spelling import respell
from subtool.engine.breaks.gaps import Gaps
from subtool.engine.search import costs
from subtool.engine.search.layout import Layout, Setting
from subtool.engine.search.placing import NEVER
from subtool.engine.search.roles import roles
from subtool.engine.search.scheduler import Scheduler, Speech
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.engine.wording.shortenings import Wording, wordings

_PAUSE = 250
_FEW_WORDS = 24  # in so short a passage, every gap is tried
_PATHS_A_GAP = 12
_SOONER = 20  # ms that a dearer path must gain to be worth keeping
_LONGEST_UNSHOWN = 1000  # ms of a caption's speech, before its first word, for which it may be on screen
_SHORTENINGS_A_CAPTION = 30
_HOPELESS = 0.3  # no words are cut for a caption with such a chance of a fault at its edge


class Caption(NamedTuple):
    """A caption that the search chose, not yet timed."""

    span: range  # the words that it stands for
    lines: list[list[Word]]
    speech: Speech
    shortenings: tuple[Shortening, ...] = ()
    faults: float = 0.0  # in its line break and at its end


class _Step(NamedTuple):
    cost: float  # of its breaks and shape, as preferences
    faults: float
    stop: int
    speech: Speech
    split: int
    wording: Wording | None = None


class _Path(NamedTuple):
    cost: float
    free: int
    step: _Step | None = None
    before: "_Path | None" = None
    need: int = NEVER  # the reading time of its last caption


def _frontier(paths: list[_Path]) -> list[_Path]:
    """From the cheapest to the earliest, thinned evenly if there are many."""
    kept: list[_Path] = []
    for path in sorted(paths, key=lambda path: path.cost):
        if not kept or path.free < kept[-1].free - _SOONER:
            kept.append(path)
    if len(kept) <= _PATHS_A_GAP:
        return kept
    *others, earliest = kept
    return [*others[:: math.ceil(len(kept) / (_PATHS_A_GAP - 1))], earliest]


class Search:
    """Finds the best captions for one passage."""

    def __init__(
        self,
        words: Sequence[Word],
        gaps: Gaps,
        settings: Settings,
        language: Language,
        onsets: Sequence[int] = (),
    ) -> None:
        """`onsets` say when the speaker set out to say each word, where stumbles came before it."""
        self.words, self._gaps, self._settings, self._language = words, gaps, settings, language
        self._onsets = onsets or [word.start for word in words]
        spans = sentences(words, language)
        self._sentence_ends = {0, *(span.stop for span in spans)}
        self._nodes: list[int] = []
        own_roles = roles(words, gaps, language, settings.guide.max_cpl)
        self.layout = Layout(words, gaps, own_roles, self._nodes, settings.guide)
        self._place_nodes()

    def _worth_trying(self, gap: int) -> bool:
        words = self.words
        if len(words) <= _FEW_WORDS or gap in self._sentence_ends or self._gaps.likely[gap - 1]:
            return True
        return words[gap].start - words[gap - 1].end >= _PAUSE

    def _promise(self, gap: int) -> float:
        return self._gaps.phrase[gap - 1] - costs.FAULT * self._gaps.line_faults[gap - 1]

    def _place_nodes(self) -> None:
        """Choose the gaps to try: the likely ones, then the best others until no stretch is long."""
        words, guide = self.words, self._settings.guide
        pending = [gap for gap in range(len(words), 0, -1) if self._worth_trying(gap)]
        self._nodes.append(0)
        while pending:
            start, stop = self._nodes[-1], pending[-1]
            slow = words[stop - 1].end - words[start].start > guide.max_duration // 2
            if stop - start > 1 and (slow or self.layout.length(start, stop) > guide.max_cpl // 2):
                near = range(start + 1, min(stop, start + guide.max_cpl))
                pending.append(max(near, key=self._promise))
            else:
                self._nodes.append(pending.pop())

    def _step(self, setting: Setting, span: range, first: Word, last: Word, timed: bool) -> _Step:
        guide, stop = self._settings.guide, span.stop
        cost, faults = -setting.value, setting.faults + self._edge_faults(stop)
        if stop < len(self.words):
            cost -= self._gaps.caption[stop - 1]
            if timed and stop in self._sentence_ends:
                cost -= costs.WHOLE_SENTENCE[self._settings.style]
        if timed and last.end - first.start > guide.max_duration:
            faults += costs.TOO_LONG
        speech = Speech(first.start, last.end, setting.load, self._onset(span.start, first))
        return _Step(cost, faults, stop, speech, setting.split)

    def _onset(self, start: int, first: Word) -> int:
        """When the speech of a caption begins, with the words that it leaves out before its first."""
        return min(max(self._onsets[start], first.start - _LONGEST_UNSHOWN), first.start)

    def _whole(self, start: int, stop: int, timed: bool) -> _Step | None:
        """The caption that shows all of these words, if they fit one."""
        setting = self.layout.best(start, stop, timed)
        return setting and self._step(
            setting, range(start, stop), self.words[start], self.words[stop - 1], timed
        )

    def _steps(
        self, node: int, shortenings: Sequence[Shortening], scheduler: Scheduler | None, free: int
    ) -> Iterator[_Step]:
        """Every caption that can start at a node."""
        start = self._nodes[node]
        longest = self._settings.guide.max_cpl * min(self._settings.guide.max_lines, 2) + 1
        first = bisect_left(shortenings, start, key=lambda shortening: shortening.start)
        ahead = shortenings[first : first + _SHORTENINGS_A_CAPTION]
        for stop in self._nodes[node + 1 : node + 2 * longest]:
            inside = [shortening for shortening in ahead if shortening.stop <= stop]
            excess = self.layout.length(start, stop) - longest
            if stop > start + 1 and excess > (longest // 2 if inside else 0):
                break
            if step := self._whole(start, stop, bool(scheduler)):
                yield step
            if scheduler and inside and max(self._edge_faults(start), self._edge_faults(stop)) < _HOPELESS:
                yield from self._reworded(range(start, stop), inside, excess, scheduler, free)

    def _edge_faults(self, gap: int) -> float:
        return self._gaps.caption_faults[gap - 1] if 0 < gap < len(self.words) else 0.0

    def _reworded(
        self, span: range, shortenings: Sequence[Shortening], excess: int, scheduler: Scheduler, free: int
    ) -> Iterator[_Step]:
        """The caption in shorter wordings. Words are cut only as far as they leave time owing."""
        words, start, stop = self.words, span.start, span.stop
        end = scheduler.deadline(words[start].start, words[stop - 1].end)
        if stop < len(words):
            end = min(end, self._onset(stop, words[stop]) - scheduler.lead - scheduler.gap)

        def fits(load: float, first: Word) -> bool:
            """A caption that loses many of its first words starts later, and so has less room."""
            return scheduler.need(load) <= end - max(free, self._onset(start, first) - scheduler.lead)

        if fits(self.layout.load(start, stop), words[start]):
            return
        for wording in wordings(words, span, shortenings, self._language, excess - 2):
            if setting := self.layout.best_reworded(wording.words, span):
                shown = list(wording.words.values())
                step = self._step(setting, span, shown[0], shown[-1], True)
                faults = step.faults + self._cut_edge_faults(span, wording)
                yield step._replace(faults=faults, wording=wording)
                if fits(setting.load, shown[0]):
                    break

    def _cut_edge_faults(self, span: range, wording: Wording) -> float:
        """What cuts at either end of a caption add to the faults of the breaks there."""
        faults, added = self._gaps.caption_faults, 0.0
        if span.start > 0:
            added += (
                self.layout.across_cut(faults, span.start - 1, min(wording.words)) - faults[span.start - 1]
            )
        if span.stop < len(self.words):
            added += self.layout.across_cut(faults, max(wording.words), span.stop) - faults[span.stop - 1]
        return added

    def _extend(
        self, paths: list[_Path], step: _Step, scheduler: Scheduler, too_fast: float
    ) -> Iterator[_Path]:
        """Each path with one more caption, shown as early as it may be."""
        speech, late = step.speech, costs.LATE[self._settings.style] / 1000
        need, last = scheduler.need(speech.load), step.stop == len(self.words)
        unhurried = NEVER if last else self._onset(step.stop, self.words[step.stop]) - scheduler.lead
        soonest, latest = speech.onset - scheduler.lead, speech.start + scheduler.lag
        own = step.cost * costs.preference(too_fast) + step.faults * costs.fault(too_fast)
        if step.wording:
            own += step.wording.cost
        for path in paths:
            cost, start = path.cost + own, max(path.free, soonest)
            if start > latest:  # the caption before has to leave unread
                cost += costs.rushed(start - latest, path.need, too_fast)
                start = latest
            if start > speech.start:
                cost += late * (start - speech.start)
            end = min(start + need, scheduler.deadline(start, speech.end))
            if end < start + need:
                cost += costs.rushed(start + need - end, need, too_fast)
            yield _Path(cost, max(end + scheduler.gap, unhurried), step, path, need)
            if path.free <= soonest:
                break  # the rest only cost more

    def run(
        self,
        scheduler: Scheduler | None = None,
        too_fast: float = 0.0,
        shortenings: Sequence[Shortening] = (),
        tick: Callable[[float], None] = lambda done: None,
        span: range | None = None,
    ) -> list[Caption]:
        """The best captions, for all the words or for a span that earlier captions have covered.

        With no scheduler, text alone decides; `too_fast` is what a rushed caption costs.
        """
        span = span or range(len(self.words))
        arriving = {span.start: [_Path(0.0, scheduler.earliest if scheduler else 0)]}
        for node in range(bisect_left(self._nodes, span.start), bisect_left(self._nodes, span.stop)):
            start = self._nodes[node]
            if node % 200 == 199:
                tick(node / len(self._nodes))
            paths = _frontier(arriving.pop(start))
            for step in self._steps(node, shortenings, scheduler, paths[0].free):
                further = arriving.setdefault(step.stop, [])
                if scheduler:
                    further += self._extend(paths, step, scheduler, too_fast)
                else:
                    further.append(
                        _Path(paths[0].cost + step.cost + step.faults * costs.FAULT, 0, step, paths[0])
                    )
        return self._captions(min(arriving[span.stop], key=lambda path: path.cost), span.start)

    def _captions(self, path: _Path, start: int) -> list[Caption]:
        captions = []
        while path.step and path.before:
            step, path = path.step, path.before
            captions.append(self._caption(path.step.stop if path.step else start, step))
        captions.reverse()
        return [*map(self._without_stray_comma, captions, captions[1:]), captions[-1]] if captions else []

    def _without_stray_comma(self, caption: Caption, following: Caption) -> Caption:
        """The caption without its last comma, if that belonged to words cut from the start of the next."""
        *upper, (*others, last) = caption.lines
        next_opens_with_cut = any(one.start == caption.span.stop for one in following.shortenings)
        if not (last.text.endswith(",") and next_opens_with_cut):
            return caption
        both = range(caption.span.start, following.span.stop)
        kept = apply_edits(self.words, both, caption.shortenings + following.shortenings, self._language)
        shown = [word.text for at, word in (kept or {}).items() if at in caption.span]
        if shown[-1:] != [last.text[:-1]]:
            return caption
        return caption._replace(lines=[*upper, [*others, respell(last, last.text[:-1])]])

    def _caption(self, start: int, step: _Step) -> Caption:
        shown = list(step.wording.words.values() if step.wording else self.words[start : step.stop])
        lines = [shown[: step.split], shown[step.split :]] if step.split else [shown]
        shortenings = step.wording.shortenings if step.wording else ()
        return Caption(range(start, step.stop), lines, step.speech, shortenings, step.faults)

    def in_parts(self, stops: Sequence[int]) -> tuple[float, list[Caption]] | None:
        """The cost and the captions of parting the words at just these gaps, if every part fits."""
        cost, captions = 0.0, []
        for start, stop in pairwise([0, *stops, len(self.words)]):
            step = self._whole(start, stop, False)
            if not step:
                return None
            cost += step.cost + step.faults * costs.FAULT
            captions.append(self._caption(start, step))
        return cost, captions
