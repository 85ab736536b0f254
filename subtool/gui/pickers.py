"""The programme's settings, as a row of pickers."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QWidget

from subtool.core.errors import SubtoolError
from subtool.core.genre import Genre
from subtool.core.guide import Guide
from subtool.formats.rules import genre_names, guide_names, language_names, load_genre, load_guide
from subtool.gui.session import Session
from subtool.gui.translation import tr
from subtool.gui.widgets import label, row, tip

Rule = TypeVar("Rule")
_WIDEST = 17  # characters
_NARROWEST = 70  # pixels


def guide_title(guide: Guide) -> str:
    return f"{tr(guide.label or guide.name)} {guide.max_cpl}/{guide.max_cps:g}"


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
    }


def describe(key: str, value: Any) -> tuple[str, str]:
    """What a setting's value is called, and what it does."""
    if isinstance(value, Guide):
        return guide_title(value), tr(value.description)
    if isinstance(value, Genre):
        return tr(value.label or value.name), tr(value.description)
    if key == "language":
        return tr(language_names().get(value, value)) if value else tr("Detect"), ""
    if key == "segmenter":
        return Path(value).name, value
    return (_styles() | _wordings())[value]


class Picker(QComboBox):
    """One setting. It also shows a value that is not on offer, such as a project's own guide."""

    picked = Signal(str, object)
    failed = Signal(str)

    def __init__(self, key: str, title: str) -> None:
        super().__init__()
        self.key, self.title = key, title
        self._values: list[Any] = []
        self._width = _NARROWEST
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(20)
        self.activated.connect(lambda index: self.picked.emit(key, self._values[index]))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def show_value(self, value: Any) -> None:
        if not self._values or value != self.value:
            self._fill(value)

    def _fill(self, value: Any) -> None:
        offered = list(self._offered())
        self._values = offered if value in offered else [*offered, value]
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
        self._width = min(widest, metrics.averageCharWidth() * _WIDEST) + 42
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(self._width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(_NARROWEST, super().sizeHint().height())

    def _offered(self) -> Iterator[Any]:
        if self.key == "guide":
            return self._loadable(load_guide, guide_names())
        if self.key == "genre":
            return self._loadable(load_genre, genre_names())
        if self.key == "language":
            return iter(["", *sorted(language_names(), key=lambda code: describe("language", code))])
        return iter(_styles() if self.key == "style" else _wordings())

    def _loadable(self, load: Callable[[str], Rule], names: list[str]) -> Iterator[Rule]:
        for name in names:
            try:
                yield load(name)
            except SubtoolError as error:  # a user's faulty file must not take the others with it
                self.failed.emit(str(error))

    def showPopup(self) -> None:
        self._fill(self.value)  # the user may have added a file since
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
    picked = Signal(str)  # what the new value does
    failed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.pickers = {key: Picker(key, title) for key, title in setting_titles().items()}
        self._session = session
        layout = row(spacing=6)
        for picker in self.pickers.values():
            picker.picked.connect(self._pick)
            picker.failed.connect(self.failed)
            layout.addLayout(row(label(picker.title, muted=True), picker, 6, spacing=5))
        self.setLayout(layout)
        session.changed.connect(self.show_settings)

    def show_settings(self) -> None:
        for key, picker in self.pickers.items():
            picker.show_value(getattr(self._session.document.settings, key))

    def _pick(self, key: str, value: object) -> None:
        document = self._session.document
        if value != getattr(document.settings, key):
            self._session.edit(self.pickers[key].title, document.with_settings(**{key: value}))
            name, effect = describe(key, value)
            self.pickers[key].setToolTip(tip(effect))
            self.picked.emit(f"{name}: {effect}" if effect else f"{name}.")
