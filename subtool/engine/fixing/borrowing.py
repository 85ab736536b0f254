"""Borrowing time from the cues around one, as far as they stay readable and with their speech."""

from dataclasses import replace

from subtool.core.model.cue import Cue
from subtool.core.model.document import Document
from subtool.core.model.place import TAGGED, extra
from subtool.core.text.spoken import shown_words
from subtool.core.timecode import on_frame
from subtool.engine.excerpt import is_on_speech, may_come_sooner
from subtool.engine.fixing.repair import Repair
from subtool.engine.search.scheduler import Scheduler

LENDERS, SLIDERS = 4, 10  # cues on each side that may lend time, or move as a whole


def _speech(cue: Cue) -> tuple[int, int]:
    """Find when a cue's words begin and end. With no speech behind it, its own times stand for that."""
    words = shown_words(cue) if is_on_speech(cue) else []
    return (words[0].start, words[-1].end) if words else (cue.start, cue.end)


class Lenders:
    """The neighbours of some cues. The scheduler says how far from its speech a cue may start."""

    def __init__(self, document: Document, span: range, scheduler: Scheduler, slides: bool = False) -> None:
        """A neighbour that is too fast itself has nothing to lend. If it `slides`, it moves as a whole."""
        self._slides, self._reach = slides, SLIDERS if slides else LENDERS
        self._document, self._cues = document, document.cues
        self._span, self._scheduler = span, scheduler

    def _need(self, cue: Cue) -> int:
        return min(self._scheduler.need(self._scheduler.guide.load(cue.text)), cue.duration)

    def _can_move(self, index: int) -> bool:
        cue, guide = self._cues[index], self._scheduler.guide
        is_near = self._span.start - self._reach <= index < self._span.stop + self._reach
        is_readable = cue.duration >= guide.time_for(guide.load(cue.text))
        return is_near and (is_readable or self._slides) and not (cue.locked or extra(cue, TAGGED))

    def _soonest_start(self, index: int) -> int:
        cue, scheduler = self._cues[index], self._scheduler
        if not may_come_sooner(cue, self._document):
            return cue.start
        free = self._soonest_end(index - 1) + scheduler.gap if index else 0
        return min(max(free, _speech(cue)[0] - scheduler.lead), cue.start)

    def _soonest_end(self, index: int) -> int:
        cue, scheduler = self._cues[index], self._scheduler
        if not self._can_move(index):
            return cue.end
        nearly_said = _speech(cue)[1] - scheduler.lead - scheduler.gap
        return min(max(self._soonest_start(index) + self._need(cue), nearly_said), cue.end)

    def _latest_end(self, index: int) -> int:
        if index + 1 == len(self._cues):
            return max(self._scheduler.latest, self._cues[index].end)
        return self._latest_start(index + 1) - self._scheduler.gap

    def _latest_start(self, index: int) -> int:
        cue, scheduler = self._cues[index], self._scheduler
        if not self._can_move(index):
            return cue.start
        start, end = _speech(cue)
        end = max(min(self._latest_end(index), end + scheduler.guide.max_linger), cue.end)
        return max(min(end - self._need(cue), start + scheduler.lag), cue.start)

    def scheduler(self) -> Scheduler:
        """Make the scheduler that has all the time which they can spare."""
        earliest, latest = self._soonest_start(self._span.start), self._latest_end(self._span[-1])
        return replace(self._scheduler, earliest=earliest, latest=latest, hold=0)

    def giving_way(self, repair: Repair) -> Repair:
        """Add to a repair of these cues the neighbours that must move for it."""
        gap, fps = self._scheduler.gap, self._scheduler.fps
        old, cues = self._cues, list(repair.cues)
        start, stop = self._span.start, self._span.stop
        while start and cues[0].start < min(old[start].start, old[start - 1].end + gap - 1):
            start -= 1
            end = on_frame(cues[0].start - gap, fps)
            sooner = on_frame(max(end - self._need(old[start]), 0), fps)
            cues.insert(0, replace(old[start], start=min(old[start].start, sooner), end=end))
        while stop < len(old) and cues[-1].end > max(old[stop - 1].end, old[stop].start - gap + 1):
            later = on_frame(cues[-1].end + gap, fps)
            end = on_frame(later + self._need(old[stop]), fps)
            cues.append(replace(old[stop], start=later, end=max(old[stop].end, end)))
            stop += 1
        return repair._replace(span=range(start, stop), cues=tuple(cues))
