"""What the timeline shows beside the blocks: words, shots, unwritten speech, sounds and reading speed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPen

from subtool.core.model.cue import Cue
from subtool.core.model.guide import Guide
from subtool.core.model.sound import Sound
from subtool.core.text.spoken import deleted_words
from subtool.gui.i18n import tr
from subtool.gui.theme import colours, tinted
from subtool.gui.timeline.scale import Scale
from subtool.rules.languages import load_language

SPEED_LANE = 24
LAST_WORD = 150  # milliseconds past its end that the last word of a cue may take up
_WORDS_FROM = 7.0  # milliseconds a pixel, at which most words have room
_LIMIT_HEIGHT = 0.6  # of the lane


def shows_words(scale: Scale) -> bool:
    return scale.per_pixel <= _WORDS_FROM


def draw_words(painter: QPainter, scale: Scale, cue: Cue, bottom: float) -> None:
    """Draw the spoken words.

    A dotted line is under each doubtful word at any zoom; the words themselves show from close up.
    """
    if doubtful := [word for word in cue.spoken if word.unsure]:
        painter.setPen(QPen(QColor(colours().other), 2, Qt.PenStyle.DotLine))
        painter.drawLines(
            [QLineF(scale.x(word.start), bottom + 1, scale.x(word.end), bottom + 1) for word in doubtful]
        )
    if not shows_words(scale):
        return
    shades, cut, height = colours(), set(deleted_words(cue)), painter.fontMetrics().height() + 2
    font = QFont(painter.font())
    painter.save()
    for index, word in enumerate(cue.spoken):
        until = cue.spoken[index + 1].start if index + 1 < len(cue.spoken) else word.end + LAST_WORD
        box = QRectF(
            round(scale.x(word.start)), bottom - height, (until - word.start) / scale.per_pixel, height
        )
        box.setWidth(min(box.width(), painter.fontMetrics().horizontalAdvance(word.text) + 7))
        font.setStrikeOut(index in cut)
        painter.setFont(font)
        painter.fillRect(box, tinted(shades.base, 0.8))
        painter.fillRect(QRectF(box.left(), box.top() - 4, 1, height + 4), QColor(shades.muted))
        painter.setPen(QColor(shades.link if index in cut else shades.text))
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute
        painter.drawText(box.adjusted(4, 0, 0, 0), flags, word.text)
    painter.restore()


def draw_shots(painter: QPainter, scale: Scale, stage: QRect, shots: Sequence[int]) -> None:
    colour = QColor(colours().good)
    first, stop = bisect_left(shots, scale.time(-4)), bisect_right(shots, scale.time(stage.width() + 4))
    for shot in shots[first:stop]:
        x = round(scale.x(shot))
        painter.fillRect(x, stage.top(), 1, stage.height(), colour)
        painter.fillRect(x - 2, stage.top(), 5, 4, colour)


def draw_unwritten(
    painter: QPainter, scale: Scale, stage: QRect, stretches: Sequence[tuple[int, int]]
) -> None:
    """Hatch the stretches of speech that the transcript lacks."""
    shade = colours().other
    for start, end in stretches:
        box = QRectF(scale.x(start), stage.top(), (end - start) / scale.per_pixel, stage.height())
        if (box := box.intersected(QRectF(stage))).width():
            painter.fillRect(box, QBrush(tinted(shade, 0.35), Qt.BrushStyle.FDiagPattern))
            painter.setPen(QColor(shade))
            painter.drawText(
                box.adjusted(6, 10, 0, 0), Qt.AlignmentFlag.AlignTop, tr("Not in the transcript")
            )


def draw_sounds(
    painter: QPainter, scale: Scale, stage: QRect, sounds: Sequence[Sound], language: str
) -> None:
    """Mark the sounds that have no label, each with the guess at it."""
    shade, guesses = colours().other, load_language(language).sounds
    for sound in sounds:
        left, right = scale.x(sound.start), scale.x(sound.end)
        if right < 0 or left > stage.right():
            continue
        box = QRectF(left, stage.top(), max(right - left, 3), stage.height()).intersected(QRectF(stage))
        painter.fillRect(box, tinted(shade, 0.12))
        painter.fillRect(QRectF(box.left(), box.top(), box.width(), 3), QColor(shade))
        words = guesses.get(sound.kind) or tr("sound")
        if painter.fontMetrics().horizontalAdvance(f"{words}?") + 6 > box.width():
            words = ""
        painter.setPen(QColor(shade))
        # In the middle, as the cue before a sound may linger over its start.
        middle = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter
        painter.drawText(box.adjusted(0, 12, 0, 0), middle, f"{words}?")


def draw_speed(painter: QPainter, scale: Scale, lane: QRect, cues: Sequence[Cue], guide: Guide) -> None:
    """Draw a step for each cue, under or over the dashed line of the limit."""
    shades = colours()
    level = round(lane.bottom() - lane.height() * _LIMIT_HEIGHT)
    calm, fast = ((tinted(shade, 0.2), QColor(shade)) for shade in (shades.link, shades.fast))
    for cue in cues:
        strain = guide.time_for(guide.load(cue.text)) / max(cue.duration, 1)
        top = round(lane.bottom() - lane.height() * min(strain * _LIMIT_HEIGHT, 0.95))
        left, width = round(scale.x(cue.start)), max(round(cue.duration / scale.per_pixel), 1)
        fill, edge = fast if strain > 1 else calm
        painter.fillRect(left, top, width, lane.bottom() - top + 1, fill)
        painter.fillRect(left, top, width, 1, edge)
    painter.setPen(QPen(tinted(shades.muted, 0.8), 1, Qt.PenStyle.DashLine))
    painter.drawLine(QLineF(0, level, lane.right(), level))
