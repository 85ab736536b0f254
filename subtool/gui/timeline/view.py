"""The timeline: what is in view, and what the mouse does there."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from subtool.gui.marks import Mark, violation_text
from subtool.gui.playback.player import Player
from subtool.gui.preferences import Preferences
from subtool.gui.session import Session
from subtool.gui.theme import colours, scaled
from subtool.gui.timeline.dragging import Drag, Grip, spot
from subtool.gui.timeline.lanes import SPEED_LANE, WORDS_FROM, draw_speed, draw_words
from subtool.gui.timeline.painting import PLAYHEAD_REACH, RULER, draw_block, draw_playhead, draw_ruler
from subtool.gui.timeline.scale import Scale
from subtool.gui.translation import tr
from subtool.gui.widgets import tip

if TYPE_CHECKING:
    from subtool.gui.timeline.waveform import Waveform

_GRIP = 6  # pixels
_INSET = 6


class Timeline(QWidget):
    scrolled = Signal()
    spotted = Signal()  # a new cue waits for its text

    def __init__(self, session: Session, player: Player, preferences: Preferences) -> None:
        super().__init__()
        self.scale = Scale()
        self.waveform: Waveform | None = None
        self._session, self._player, self._preferences = session, player, preferences
        self._backdrop: tuple[object, QPixmap] = (None, QPixmap())
        self._playhead = 0
        self._pressed: QPointF | None = None
        self._drag: Drag | None = None
        self._dragged = False
        self.setAccessibleName(tr("Timeline"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumHeight(150)
        self.setFont(scaled(self.font(), 0.95))
        session.selected.connect(self._redraw)
        player.moved.connect(self._follow)

    def show_waveform(self, waveform: "Waveform | None") -> None:
        self.waveform = waveform
        self.update()

    def set_scale(self, scale: Scale) -> None:
        latest = max(self._player.duration, self._player.position) - self.width() * scale.per_pixel / 4
        self.scale = scale.placing(min(scale.start, latest), 0)
        self.update()
        self.scrolled.emit()

    def zoom(self, factor: float) -> None:
        x = self.scale.x(self._player.position)
        self.set_scale(self.scale.zoomed(factor, x if 0 <= x <= self.width() else self.width() / 2))

    def block(self, index: int) -> QRectF:
        cue = self._session.document.cues[index]
        left, right = round(self.scale.x(cue.start)), round(self.scale.x(cue.end))
        return QRectF(
            left, RULER + _INSET, max(right - left, 2), self.height() - RULER - SPEED_LANE - _INSET - 2
        )

    def _redraw(self) -> None:
        self.update()

    def _follow(self, time: int) -> None:
        """Turn the page when the playhead nears the edge; otherwise repaint only where it was and is."""
        following = not self._player.playing or self._preferences.flag("follow")
        if following and not self._pressed and not 0 <= self.scale.x(time) <= self.width() * 0.9:
            self.set_scale(self.scale.placing(time, self.width() * (0.1 if self._player.playing else 0.3)))
        for moment in (self._playhead, time):
            x = round(min(max(self.scale.x(moment), -99), self.width() + 99))
            self.update(QRect(x - PLAYHEAD_REACH, 0, 2 * PLAYHEAD_REACH + 1, self.height()))
        self._playhead = time

    def paintEvent(self, event: QPaintEvent) -> None:
        session, area = self._session, event.rect()
        shown = session.between(self.scale.time(area.left() - 3), self.scale.time(area.right() + 3))
        cues, guide = session.document.cues, session.document.settings.guide
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn_backdrop())
            for index in shown:
                marks = Mark(session.findings.marks[index])
                draw_block(painter, self.block(index), cues[index], marks, session.is_selected(index), guide)
            if self.scale.per_pixel <= WORDS_FROM:
                bottom = self.height() - SPEED_LANE - self.fontMetrics().height() - 10
                # Words may be said a little outside their cue.
                for index in session.between(
                    self.scale.time(area.left()) - 2000, self.scale.time(area.right()) + 2000
                ):
                    draw_words(painter, self.scale, cues[index], bottom)
            lane = QRect(0, self.height() - SPEED_LANE, self.width(), SPEED_LANE)
            draw_speed(painter, self.scale, lane, [cues[index] for index in shown], guide)
            draw_playhead(painter, self.scale.x(self._player.position), self.height())

    def _drawn_backdrop(self) -> QPixmap:
        """The ruler and the waveform, which stay the same while cues are edited or the media plays."""
        density, shades, zero = self.devicePixelRatioF(), colours(), self._session.document.start_timecode
        key = self.scale, self.size(), density, shades, zero, self.waveform
        if key != self._backdrop[0]:
            pixmap = QPixmap(self.size() * density)
            pixmap.setDevicePixelRatio(density)
            pixmap.fill(QColor(shades.base))
            with QPainter(pixmap) as painter:
                painter.setFont(scaled(self.font(), 0.92))
                draw_ruler(painter, self.scale, self.width(), zero)
                if self.waveform:
                    # Between a block's two lines of text and its figures.
                    pitch = self.fontMetrics().height()
                    area = self.rect().adjusted(0, RULER + 2 * pitch + 14, 0, -pitch - 8 - SPEED_LANE)
                    size = area.size() * density
                    start, end = self.scale.start, self.scale.time(self.width())
                    height = max(size.height(), 1)
                    painter.drawImage(
                        area, self.waveform.image(start, end, size.width(), height, shades.wave)
                    )
            self._backdrop = key, pixmap
        return self._backdrop[1]

    def _hit(self, point: QPointF) -> tuple[int, Grip] | None:
        x = point.x()
        if point.y() < RULER:
            return None
        near = self._session.between(self.scale.time(x - _GRIP), self.scale.time(x + _GRIP))
        if not near:
            return None
        # The block under the pointer, else the nearest; where two overlap, the selected one.
        index = min(
            near,
            key=lambda index: (
                max(self.block(index).left() - x, x - self.block(index).right(), 0),
                index != self._session.current,
            ),
        )
        box = self.block(index)
        grip = min(_GRIP, box.width() / 3)
        return index, "start" if x <= box.left() + grip else "end" if x >= box.right() - grip else "whole"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._pressed, self._dragged = event.position(), False
        time = self.scale.time(event.position().x())
        if hit := self._hit(event.position()):
            self._session.select(hit[0])
            shared = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            self._drag = Drag(self._session, hit[1], time, self._player.position, shared)
        else:
            self._player.seek(time)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._pressed is None:
            hit = self._hit(event.position())
            edge = hit is not None and hit[1] != "whole"
            self.setCursor(Qt.CursorShape.SizeHorCursor if edge else Qt.CursorShape.ArrowCursor)
        elif self._pressed.y() < RULER:
            self._player.seek(self.scale.time(min(max(x, 0), self.width())))
        elif not self._drag:
            if abs(x - self._pressed.x()) >= QApplication.startDragDistance():
                times = self.scale.time(self._pressed.x()), self.scale.time(x)
                self._drag, self._dragged = spot(self._session, *times, self._player.position), True
                self.spotted.emit()
        elif self._dragged or abs(x - self._pressed.x()) >= QApplication.startDragDistance() / 2:
            self._dragged = True
            free = event.modifiers() & Qt.KeyboardModifier.ShiftModifier or not self._preferences.flag("snap")
            self._drag.move_to(self.scale.time(x), 0 if free else _GRIP * self.scale.per_pixel)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag and not self._dragged:
            self._player.seek(self.scale.time(event.position().x()))
        self._pressed = self._drag = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if hit := self._hit(event.position()):
            cue = self._session.document.cues[hit[0]]
            self._player.play_range(cue.start, cue.end)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta().x() or event.angleDelta().y()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.set_scale(self.scale.zoomed(1.25 ** (turn / 120), event.position().x()))
        else:
            self.set_scale(self.scale.placing(self.scale.start, turn))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            hit = self._hit(QPointF(event.pos()))
            found = self._session.findings.violations[hit[0]] if hit else []
            text = "\n".join(map(violation_text, found))
            if event.pos().y() > self.height() - SPEED_LANE:
                text = tr("Reading speed. The dashed line is the guide’s limit.")
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().event(event)
