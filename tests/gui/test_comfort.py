import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTextBrowser,
    QWidget,
)

from subtool import __version__
from subtool.gui.theme import DARK, LIGHT, colours
from subtool.rules.guides import load_guide

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTextBrowser,
)


def test_the_palette_runs_a_command_by_part_of_its_name(editor):
    editor.press("Ctrl+Shift+P")
    editor.dialog()
    editor.type("cue sou")
    editor.press("Return")
    editor.wait(lambda: editor.texts[0].startswith("["))


def test_no_two_commands_share_a_key(user):
    commands = user.window.commands
    keys = [key.toString() for id in commands.commands for key in commands[id].shortcuts()]
    mnemonics = [f"Alt+{title.partition('&')[2][0].upper()}" for title in commands.menus]
    assert len(set(keys + mnemonics)) == len(keys + mnemonics)


def test_a_remapped_key_is_taken_from_its_old_command_and_remembered(editor, launch, programme):
    editor.do("keys")
    dialog = editor.dialog()
    editor.type("italic")
    editor.press("Return", "Ctrl+L")
    editor.wait(lambda: "no longer runs Lock" in dialog.news.text())
    editor.press("Escape")
    editor.window.close()
    later = launch()
    later.session.reset(programme)
    later.press("Ctrl+L")
    assert later.cues[0].spans and not later.cues[0].locked


def test_preferences_and_layout_carry_over(user, launch, tmp_path):
    user.press("Ctrl+,")
    assert "no folder" in user.fill(Download_them=str(tmp_path / "absent"))
    user.fill(Download_them=str(tmp_path), Genre="Quiz", Run_them="The processor")
    assert (user.window.engine.models.settings.folder, user.window.engine.models.settings.device) == (
        tmp_path,
        "cpu",
    )
    user.do("sample")
    user.settle()
    user.views.arrangement.panes["down"].moveSplitter(450, 1)
    height = user.views.timeline.height()
    user.window.close()
    later = launch()
    later.do("sample")
    later.settle()
    assert later.session.document.settings.genre.name == "quiz"
    assert later.views.timeline.height() == pytest.approx(height, abs=12) and height > 260


def test_an_edited_guide_applies_at_once_and_can_be_kept(editor):
    editor.do("guide")
    assert "cannot be called" in editor.fill(Characters_a_line="60", Keep=True)
    editor.fill(Name='Our "house" style', Shortest="1.2")
    guide = editor.session.document.settings.guide
    assert (guide.max_cpl, guide.min_duration) == (60, 1200) and not editor.session.findings.marks[2]
    assert load_guide("our-house-style") == guide == editor.window.settings.pickers["guide"].value


def test_both_appearances(editor):
    for name, shades in (("light", LIGHT), ("dark", DARK)):
        editor.do(f"appearance_{name}")
        assert colours() == shades
        assert editor.views.timeline.grab().toImage().pixelColor(2, 60).name() == shades.base


@pytest.mark.parametrize(
    "command", ["", "preferences", "guide", "programme", "shift", "keys", "palette", "queue"]
)
def test_every_control_has_a_name_and_takes_the_keyboard(editor, command):
    if command:
        editor.do(command)
    top = QApplication.activeModalWidget() or (editor.window.queue if command else editor.window)
    controls = [
        each
        for each in top.findChildren(QWidget)
        if isinstance(each, CONTROLS)
        and not isinstance(each, QHeaderView)
        and each.window() is top
        and type(each.parent()).__name__ not in ("QComboBox", "QDoubleSpinBox", "QKeySequenceEdit", "QTabBar")
        and not each.objectName().startswith("qt_")
        and each.metaObject().className() != "QTableCornerButton"
    ]
    assert len(controls) > 1
    for control in controls:
        assert control.accessibleName() or QAccessible.queryAccessibleInterface(control).text(
            QAccessible.Text.Name
        )
        assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, control.accessibleName()
    if command:
        top.close()


def test_the_guides_for_closed_captions_stand_under_their_heading(editor):
    picker = editor.window.settings.pickers["guide"]
    picker.offer_all()
    assert picker.findText("TED 42/21") < picker.findText("CLOSED CAPTIONS") < picker.findText("BBC 37/180")


def test_a_guide_is_chosen_from_its_open_list(editor):
    picker = editor.window.settings.pickers["guide"]
    picker.setFocus()
    picker.showPopup()
    wanted = picker.itemText(picker.currentIndex() + 1)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(picker.view(), key)
    editor.wait(lambda: editor.session.document.settings.guide.name != "general")
    assert picker.currentText() == wanted


def test_help_gives_the_version_the_licence_and_the_marks(user):
    for command, expected in (
        ("about", (__version__, "General Public License")),
        ("marks", ("▲", "Too fast")),
    ):
        user.do(command)
        text = " ".join(label.text() for label in user.dialog().findChildren(QLabel))
        assert all(part in text for part in expected) and "http" not in text
        user.press("Escape")


def test_the_guide_editor_leaves_a_limit_that_was_not_touched(editor, programme):
    editor.session.reset(programme.with_settings(guide=programme.settings.guide.overridden(max_cps=16.67)))
    editor.do("guide")
    editor.fill(Characters_a_line="40")
    guide = editor.session.document.settings.guide
    assert (guide.max_cpl, guide.max_cps) == (40, 16.67)
