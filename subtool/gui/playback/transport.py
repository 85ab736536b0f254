"""The buttons and the clock under the picture."""

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from subtool.core.timecode import format_clock
from subtool.gui.commands.actions import Actions
from subtool.gui.playback.player import Player
from subtool.gui.session import Session
from subtool.gui.theme import scaled
from subtool.gui.widgets import STRETCH, ElidedLabel, label, row, tool_button


class Transport(QWidget):
    def __init__(self, session: Session, player: Player, actions: Actions) -> None:
        super().__init__()
        self._session, self._player = session, player
        self._clock, self._length = label(), ElidedLabel(muted=True)
        self._clock.setFont(scaled(self.font(), 1.25, QFont.Weight.DemiBold))
        self._clock.setAccessibleName("Playhead")
        moving = ("previous_cue", "previous_frame", "play", "next_frame", "next_cue")
        timing = ("play_cue", "set_in", "set_out")
        zooming = ("zoom_out", "zoom_in")
        self.setLayout(
            row(
                *(tool_button(actions[name]) for name in moving),
                *(10, self._clock, 6, self._length, STRETCH),
                *(tool_button(actions[name]) for name in timing),
                10,
                *(tool_button(actions[name]) for name in zooming),
                spacing=0,
                margins=(8, 5, 8, 5),
            )
        )
        player.moved.connect(self._show_position)
        player.changed.connect(self._show_length)
        session.changed.connect(self._show_length)

    def _show_position(self) -> None:
        self._clock.setText(format_clock(self._session.document.start_timecode + self._player.position))

    def _show_length(self) -> None:
        length = format_clock(self._player.duration)[:-4]
        self._length.setText(f"{length} · {float(self._session.document.fps):.5g} fps")
        self._show_position()
