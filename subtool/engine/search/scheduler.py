"""When captions may be on screen, and when they then are."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from subtool.core.edits.by_hand import safe_gap
from subtool.core.edits.retiming import FLICKER
from subtool.core.model.document import Document
from subtool.core.model.guide import Guide
from subtool.core.timecode import frame_at, frame_start, frames_lasting, nearest_frame
from subtool.engine.search.placing import NEVER, Demand, Limits, place
from subtool.media.probe import probe

_MILLISECONDS = Fraction(1000)  # as a frame rate
_HOLD = 400  # a caption outstays its speech by this much where there is room
_GLIMPSE = 200  # the least that a caption gets, even where the words' times leave it nothing


class Speech(NamedTuple):
    """A caption's first word's start, its last word's end, and what it counts toward reading speed."""

    start: int
    end: int
    load: float
    onset: int = NEVER  # if the speech begins sooner, with words that are not shown


def _rounding(fps: Fraction) -> int:
    """Return how far a sum of frames can be out. Their starts are rounded up to milliseconds."""
    return 0 if (1000 / fps).denominator == 1 else 1


@dataclass(frozen=True)
class Scheduler:
    guide: Guide
    gap: int
    lead: int
    lag: int
    earliest: int = 0
    latest: int = NEVER
    hold: int = _HOLD
    fps: Fraction | None = None  # with it, every time is on a frame

    @classmethod
    def of(cls, document: Document) -> "Scheduler":
        guide = document.settings.guide
        lag = guide.max_lag_online if document.settings.style == "online" else guide.max_lag
        return cls(guide, safe_gap(document), guide.max_lead, lag, fps=document.frame_rate)

    @classmethod
    def within_media(cls, document: Document) -> "Scheduler":
        """Make a scheduler by which no caption outlasts the recording, unless its words do."""
        duration = probe(document.media).duration if document.media and Path(document.media).is_file() else 0
        last = max((word.start for word in document.transcript.words[-1:]), default=0)
        return replace(cls.of(document), latest=duration if duration > last else NEVER)

    def need(self, load: float) -> int:
        """Return a caption's reading time. One more millisecond covers limits such as 5/6 s, which round."""
        need = max(math.floor(self.guide.time_for(load)), self.guide.min_duration) + 1
        if not self.fps:
            return need
        return frames_lasting(need, self.fps) * 1000 * self.fps.denominator // self.fps.numerator

    @cached_property
    def deadline(self) -> Callable[[int, int], int]:
        """The latest end of a caption, given its start and the end of its speech."""
        return self._limits(_MILLISECONDS).deadline

    def last_frame(self, time: int) -> int:
        """Return the latest time up to this one at which a caption can end."""
        fps = self.fps or _MILLISECONDS
        return frame_start(frame_at(time + _rounding(fps), fps), fps)

    def _limits(self, fps: Fraction) -> Limits:
        error = _rounding(fps)
        return Limits(
            gap=nearest_frame(self.gap, fps),
            lead=frame_at(self.lead, fps),
            lag=frame_at(self.lag, fps),
            earliest=frames_lasting(self.earliest - error, fps) if self.earliest else 0,
            latest=min(frame_at(self.latest + error, fps), NEVER),
            shortest=frames_lasting(self.guide.min_duration + 1, fps),
            longest=frame_at(self.guide.max_duration, fps),
            linger=frame_at(self.guide.max_linger, fps),
            hold=frame_at(self.hold, fps),
            glimpse=frames_lasting(_GLIMPSE, fps),
            flicker=frames_lasting(FLICKER, fps),
        )

    def schedule(self, captions: Sequence[Speech]) -> list[tuple[int, int]]:
        """Give each caption its start and end."""
        fps = self.fps or _MILLISECONDS
        demands = [
            Demand(
                nearest_frame(start, fps),
                nearest_frame(end, fps),
                frames_lasting(self.need(load), fps),
                nearest_frame(min(onset, start), fps),
            )
            for start, end, load, onset in captions
        ]
        return [
            (frame_start(start, fps), frame_start(end, fps))
            for start, end in place(demands, self._limits(fps))
        ]
