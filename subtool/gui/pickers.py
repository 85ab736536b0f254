"""The programme's settings, as a row of pickers."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QWidget

from subtool.core.document import Settings
from subtool.core.errors import SubtoolError
from subtool.core.genre import Genre
from subtool.core.guide import Guide
from subtool.formats.rules import genre_names, guide_names, language_names, load_genre, load_guide
from subtool.gui.translation import tr
from subtool.gui.widgets import label, row, tip

_WIDEST = 17  # characters
_NARROWEST = 70  # pixels


def guide_title(guide: Guide) -> str:
    speed = "" if guide.reading_times else f"/{guide.max_wpm or guide.max_cps:g}"
    return f"{tr(guide.label or guide.name)} {guide.max_cpl}{speed}"


def _styles() -> dict[str, tuple[str, str]]:
    return {
        "stock": (tr("Prepared"), tr("Short, self-contained sentences, in tight sync.")),
        "online": (tr("Live"), tr("Closer to the speech, and may lag more.")),
    }


def _wordings() -> dict[str, tuple[str, str]]:
    return {
        "verbatim": (tr("Verbatim"), tr("Every word as given.")),
        "clean": (tr("Clean"), tr("Without filled pauses, stutters and false starts.")),
        "condense": (tr("Condense"), tr("Clean, and cut only where reading time runs out.")),
        "rewrite": (tr("Rewrite"), tr("Condense, and reword where that loses less than a cut.")),
    }


def describe(key: str, value: Any) -> tuple[str, str]:
    """What a setting's value is called, and what it does."""
    if isinstance(value, Guide):
        return guide_title(value), tr(value.description)
    if isinstance(value, Genre):
        return tr(value.label or value.name), tr(value.description)
    if key == "language":
        return tr(language_names().get(value, value)) if value else tr("Detect"), ""
    return (_styles() | _wordings())[value]


def offered(key: str, complain: Callable[[str], object]) -> list[Any]:
    """The values to choose a setting from."""
    if key == "language":
        return ["", *sorted(language_names(), key=lambda code: describe("language", code))]
    if key not in ("guide", "genre"):
        return list(_styles() if key == "style" else _wordings())
    rules: list[Guide | Genre] = []
    for name in guide_names() if key == "guide" else genre_names():
        try:
            rules.append(load_guide(name) if key == "guide" else load_genre(name))
        except SubtoolError as error:  # a user's faulty file must not take the others with it
            complain(str(error))
    return rules


class Picker(QComboBox):
    """One setting. It also shows a value that is not on offer, such as a project's own guide."""

    picked = Signal(str, object)
    failed = Signal(str)

    def __init__(self, key: str, title: str) -> None:
        super().__init__()
        self.key, self.title = key, title
        self._values: list[Any] = []
        self._settings: Settings | None = None
        self._width = _NARROWEST
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(20)
        self.activated.connect(lambda index: self.picked.emit(key, self._values[index]))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def show_setting(self, settings: Settings) -> None:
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
        values = offered(self.key, self.failed.emit) if values is None else values
        if self.key == "guide":
            values = [guide.for_language(self._settings.language) for guide in values]
        self._values = values if value in values else [*values, value]
        self.clear()
        for index, each in enumerate(self._values):
            name, effect = describe(self.key, each)
            self.addItem(name)
            self.setItemData(index, tip(effect), Qt.ItemDataRole.ToolTipRole)
        self.setCurrentIndex(self._values.index(value))
        self.setToolTip(tip(describe(self.key, value)[1] or self.title))
        metrics = self.fontMetrics()
        widest = max(metrics.horizontalAdvance(self.itemText(index)) for index in range(self.count()))
        self.view().setMinimumWidth(widest + 40)
        most = metrics.averageCharWidth() * _WIDEST
        self._width = (most if self.key == "guide" else min(widest, most)) + 42
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(self._width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(_NARROWEST, super().sizeHint().height())

    def showPopup(self) -> None:
        self.offer_all()  # the user may have added a file since
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def setting_titles() -> dict[str, str]:
    return {
        "genre": tr("Genre"),
        "style": tr("Style"),
        "guide": tr("Guide"),
        "wording": tr("Wording"),
        "language": tr("Language"),
    }


class SettingsBar(QWidget):
    picked = Signal(str, object)
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.pickers = {key: Picker(key, title) for key, title in setting_titles().items()}
        layout = row(spacing=6)
        self._titles = [label(picker.title, muted=True) for picker in self.pickers.values()]
        for title, picker in zip(self._titles, self.pickers.values(), strict=True):
            picker.picked.connect(self.picked)
            picker.failed.connect(self.failed)
            layout.addLayout(row(title, picker, 6, spacing=5))
        self.setLayout(layout)

    def show_titles(self, shown: bool) -> None:
        for title in self._titles:
            title.setVisible(shown)

    def show_settings(self, settings: Settings) -> None:
        for picker in self.pickers.values():
            picker.show_setting(settings)
