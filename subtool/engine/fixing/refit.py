"""Laying a run of cues out again so that it can be read: with other breaks, or in fewer words."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from subtool.core.checks.violations import strain
from subtool.core.model.cue import Cue, Word
from subtool.core.model.document import Document, Wording
from subtool.core.text.looks import without_labels
from subtool.core.text.words import split_words
from subtool.engine.excerpt import Excerpt
from subtool.engine.fixing.borrowing import Lenders
from subtool.engine.fixing.repair import Repair
from subtool.engine.fixing.scores import Amid, Scores
from subtool.engine.search import costs
from subtool.engine.search.caption_search import CaptionSearch
from subtool.engine.search.cues import schedule
from subtool.engine.search.fitting import search_until_verified
from subtool.engine.search.passage import Caption
from subtool.engine.search.scheduler import Scheduler
from subtool.engine.wording.apply_edits import Shortening

_CONTEXT_CUES = 2
_WITNESSES = 30  # cues on each side
_HARMLESS = 0.1  # of a fault
_WORDINGS_TRIED = 3


def _words_of(cues: Sequence[Cue]) -> tuple[Word, ...]:
    return tuple(word for cue in cues for word in split_words(without_labels(cue)))


def _texts(cues: Sequence[Cue]) -> list[str]:
    return [word.text for word in _words_of(cues)]


def _was_cleaned(document: Document, span: range) -> bool:
    """Whether Generate has taken the stumbles out of some cues already, as its marks on those near show."""
    if any(cue.typed or not cue.spoken for cue in document.cues[span.start : span.stop]):
        return False
    near = document.cues[max(span.start - _WITNESSES, 0) : span.stop + _WITNESSES]
    return any(word.fate in ("cleaned", "cut") for cue in near for word in cue.spoken)


def is_safe(shortening: Shortening) -> bool:
    return not shortening.risky


def _is_rewording(shortening: Shortening) -> bool:
    return shortening.reworded or (shortening.risky and bool(shortening.text))


def _risk(used: Sequence[Shortening]) -> float:
    """The chance that any of these shortenings is wrong."""
    return 1 - math.prod(1 - each.risk for each in used if each.risky)


class Refit:
    """A run of cues. With a `borrowing` scheduler, it also has the time that its neighbours can spare."""

    def __init__(
        self,
        document: Document,
        span: range,
        scores: Scores,
        borrowing: Scheduler | None = None,
        slides: bool = False,
        within: range | None = None,
    ) -> None:
        """Runs that lie `within` one wider run share the words around it, which are then read once."""
        within = within or span
        self.span, self._scores = span, scores
        self._excerpt = Excerpt(document, span, keeps_in_times=False)
        self._lenders = Lenders(document, span, borrowing, slides) if borrowing else None
        if self._lenders:
            self._excerpt.scheduler = self._lenders.scheduler()
        self.words = tuple(self._excerpt.words)
        self._is_clean = _was_cleaned(document, span)
        self._before = _words_of(document.cues[max(within.start - _CONTEXT_CUES, 0) : span.start])
        self._after = _words_of(document.cues[span.stop : within.stop + _CONTEXT_CUES])

    @property
    def scheduler(self) -> Scheduler:
        return self._excerpt.scheduler

    def cleaning(self, wording: Wording) -> Wording:
        """The wording under which its words are to be cleaned."""
        return "verbatim" if self._is_clean else wording

    def amid(self, wording: Wording) -> Amid:
        """Its words once they are cleaned, between those of the cues around."""
        return Amid(
            self._before, tuple(self._scores.search(self.words, self.cleaning(wording)).words), self._after
        )

    def _repair(self, label: str, cues: tuple[Cue, ...], risk: float = 0.0) -> Repair:
        repair = Repair(label, self.span, cues, risk)
        return self._lenders.giving_way(repair) if self._lenders else repair

    def _spoils_breaks(self, search: CaptionSearch, captions: Sequence[Caption]) -> bool:
        """Whether captions would be broken worse than the cues are. Time is not to be bought with that."""
        if len(search.passages) != 1:
            return False
        counts = accumulate(len(_words_of([cue])) for cue in self._excerpt.cues[:-1])
        stops = {bisect_left(search.tidied.origins, count) for count in counts} - {0, len(search.words)}
        if not (now := search.passages[0].in_parts(sorted(stops))):
            return False
        is_cut_in_place = len(captions) <= len(self.span) and any(each.shortenings for each in captions)
        beside_cuts = costs.BESIDE_CUT if is_cut_in_place else 0.0
        worse = sum(caption.faults for caption in captions) - sum(caption.faults for caption in now[1])
        return worse > _HARMLESS + beside_cuts

    def _in_time_kept(self, made: tuple[Cue, ...]) -> tuple[Cue, ...]:
        """A cue that lost its first words need not wait for the others, if it needs the time."""
        first, start = made[0], self._excerpt.cues[0].start
        if first.start > start and strain(first, self.scheduler.guide) > 1:
            return replace(first, start=start), *made[1:]
        return made

    def _as_cues(self, search: CaptionSearch, captions: Sequence[Caption]) -> tuple[Cue, ...]:
        return self._in_time_kept(
            self._excerpt.adopt(schedule(search, captions, self.scheduler), reworded=True)
        )

    def _too_fast(self, cues: Sequence[Cue]) -> list[Cue]:
        return [cue for cue in cues if strain(cue, self.scheduler.guide) > 1]

    def rebroken(self) -> Iterator[Repair]:
        """Share the same words out anew."""
        search = self._scores.search(self.words)
        captions = search.run(self.scheduler, costs.MUST_FIT)
        if captions and not self._spoils_breaks(search, captions):
            made = self._excerpt.adopt(schedule(search, captions, self.scheduler))
            yield self._repair("Merge" if len(made) < len(self.span) else "Rebreak", made)

    def shortenings(self, wording: Wording) -> list[Shortening]:
        """Find all that may shorten its words."""
        return self._scores.shortenings(self.amid(wording), wording)

    def may_mend(self, cue: Cue, shortenings: Sequence[Shortening]) -> bool:
        """Whether cuts would mend one of its cues, if the judge passed them all. It asks no model."""
        search = self._scores.search(self.words, self.cleaning("condense"))
        captions = search.run(self.scheduler, costs.MUST_FIT_BY_HAND, shortenings)
        others = {other.text for other in self._excerpt.cues if other is not cue}
        return bool(captions) and all(
            fast.text in others for fast in self._too_fast(self._as_cues(search, captions))
        )

    def shortened(
        self, wording: Wording, shortenings: Iterable[Shortening], by_hand: bool = False
    ) -> Iterator[Repair]:
        """Yield shorter wordings, each of which goes without one more of the shortenings."""
        scores, scheduler, amid = self._scores, self.scheduler, self.amid(wording)
        search, allowed = scores.search(self.words, self.cleaning(wording)), list(shortenings)
        if not search.words:
            return
        too_fast, verifier = (
            costs.MUST_FIT_BY_HAND if by_hand else costs.MUST_FIT,
            scores.verifier(amid, by_hand),
        )
        for _ in range(_WORDINGS_TRIED):
            captions, left = search_until_verified(
                search, scheduler, too_fast, allowed, verifier, scores.progress
            )
            scores.revise(amid, wording, allowed, left)
            made = self._as_cues(search, captions)
            used = [shortening for caption in captions for shortening in caption.shortenings]
            is_spoilt = (by_hand or bool(self._lenders)) and self._spoils_breaks(search, captions)
            if _texts(made) != _texts(self._excerpt.cues) and not is_spoilt:
                label = "Reword" if any(map(_is_rewording, used)) else "Shorten"
                yield self._repair(label, made, _risk(used))
            if not used or self._too_fast(made):
                return
            dearest = max(used, key=lambda each: (_risk([each]), each.cost))
            allowed = [each for each in left if (each.start, each.stop) != (dearest.start, dearest.stop)]


def ask_together(refits: Sequence[Refit], wording: Wording, scores: Scores) -> None:
    """Have the models read these runs in one go, rather than each when its turn comes."""
    for cleaning in {refit.cleaning(wording) for refit in refits}:
        scores.score_breaks(
            (refit.words for refit in refits if refit.cleaning(wording) == cleaning), cleaning
        )
    scores.find_shortenings((refit.amid(wording) for refit in refits), wording)
