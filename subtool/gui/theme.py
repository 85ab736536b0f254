"""Colours and fonts. Surfaces are quiet so that violations are the loudest thing on screen."""

from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from subtool.gui.preferences import Preferences

ICONS = Path(str(files("subtool.resources"))) / "icons"
TAB_PADDING = 10
READABLE = 4.5  # the contrast that WCAG 2 asks of text


@dataclass(frozen=True, slots=True)
class Colours:
    window: str
    base: str
    raised: str
    hover: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    link: str
    selected: str
    wave: str
    fast: str
    long: str
    other: str
    good: str


DARK = Colours(
    window="#1d1f23", base="#15171a", raised="#2a2d33", hover="#353941", border="#32363d",
    text="#e7e9ed", muted="#9ba1ac", faint="#5d636d", accent="#2f6fed", link="#7aa7ff", selected="#20314f",
    wave="#566173", fast="#f5b53d", long="#ff6b7a", other="#c29bff", good="#5fcf94",
)  # fmt: skip
LIGHT = Colours(
    window="#f1f2f5", base="#ffffff", raised="#ffffff", hover="#e2e5ea", border="#d5d9e0",
    text="#1b1e24", muted="#59606c", faint="#9aa1ad", accent="#2563dc", link="#1f58c7", selected="#dde9fd",
    wave="#a5b0c2", fast="#955200", long="#c21c38", other="#7039c8", good="#127040",
)  # fmt: skip

_SHEET = Template("""
QMenuBar { background: $window; padding: 2px 4px; }
QMenuBar::item { padding: 4px 9px; border-radius: 4px; }
QMenuBar::item:selected { background: $hover; }
QToolBar { border: 0; border-bottom: 1px solid $border; padding: 2px 8px 6px; spacing: 6px; }
QToolBar::separator { background: $border; width: 1px; margin: 5px 4px; }
QToolButton { border: 1px solid transparent; border-radius: 5px; padding: 4px; }
QPushButton, QComboBox { background: $raised; border: 1px solid $border; border-radius: 5px; }
QPushButton { padding: 5px 14px; }
QToolButton:hover, QPushButton:hover { background: $hover; }
QComboBox:hover { border-color: $muted; }
QToolButton:checked, QToolButton:pressed, QPushButton:pressed { background: $selected; }
QPushButton[primary="true"] { background: $accent; border-color: $accent; color: white; font-weight: 600; }
QPushButton[primary="true"]:hover, QPushButton[primary="true"]:focus { border-color: $text; }
QPushButton:disabled, QPushButton[primary="true"]:disabled
    { background: transparent; border-color: $border; color: $faint; }
QComboBox { padding: 5px 4px 5px 10px; combobox-popup: 0; }
QComboBox::drop-down { border: 0; width: 22px; }
QComboBox::down-arrow { image: url("$icons/chevron-down.svg"); width: 13px; height: 13px; }
QComboBox QAbstractItemView { background: $raised; border: 1px solid $border; outline: 0; }
QComboBox QAbstractItemView::item { padding: 5px 8px; }
QComboBox QAbstractItemView::item:selected { background: $selected; color: $text; }
QLineEdit, QPlainTextEdit, QDoubleSpinBox
    { background: $base; border: 1px solid $border; border-radius: 5px; padding: 3px; }
QLineEdit:disabled, QPlainTextEdit:disabled { background: $window; }
QPlainTextEdit#source { background: transparent; border: 0; padding: 0 6px; }
QDoubleSpinBox:focus,
QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QPushButton:focus, QToolButton:focus
    { border-color: $link; }
QComboBox QLineEdit { background: transparent; border: 0; padding: 0; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QTextBrowser { background: transparent; border: 0; }
QTableView, QListWidget { background: $base; border: 0; outline: 0; }
QHeaderView::section
    { background: $base; color: $muted; border: 0; border-bottom: 1px solid $border; padding: 4px 6px; }
QTreeView::item { padding: 3px 0; }
QTreeView::indicator:indeterminate { background: $selected; border-color: $accent; }
QCheckBox::indicator, QTreeView::indicator {
    width: 13px; height: 13px; border: 1px solid $muted; border-radius: 3px;
}
QCheckBox::indicator:focus { border-color: $link; }
QCheckBox::indicator:checked, QTreeView::indicator:checked {
    background: $accent; border-color: $accent; image: url("$icons/check.svg");
}
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: $faint; border-radius: 2px; margin: 3px; min-height: 28px; min-width: 5px; }
QScrollBar::handle:hover { background: $muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QTabWidget::pane { border: 0; }
QTabBar::tab { color: $muted; padding: 6px ${tab}px 5px; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: $text; }
QTabBar::tab:selected { color: $text; border-color: $link; }
QMenu { background: $raised; border: 1px solid $border; padding: 4px; }
QMenu::item { padding: 5px 20px 5px 10px; border-radius: 4px; }
QMenu::item:selected { background: $selected; }
QMenu::item:disabled { color: $faint; }
QMenu::icon, QMenu::indicator { left: 6px; }
QMenu::separator { height: 1px; background: $border; margin: 4px 6px; }
QSplitter::handle { background: $border; }
QStatusBar { border-top: 1px solid $border; }
QStatusBar::item { border: 0; }
QProgressBar { background: $hover; border: 0; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
QToolTip { background: $raised; color: $text; border: 1px solid $border; padding: 4px; }
QLabel[muted="true"] { color: $muted; }
#arrow { padding: 4px 5px; }
#arrow::menu-indicator { image: url("$icons/chevron-down.svg"); width: 13px; height: 13px; }
#arrow::menu-indicator { subcontrol-position: center; }
#notice QPushButton { border-color: $faint; }
#notice { background: $raised; border-top: 1px solid $faint; }
#more { color: $muted; padding: 4px 20px 4px 6px; }
#more::menu-indicator { image: url("$icons/chevron-down.svg"); width: 13px; height: 13px; }
#more::menu-indicator { subcontrol-position: right center; right: 5px; }
#dropZone { background: $base; border: 1px dashed $faint; border-radius: 14px; }
#recent { background: transparent; }
QFileDialog #backButton { qproperty-icon: url("$icons/arrow-left.svg"); }
QFileDialog #forwardButton { qproperty-icon: url("$icons/arrow-right.svg"); }
QFileDialog #toParentButton { qproperty-icon: url("$icons/arrow-up.svg"); }
#checklist { background: $base; }
#panel { border-top: 1px solid $border; }
""")


@cache  # asked for many times a frame; Appearance clears it
def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


@cache
def tinted(colour: str, opacity: float) -> QColor:
    tint = QColor(colour)
    tint.setAlphaF(opacity)
    return tint


def contrast(first: QColor, second: QColor) -> float:
    """Return the contrast ratio of two colours, from 1 to 21, as WCAG 2 defines it."""

    def luminance(colour: QColor) -> float:
        parts = colour.redF(), colour.greenF(), colour.blueF()
        red, green, blue = (
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def legible(colour: QColor) -> QColor:
    """Fit a colour to the theme: yellow is not legible on a white table, nor blue on a dark one."""
    return _legible(colour.hslHueF(), colour.hslSaturationF(), colours())


@lru_cache(256)
def _legible(hue: float, saturation: float, shades: Colours) -> QColor:
    lightness, step = (0.65, 0.02) if shades is DARK else (0.4, -0.02)
    while contrast(fitted := QColor.fromHslF(hue, saturation, lightness), QColor(shades.selected)) < READABLE:
        lightness += step
    return fitted


def set_text_size(percent: int) -> None:
    """Make all text larger or smaller. Widgets take their measure when they are made, so this comes first."""
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * percent / 100)
    QApplication.setFont(font)


def scaled(font: QFont, factor: float, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    """Return the font at another size, with figures of equal width so that times do not jitter."""
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * factor)
    font.setWeight(weight)
    font.setFeature(QFont.Tag("tnum"), 1)
    return font


def _palette(shades: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(shades.raised), QColor(shades.window))
    for colour, roles in (
        (shades.base, [role.Base, role.AlternateBase]),
        (shades.text, [role.Text, role.WindowText, role.ButtonText]),
        (shades.muted, [role.PlaceholderText]),
        (shades.accent, [role.Highlight, role.Accent]),
        ("white", [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(shades.faint))
    return palette


class Appearance(QObject):
    """The user's choice of "system", "dark" or "light", applied to the whole application."""

    changed = Signal()

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        preferences.changed.connect(self._apply)
        self._apply()

    def _apply(self) -> None:
        system = LIGHT if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light else DARK
        shades = {"dark": DARK, "light": LIGHT}.get(self._preferences.text("appearance"), system)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        sheet = _SHEET.substitute(asdict(shades), icons=ICONS.as_posix(), tab=TAB_PADDING)
        if sheet != application.styleSheet():
            application.setPalette(_palette(shades))
            colours.cache_clear()
            application.setStyleSheet(sheet)
            self.changed.emit()
