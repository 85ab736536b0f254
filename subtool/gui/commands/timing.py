"""The Timing menu."""

from subtool.core import edits
from subtool.core.errors import SubtoolError
from subtool.core.timecode import frame_at, frame_start
from subtool.gui.commands.actions import Command, Commands
from subtool.gui.playback.player import Player
from subtool.gui.session import Session
from subtool.gui.translation import tr


def timing_commands(session: Session, player: Player) -> Commands:
    def playhead() -> int:
        fps = session.document.fps
        return frame_start(frame_at(player.position, fps), fps)

    def set_in() -> None:
        """Past its out point, the cue moves whole."""
        cue, time = session.document.cues[session.current], playhead()
        end = cue.end if time < cue.end else time + cue.duration
        session.edit(tr("Set In"), edits.retime(session.document, session.current, time, end))

    def set_out() -> None:
        cue, time = session.document.cues[session.current], playhead()
        if time <= cue.start:
            raise SubtoolError(tr("The playhead must be after the cue’s in point to set its out point."))
        session.edit(tr("Set Out"), edits.retime(session.document, session.current, cue.start, time))

    chosen = session.has_cue
    return [
        Command("set_in", tr("Set In"), set_in, "F11; I", "arrow-left-to-line", chosen),
        Command("set_out", tr("Set Out"), set_out, "F12; O", "arrow-right-to-line", chosen),
    ]
