"""The programme's settings, as a row of pickers."""

from typing import Any

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QPaintEvent,
    QStandardItem,
    QStandardItemModel,
    QWheelEvent,
)
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox, QStylePainter, QWidget

from subtool.core.model.document import Settings
from subtool.core.model.guide import Guide
from subtool.gui.choices import describe, offered, setting_titles
from subtool.gui.i18n import tr
from subtool.gui.theme import colours, scaled
from subtool.gui.widgets.basic import label, tip

_WIDEST = 40  # characters: only a name that a user gave is longer
_AROUND = 40  # pixels: the padding and the arrow


def _grouped(guides: list[Guide]) -> list[Guide | None]:
    """Put the guides for deaf viewers last, behind a None for their heading."""
    plain, closed = ([guide for guide in guides if guide.sdh == sdh] for sdh in (False, True))
    return [*plain, None, *closed] if plain and closed else [*guides]


class Picker(QComboBox):
    """One setting. It also shows a value that is not on offer, such as a project's own guide."""

    picked = Signal(str, object)
    failed = Signal(str)

    def __init__(self, key: str, title: str) -> None:
        super().__init__()
        self.key, self.title = key, title
        self._values: list[Any] = []
        self._settings: Settings | None = None
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(20)
        self.currentIndexChanged.connect(self.updateGeometry)
        self.activated.connect(lambda index: self.picked.emit(key, self._values[index]))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def show_setting(self, settings: Settings) -> None:
        """Show this picker's value in the settings, if it has changed."""
        before, self._settings = self._settings, settings
        if before is not settings and (
            not before or getattr(before, self.key) != getattr(settings, self.key)
        ):
            # Reading every guide would slow start-up, so that waits until the user comes to this picker.
            self._fill([] if self.key == "guide" and not self.hasFocus() else None)

    def offer_all(self) -> None:
        self._fill(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:  # as the list closes, a choice is on its way
            self.offer_all()
        super().focusInEvent(event)

    def _fill(self, values: list[Any] | None) -> None:
        assert self._settings
        value = getattr(self._settings, self.key)
        if values is None:
            values = offered(self.key, self.failed.emit)
        if self.key == "guide":
            values = [guide.for_language(self._settings.language) for guide in values]
        self._values = values if value in values else [*values, value]
        if self.key == "guide":
            self._values = _grouped(self._values)
        self.clear()
        for index, each in enumerate(self._values):
            if each is None:
                self._add_heading(tr("Closed captions"))
                continue
            name, effect = describe(self.key, each)
            self.addItem(name)
            self.setItemData(index, tip(effect), Qt.ItemDataRole.ToolTipRole)
        self.setCurrentIndex(self._values.index(value))
        self.setToolTip(tip(describe(self.key, value)[1] or self.title))
        self._fit_width()

    def _add_heading(self, text: str) -> None:
        heading, font, model = (
            QStandardItem(text.upper()),
            scaled(self.font(), 0.85, QFont.Weight.Bold),
            self.model(),
        )
        assert isinstance(model, QStandardItemModel)
        heading.setFont(font)
        heading.setForeground(QColor(colours().muted))
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        model.appendRow(heading)

    def _fit_width(self) -> None:
        metrics = self.fontMetrics()
        widest = max(metrics.horizontalAdvance(self.itemText(index)) for index in range(self.count()))
        self.view().setMinimumWidth(widest + 40)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = min(metrics.horizontalAdvance(self.currentText()), metrics.averageCharWidth() * _WIDEST)
        return QSize(width + _AROUND, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint as Qt does, but end a name that is too long with an ellipsis."""
        option, room = QStyleOptionComboBox(), self.width() - _AROUND + 2
        self.initStyleOption(option)
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.offer_all()  # the user may have added a file since
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SettingsBar(QObject):
    """A picker for each setting, behind its title. `parts` are to be laid out in a row."""

    picked = Signal(str, object)
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.pickers = {key: Picker(key, title) for key, title in setting_titles().items()}
        self.titles = [label(picker.title, muted=True) for picker in self.pickers.values()]
        self.parts: list[QWidget] = []
        for title, picker in zip(self.titles, self.pickers.values(), strict=True):
            picker.picked.connect(self.picked)
            picker.failed.connect(self.failed)
            title.setIndent(6)
            self.parts += title, picker

    def show_settings(self, settings: Settings) -> None:
        for picker in self.pickers.values():
            picker.show_setting(settings)
