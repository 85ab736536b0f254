"""The ways to repair one cue, in the order that a subtitler would try them. `fix` chooses among them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from subtool.core.checks.translation import OF_TRANSLATION
from subtool.core.checks.violations import Kind, check_cue, violations_at
from subtool.core.edits.apart import has_two_languages
from subtool.core.edits.correcting import corrected
from subtool.core.edits.uncolouring import in_allowed_colours
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document, Wording
from subtool.core.model.place import TAGGED, TRACKED, extra
from subtool.core.text.looks import without_labels
from subtool.core.text.words import locate_words
from subtool.engine.excerpt import Excerpt
from subtool.engine.fixing import speed
from subtool.engine.fixing.refit import Refit, ask_together, is_safe
from subtool.engine.fixing.repair import Repair, in_place_of, trimmed
from subtool.engine.fixing.scores import Scores
from subtool.engine.fixing.timing import retimed, snapped, without_short_gaps
from subtool.engine.rebreak import continues, rebreak
from subtool.engine.search import costs
from subtool.engine.search.cues import schedule
from subtool.engine.search.scheduler import Scheduler
from subtool.rules.criteria import criteria_for

_OF_LINES = {"cpl", "lines", "balance", "break", "unlikely-break"}  # which no other times can mend
_FOR_BREAKS = {*_OF_LINES, "too-long"}
_FOR_MORE_TIME = {"cps", "too-short"}
_FOR_FEWER_WORDS = {"cps", "cpl", "lines", "gap", "overlap"}
_SAVED_BY_SPLITTING = 2  # characters: the spaces that become breaks


def may_lay_out(cue: Cue) -> bool:
    """Whether a cue's words may be broken or worded anew. Two languages need someone who knows both."""
    is_fixed = cue.locked or extra(cue, TAGGED) == TRACKED
    return bool(cue.text.strip()) and not (is_fixed or has_two_languages(cue))


class Repairer:
    """Finds repairs under one wording. Those that are made `by_hand` may be risky, and touch neighbours."""

    def __init__(self, document: Document, scores: Scores, wording: Wording, by_hand: bool) -> None:
        self.criteria, self.by_hand = criteria_for(document), by_hand
        self._scores, self._wording = scores, wording

    def faults(self, document: Document, index: int) -> set[Kind]:
        """Find the kinds of violation that a cue has, but for those that need a translator."""
        found = violations_at(document.cues, index, self.criteria)
        return {violation.kind for violation in found if violation.kind not in OF_TRANSLATION}

    def _proofread(self, document: Document, index: int) -> Cue:
        mended = corrected(document.cues, index, self.criteria, may_cut=self._wording != "verbatim")
        return in_allowed_colours(mended, self.criteria.guide)

    def _has_time(self, excerpt: Excerpt) -> bool:
        """Whether the gaps beside a cue are enough for it to be read."""
        left = ({each.kind for each in check_cue(cue, None, self.criteria)} for cue in retimed(excerpt))
        return any(map(_FOR_MORE_TIME.isdisjoint, left))

    def foresee(self, document: Document, indices: Sequence[int]) -> None:
        """Ask the models in one go what the repairs of these cues are likely to ask."""
        to_break, to_cut = [], []
        for index in indices:
            if not ((kinds := self.faults(document, index)) and may_lay_out(document.cues[index])):
                continue
            mended, span = self._proofread(document, index), range(index, index + 1)
            own = document if mended == document.cues[index] else document.splice(index, 1, [mended])
            if not _FOR_BREAKS.isdisjoint(kinds):
                to_break.append(tuple(Excerpt(own, span).words))
            if self._wording != "verbatim" and "cps" in kinds and not self._has_time(Excerpt(own, span)):
                to_cut.append(Refit(own, span, self._scores))
        self._scores.score_breaks(to_break, "verbatim")
        ask_together(to_cut, self._wording, self._scores)

    def _is_past_splitting(self, cue: Cue, scheduler: Scheduler) -> bool:
        """Whether a cue lacks only time, and more of it than its parts could find between its neighbours."""
        guide = scheduler.guide
        least = guide.time_for(max(guide.load(cue.text) - _SAVED_BY_SPLITTING, 0))
        if least <= scheduler.latest - scheduler.earliest:
            return False
        return _FOR_MORE_TIME.issuperset(each.kind for each in check_cue(cue, None, self.criteria))

    def _rebroken(self, excerpt: Excerpt, index: int, must_split: bool) -> Iterator[Repair]:
        search, scheduler = self._scores.search(tuple(excerpt.words)), excerpt.scheduler
        for lay_out in (search.as_one, lambda: search.run(scheduler, costs.FLAGGED), search.in_two):
            if (captions := lay_out()) and (len(captions) > 1 or not must_split):
                label = "Split" if len(captions) > 1 else "Rebreak"
                made = excerpt.adopt(schedule(search, captions, scheduler))
                yield in_place_of(label, index, made)
                if len(made) == 1 and not self.by_hand and self._is_past_splitting(made[0], scheduler):
                    return

    def _rebroken_with_next(self, document: Document, index: int) -> Iterator[Repair]:
        pair = document.cues[index : index + 2]
        if len(pair) == 2 and not pair[1].locked and continues(*pair):
            made = rebreak(document.with_cues(pair), (0, 1), self._scores.models)
            yield Repair("Rebreak", range(index, index + 2), made.cues)

    def _of_layout(self, document: Document, index: int, kinds: Collection[Kind]) -> Iterator[Repair]:
        cue, scores, duration = document.cues[index], self._scores, document.media_facts.duration
        if extra(cue, TAGGED) == TRACKED:
            return  # its times are the picture's
        if "short-gap" in kinds:
            yield in_place_of("Retime", index, [cue])  # `without_short_gaps` does the work
        if "past-end" in kinds and cue.start < duration:
            yield in_place_of(
                "Retime", index, [replace(cue, end=Scheduler.of(document).last_frame(duration))]
            )
        excerpt = Excerpt(document, range(index, index + 1))
        if not locate_words(without_labels(cue)) or excerpt.scheduler.latest <= cue.start:
            return
        if not _OF_LINES.issuperset(kinds):
            yield from (in_place_of("Retime", index, [moved]) for moved in retimed(excerpt))
        if "shot" in kinds:
            yield from snapped(document, index)
        must_borrow = self.by_hand and not _FOR_MORE_TIME.isdisjoint(kinds) and not self._has_time(excerpt)
        scheduler = Scheduler.within_media(document) if must_borrow else None
        if scheduler:
            yield from speed.borrowed(document, index, scheduler)
        if may_lay_out(cue):
            if not _FOR_BREAKS.isdisjoint(kinds):
                yield from self._rebroken(excerpt, index, must_split="too-long" in kinds)
            if "unlikely-break" in kinds:
                yield from self._rebroken_with_next(document, index)
            if scheduler:
                yield from speed.Slowing(document, index, scores, scheduler).repairs()
            elif self._wording != "verbatim" and not _FOR_FEWER_WORDS.isdisjoint(kinds):
                refit = Refit(document, range(index, index + 1), scores)
                allowed = (each for each in refit.shortenings(self._wording) if self.by_hand or is_safe(each))
                yield from refit.shortened(self._wording, allowed, self.by_hand)
        elif scheduler:
            yield from speed.loosened(document, index, scheduler)

    def repairs(self, document: Document, index: int, kinds: Collection[Kind]) -> Iterator[Repair]:
        """Yield repairs for a cue with these violations, lazily: one that only needs time costs no model."""
        if (mended := self._proofread(document, index)) != document.cues[index]:
            # The corrected text may be longer, so it gets the other repairs too.
            proofread = document.splice(index, 1, [mended])
            if (left := self.faults(proofread, index)) - {"doubled"}:
                for repair in self._of_layout(proofread, index, left):
                    keeps_label = repair.changes_words or repair.loose
                    yield finished(
                        repair if keeps_label else repair._replace(label="Correct"), document, index
                    )
            yield in_place_of("Correct", index, [mended])
        yield from (finished(repair, document, index) for repair in self._of_layout(document, index, kinds))

    def rewordings(self, document: Document, index: int) -> Iterator[Repair]:
        """Yield repairs in the generator's words."""
        if may_lay_out(document.cues[index]):
            slowing = speed.Slowing(document, index, self._scores, Scheduler.within_media(document))
            for repair in slowing.rewordings():
                yield finished(repair, document, index)


def finished(repair: Repair, document: Document, index: int) -> Repair:
    """Close the short gaps that a repair leaves, and rid it of the neighbours that stay as they are."""
    return trimmed(without_short_gaps(repair, document), document, index)
