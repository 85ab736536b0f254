"""Moving and trimming a cue with the mouse."""

from collections.abc import Iterable
from typing import Literal

from subtool.core import edits
from subtool.core.timecode import frame_at, frame_start
from subtool.gui.session import Session
from subtool.gui.translation import tr

Grip = Literal["start", "end", "whole"]


class Drag:
    """One drag of the current cue, which is one undo step."""

    def __init__(self, session: Session, grip: Grip, time: int, playhead: int) -> None:
        self._session, self._grip, self._from = session, grip, time
        cues, index = session.document.cues, session.current
        self._origin = self._latest = cues[index]
        gap = edits.safe_gap(session.document)
        self._start_stops = [playhead, *(cue.end + gap for cue in cues[max(index - 1, 0) : index])]
        self._end_stops = [playhead, *(cue.start - gap for cue in cues[index + 1 : index + 2])]

    def move_to(self, time: int, reach: float) -> None:
        """An edge within `reach` of a neighbour's gap or the playhead sticks there; otherwise on a frame."""
        session, origin, shift = self._session, self._origin, time - self._from
        if session.cue is not self._latest:  # an undo or a job's result took it away
            return
        fps, grip = session.document.fps, self._grip
        frame = frame_start(1, fps)
        stops = [stop - origin.start for stop in self._start_stops] * (grip != "end")
        stops += [stop - origin.end for stop in self._end_stops] * (grip != "start")
        edge = origin.end if grip == "end" else origin.start
        on_frame = frame_start(frame_at(edge + shift + frame // 2, fps), fps) - edge
        shift = _nearest(stops, shift, reach, on_frame)
        if grip == "whole":
            shift = max(shift, -origin.start)
            start, end = origin.start + shift, origin.end + shift
        elif grip == "start":
            start, end = min(origin.start + shift, origin.end - frame), origin.end
        else:
            start, end = origin.start, max(origin.end + shift, origin.start + frame)
        if (start, end) != (self._latest.start, self._latest.end):
            moved = edits.retime(session.document, session.current, start, end)
            session.edit(tr("Move") if grip == "whole" else tr("Trim"), moved, run=self)
            self._latest = session.document.cues[session.current]


def _nearest(stops: Iterable[int], shift: int, reach: float, otherwise: int) -> int:
    near = [stop for stop in stops if abs(stop - shift) <= reach]
    return min(near, key=lambda stop: abs(stop - shift), default=otherwise)
