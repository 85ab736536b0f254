"""The main window. It makes the parts and joins them; each part does its own work."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QMainWindow, QToolBar

from subtool.engine.models import Models
from subtool.gui.captioning import Captioning
from subtool.gui.clock import Clock
from subtool.gui.commands.actions import SEPARATOR, Actions
from subtool.gui.commands.cue import cue_commands, undo_commands
from subtool.gui.commands.engine import engine_commands
from subtool.gui.commands.file import file_commands, quit_commands
from subtool.gui.commands.going import going_commands
from subtool.gui.commands.playback import playback_commands
from subtool.gui.commands.timing import timing_commands
from subtool.gui.commands.view import view_commands
from subtool.gui.files.opener import Configure, Opener, blank_document
from subtool.gui.files.recent import RecentMenu
from subtool.gui.files.saver import Saver
from subtool.gui.notice import Notice
from subtool.gui.panels.repairs import Repairs
from subtool.gui.pickers import SettingsBar
from subtool.gui.playback.loader import MediaLoader
from subtool.gui.playback.player import Player
from subtool.gui.preferences import Preferences
from subtool.gui.session import Session
from subtool.gui.status import Status
from subtool.gui.theme import Appearance
from subtool.gui.translation import tr
from subtool.gui.widgets import STRETCH, ActionButton, boxed, row, tool_button
from subtool.gui.workspace import Workspace

_FIRST_SIZE = QSize(1400, 880)


class Window(QMainWindow):
    def __init__(self, preferences: Preferences, models: Models, configure: Configure) -> None:
        super().__init__()
        self.preferences = preferences
        appearance = Appearance(preferences, self)
        self.session = session = Session(configure(blank_document(preferences)), self)
        self.player = player = Player(session, self)
        self.clock = Clock(session, preferences)
        self.workspace = Workspace(session, player, self.clock, preferences)
        self.notice = notice = Notice(self.workspace)
        self.saver = Saver(session, notice, preferences, self)
        self.opener = Opener(session, self.saver, preferences, configure, self)
        self.media = MediaLoader(session, player, notice, self.opener.choose_media)
        self.engine = Captioning(session, player, notice, preferences, models)
        self.repairs = Repairs(session, self.engine, self.clock, notice)
        self.settings = SettingsBar(session)
        self.status = Status(session, [self.engine.jobs, self.opener.jobs, self.media.jobs])
        self.commands = Actions(self, preferences)
        self._add_menus()
        self._lay_out()
        self._connect(appearance)
        self._restyle()

    def _add_menus(self) -> None:
        session, player, views, add = self.session, self.player, self.workspace, self.commands.add_menu
        menu = add(tr("&File"), [*file_commands(session, self.opener, self.saver), *quit_commands(self)])
        menu.insertMenu(self.commands["sample"], RecentMenu(self.preferences, self.opener.open, self))
        add(tr("&Edit"), [*undo_commands(session), SEPARATOR, *cue_commands(session, player, views.text)])
        add(tr("&Captions"), engine_commands(session, self.engine, self.repairs))
        add(tr("&Timing"), timing_commands(session, player))
        add(tr("&Play"), playback_commands(session, player, self.preferences))
        add(tr("&Go"), going_commands(session, player, self.notice))
        add(tr("&View"), view_commands(views.timeline, self.preferences))

    def _lay_out(self) -> None:
        commands, toolbar = self.commands, QToolBar(tr("Programme"), movable=False)
        tools = row(*(tool_button(commands[name]) for name in ("open", "save", "undo", "redo")), spacing=0)
        generate = ActionButton(commands["generate"], tr("Generate"), primary=True)
        export = ActionButton(commands["export"], tr("Export"))
        toolbar.addWidget(boxed(row(tools, 10, self.settings, generate, STRETCH, export)))
        toolbar.toggleViewAction().setVisible(False)
        self.addToolBar(toolbar)
        self.workspace.tabs.add(self.repairs, tr("Fix"), passing=True)
        self.workspace.arrange(commands, self.engine.jobs)
        self.setCentralWidget(self.workspace)
        self.setStatusBar(self.status)
        self.workspace.setFocus()
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(_FIRST_SIZE))
        self.restoreGeometry(self.preferences.state("layout/window"))

    def _connect(self, appearance: Appearance) -> None:
        session, tabs = self.session, self.workspace.tabs
        inspector, jobs = self.workspace.inspector, self.engine.jobs
        for source in (self.commands, self.settings, self.player, inspector, jobs, self.opener.jobs):
            source.failed.connect(self.notice.warn)
        for signal in (session.selected, self.player.changed, jobs.changed, self.preferences.changed):
            signal.connect(self.commands.refresh)
        for signal in (session.changed, session.saved):
            signal.connect(self._show_title)
        session.replaced.connect(self.notice.hide)
        appearance.changed.connect(self._restyle)
        self.settings.picked.connect(self.engine.offer_regeneration)
        self.engine.device_found.connect(self.status.device.setText)
        self.media.waveform_changed.connect(self.workspace.timeline.show_waveform)
        self.repairs.opened.connect(lambda: tabs.bring(self.repairs))
        self.repairs.closed.connect(lambda: tabs.put_away(self.repairs))

    def _restyle(self) -> None:
        self.commands.repaint()
        self.session.announce()

    def _show_title(self) -> None:
        name = self.session.name.replace("[*]", "[*][*]")  # Qt's placeholder for the unsaved mark
        self.setWindowTitle("Subtool[*]" if self.session.blank else f"{name}[*] — Subtool")
        self.setWindowModified(self.session.modified)

    def event(self, event: QEvent) -> bool:
        """Space plays, except on a control that it is the key for."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            pressable = isinstance(self.focusWidget(), QAbstractButton | QComboBox)
            if pressable and event.key() == Qt.Key.Key_Space and not event.modifiers():
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.notice.hide()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.saver.may_discard():
            event.ignore()
            return
        self.engine.stop()
        self.opener.jobs.cancel()
        self.media.jobs.cancel()
        self.player.load(None)
        self.workspace.save_layout()
        self.preferences.setValue("layout/window", self.saveGeometry())
        self.preferences.sync()
