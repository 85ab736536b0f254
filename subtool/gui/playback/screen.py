"""The picture, with the caption drawn as viewers will see it."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QResizeEvent
from PySide6.QtMultimediaWidgets import QGraphicsVideoItem
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from subtool.core.cue import Cue
from subtool.gui.playback.player import Player
from subtool.gui.preferences import Preferences
from subtool.gui.session import Session
from subtool.gui.styled import laid_lines
from subtool.gui.translation import tr

_WIDESCREEN = QSizeF(16, 9)
_TEXT_HEIGHT = 1 / 19  # of the picture
_SAFE_MARGIN = 0.06
_SAFE_AREAS = 0.035, 0.05  # action and graphics


def _inset(frame: QRectF, margin: float) -> QRectF:
    across, down = frame.width() * margin, frame.height() * margin
    return frame.adjusted(across, down, -across, -down)


class Screen(QGraphicsView):
    """A label over a video widget is invisible, so the video is an item in a scene."""

    def __init__(self, session: Session, player: Player, preferences: Preferences) -> None:
        super().__init__()
        self.captions: list[Cue] = []
        self._session, self._player, self._preferences = session, player, preferences
        self.setAccessibleName(tr("Video"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setMinimumSize(280, 160)
        self.setBackgroundBrush(QColor("#0b0c0e"))
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setScene(QGraphicsScene(self))
        self.video = QGraphicsVideoItem()
        self.scene().addItem(self.video)
        player.show_on(self.video)
        player.moved.connect(self._refresh)
        preferences.changed.connect(self._show_media)
        player.changed.connect(self._show_media)
        session.changed.connect(self._refresh)

    def _show_media(self) -> None:
        self.video.setVisible(bool(self._player.media and self._player.media.has_video))
        self.viewport().update()

    def _refresh(self) -> None:
        time, cues = self._player.position, self._session.document.cues
        captions = [cues[index] for index in self._session.between(time, time)]
        if captions != self.captions:
            self.captions = captions
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setSceneRect(QRectF(self.viewport().rect()))
        self.video.setSize(self.sceneRect().size())

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        has_picture = self.video.isVisible() and not self.video.nativeSize().isEmpty()
        shape = self.video.nativeSize() if has_picture else _WIDESCREEN
        frame = QRectF(QPointF(), shape.scaled(self.sceneRect().size(), Qt.AspectRatioMode.KeepAspectRatio))
        frame.moveCenter(self.sceneRect().center())
        if not self.video.isVisible():
            painter.fillRect(frame, QColor("#24272d"))
            painter.setPen(QColor("#8d939e"))
            painter.drawText(
                frame,
                Qt.AlignmentFlag.AlignCenter,
                tr("Audio only") if self._player.media else tr("No video"),
            )
        if self._preferences.flag("safe_areas"):
            painter.setPen(QPen(QColor(255, 255, 255, 150), 1, Qt.PenStyle.DashLine))
            for margin in _SAFE_AREAS:
                painter.drawRect(_inset(frame, margin))
        taken: dict[int, float] = {}  # overlapping cues stack, as they do in players
        for cue in self.captions:
            offset = taken.get(cue.position, 0)
            taken[cue.position] = offset + self._draw_caption(painter, cue, frame, offset)

    def _draw_caption(self, painter: QPainter, cue: Cue, frame: QRectF, offset: float) -> float:
        safe = _inset(frame, _SAFE_MARGIN)
        widest = safe.width() / (self._session.document.settings.guide.max_cpl * 0.52)
        font = QFont(self.font())
        font.setPixelSize(max(round(min(frame.height() * _TEXT_HEIGHT, widest)), 6))
        font.setWeight(QFont.Weight.Medium)
        pitch, padding = round(QFontMetricsF(font).height()), font.pixelSize() / 3
        height = pitch * len(cue.lines)
        level, side = divmod(cue.position - 1, 3)
        top = round(safe.bottom() - height - (safe.height() - height) * level / 2)
        y = top + (offset if level else -offset)
        painter.setPen(QColor("white"))
        for layout in laid_lines(cue, font, None):
            width = layout.lineAt(0).naturalTextWidth()
            x = safe.left() + (safe.width() - width) * side / 2
            if width:
                painter.fillRect(QRectF(x - padding, y, width + 2 * padding, pitch), QColor(0, 0, 0, 190))
            layout.draw(painter, QPointF(x, y))
            y += pitch
        return height
