"""What a subtitler tries on a cue that is too fast, when the gaps beside it are not enough."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from subtool.core.model.document import Document
from subtool.engine.excerpt import Excerpt
from subtool.engine.fixing.borrowing import Lenders
from subtool.engine.fixing.refit import Refit, ask_together, is_safe
from subtool.engine.fixing.repair import Repair
from subtool.engine.fixing.scores import Scores
from subtool.engine.fixing.timing import retimed
from subtool.engine.rebreak import continues
from subtool.engine.search.scheduler import Scheduler
from subtool.engine.wording.apply_edits import Shortening

_LOOSER = 2  # times the guide's limits on how early and how late a cue may start
_RISKS = 0.1, 0.2, 0.35, 1.0  # the chances of being wrong up to which cuts are tried, in turn


def borrowed(document: Document, index: int, scheduler: Scheduler, slides: bool = False) -> Iterator[Repair]:
    """Give a cue the time that its neighbours can spare."""
    span = range(index, index + 1)
    excerpt, lenders = Excerpt(document, span), Lenders(document, span, scheduler, slides)
    excerpt.scheduler = lenders.scheduler()
    for cue in retimed(excerpt):
        yield lenders.giving_way(Repair("Borrow time", span, (cue,)))


def _loose(scheduler: Scheduler) -> Scheduler:
    lag = max(_LOOSER * scheduler.guide.max_lag, scheduler.lag)
    return replace(scheduler, lead=_LOOSER * scheduler.lead, lag=lag)


def loosened(document: Document, index: int, scheduler: Scheduler) -> Iterator[Repair]:
    """Borrow more time, by letting cues start further from their speech than Generate would."""
    for repair in borrowed(document, index, _loose(scheduler), slides=True):
        yield repair._replace(label="Loosen sync", loose=True)


def _is_no_cut(shortening: Shortening) -> bool:
    return shortening.reworded or bool(shortening.text)


def _keeps_details(shortening: Shortening) -> bool:
    return not (shortening.risky and shortening.is_detail)


def _is_any(shortening: Shortening) -> bool:
    return True


def _with_neighbours(document: Document, index: int) -> list[range]:
    """List the runs around a cue within which words may pass, the widest first."""
    cues = document.cues
    start, stop = index, index + 1
    if index and not cues[index - 1].locked and continues(cues[index - 1], cues[index]):
        start -= 1
    if stop < len(cues) and not cues[stop].locked and continues(cues[index], cues[stop]):
        stop += 1
    runs = range(start, stop), range(index, stop), range(start, index + 1)
    return [run for run in dict.fromkeys(runs) if len(run) > 1]


class Slowing:
    """The repairs of one cue that take the models, from the safest to the riskiest."""

    def __init__(self, document: Document, index: int, scores: Scores, scheduler: Scheduler) -> None:
        self._document, self._index, self._scores, self._scheduler = document, index, scores, scheduler
        spans = range(index, index + 1), *_with_neighbours(document, index)
        self._refit = partial(Refit, document, scores=scores, within=max(spans, key=len))
        self._alone = self._refit(spans[0])  # it moves no neighbour
        self._own, *self._runs = (self._refit(span, borrowing=scheduler) for span in spans)

    @cached_property
    def _in_looser_sync(self) -> list[Refit]:
        """The cue, and then the runs around it."""
        loose = _loose(self._scheduler)
        return [self._refit(one.span, borrowing=loose, slides=True) for one in (self._own, *self._runs)]

    def _cut(self, refit: Refit, most_risk: float) -> Iterator[Repair]:
        """Cut at no more than this risk. Until any risk will do, only cuts that may be enough are judged."""
        found = refit.shortenings("condense")
        allowed = [each for each in found if is_safe(each) or each.risk <= most_risk]
        if most_risk == _RISKS[-1] or refit.may_mend(self._document.cues[self._index], allowed):
            for repair in refit.shortened("condense", allowed, by_hand=True):
                if repair.risk <= most_risk:  # the judge may have raised it
                    yield repair._replace(loose=refit in self._in_looser_sync)

    def repairs(self) -> Iterator[Repair]:
        """Meaning comes first: a cue leaves its speech a little before it risks its sense."""
        in_sync, loose = [self._own, *self._runs[:1]], self._in_looser_sync[:2]
        self._scores.score_breaks((refit.words for refit in (self._own, *self._runs)), "verbatim")
        for run in self._runs:
            yield from run.rebroken()
        ask_together(in_sync, "condense", self._scores)
        for refit in (self._alone, *in_sync):
            yield from self._cut(refit, 0)
        yield from loosened(self._document, self._index, self._scheduler)
        for run in self._in_looser_sync[1:]:
            yield from (repair._replace(loose=True) for repair in run.rebroken())
        for refit in loose:
            yield from self._cut(refit, 0)
        for most_risk in _RISKS:
            for refit in (*in_sync, *loose):
                yield from self._cut(refit, most_risk)
        for run in self._in_looser_sync[2:]:  # one neighbour may be past mending
            yield from self._cut(run, _RISKS[-1])

    def rewordings(self) -> Iterator[Repair]:
        """Reword the cue: with no cuts if that will do, and with its neighbours only if it must be."""
        loose = self._in_looser_sync[:2]
        for refit in (self._alone, self._own, loose[0], *self._runs[:1], *loose[1:]):
            found = refit.shortenings("rewrite")
            if not any(each.reworded for each in found):
                continue
            for allows in (_is_no_cut, _keeps_details, _is_any):
                for repair in refit.shortened("rewrite", filter(allows, found), by_hand=True):
                    if repair.label == "Reword":
                        yield repair._replace(loose=refit in loose)
