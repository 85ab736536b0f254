"""The toolbar: files, the programme's settings, and the two steps that every job has."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton, QWidget

from subtool.gui.commands.actions import Actions
from subtool.gui.i18n import tr
from subtool.gui.widgets.basic import STRETCH, ActionButton, boxed, row, tool_button
from subtool.gui.widgets.giving_way import SpareRow
from subtool.gui.widgets.pickers import SettingsBar


def _other_exports(actions: Actions) -> QToolButton:
    """Make the arrow beside Export, where a newcomer looks for the video too."""
    arrow = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    arrow.setObjectName("arrow")
    arrow.setAccessibleName(tr("Other exports"))
    arrow.setToolTip(tr("Other exports"))
    arrow.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    arrow.setMenu(menu := QMenu(arrow))
    menu.addAction(actions["export_several"])
    menu.addMenu(tr("Export Video")).addActions([actions["burn"], actions["mux"]])
    menu.addAction(actions["caption_style"])
    return arrow


class Toolbar(QToolBar):
    """Short of room, it does without the pickers' titles, and then without the icons."""

    def __init__(self, actions: Actions, tracks: QWidget, settings: SettingsBar) -> None:
        super().__init__(tr("Programme"), movable=False)
        icons = (tool_button(actions[name]) for name in ("open", "save", "undo", "redo"))
        tools = boxed(row(*icons, 8, spacing=0))
        generate = ActionButton(actions["generate"], tr("Generate"), primary=True)
        export = boxed(row(ActionButton(actions["export"], tr("Export")), _other_exports(actions), spacing=0))
        layout = row(tools, tracks, *settings.parts, STRETCH, generate, export)
        self.addWidget(SpareRow(layout, [settings.titles, [tools]]))
        self.toggleViewAction().setVisible(False)
