"""The main window. It makes the parts and joins them; each part does its own work."""

from contextlib import ExitStack

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QMainWindow

from subtool.engine.ml.store import ModelStore
from subtool.files import showing_notes
from subtool.gui.captioning import Captioning
from subtool.gui.casting import Casting
from subtool.gui.commands.actions import Actions
from subtool.gui.commands.clipboard import clipboard_commands
from subtool.gui.commands.comments import comment_commands, comment_steps
from subtool.gui.commands.cue import cue_commands, undo_commands
from subtool.gui.commands.engine import engine_commands, speech_commands
from subtool.gui.commands.file import export_commands, file_commands, media_commands
from subtool.gui.commands.help import help_commands
from subtool.gui.commands.navigation import navigation_commands
from subtool.gui.commands.panels import find_commands, panel_commands, spelling_commands, tool_commands
from subtool.gui.commands.playback import playback_commands
from subtool.gui.commands.text import text_commands
from subtool.gui.commands.timing import cue_timing_commands, programme_timing_commands
from subtool.gui.commands.view import view_commands
from subtool.gui.comparing import Comparing
from subtool.gui.cues.corrector import Corrector
from subtool.gui.dialogs.asking import confirm_stopping, dropped_files
from subtool.gui.dialogs.training import TrainingDialog
from subtool.gui.files.autosave import Autosave
from subtool.gui.files.exporter import Exporter
from subtool.gui.files.opener import Opener, blank_document
from subtool.gui.files.recent import RecentMenu
from subtool.gui.files.saver import Saver
from subtool.gui.filling import Filling
from subtool.gui.i18n import tr
from subtool.gui.jobs.ahead import Ahead
from subtool.gui.jobs.engine import Engine
from subtool.gui.log import Log
from subtool.gui.panels.repairs import Repairs
from subtool.gui.panels.speakers import Speakers
from subtool.gui.playback.loader import MediaLoader
from subtool.gui.playback.player import Player
from subtool.gui.playback.vertical import suggest_line_length
from subtool.gui.preferences import Preferences
from subtool.gui.queue.dialog import QueueDialog
from subtool.gui.queue.runner import Queue
from subtool.gui.resyncing import Resyncing
from subtool.gui.reviewing import Reviewing
from subtool.gui.session import Session
from subtool.gui.sounds import SoundReview
from subtool.gui.spelling import Speller
from subtool.gui.theme import Appearance
from subtool.gui.time_format import TimeFormat
from subtool.gui.translating import Translating
from subtool.gui.widgets.pickers import SettingsBar
from subtool.gui.widgets.status import Status
from subtool.gui.widgets.toolbar import Toolbar
from subtool.gui.widgets.track_picker import TrackPicker
from subtool.gui.workspace import Workspace
from subtool.tasks.options import Options, configure

_FIRST_SIZE = QSize(1400, 880)
_FRAME = QSize(16, 48)  # room for the title bar and borders


class Window(QMainWindow):
    file_noted = Signal(str)  # from any thread

    def __init__(self, preferences: Preferences, models: ModelStore, options: Options) -> None:
        super().__init__()
        self.preferences = preferences
        self.log = Log(preferences.folder)
        self._listening = ExitStack()
        self._listening.enter_context(showing_notes(self.file_noted.emit))
        # Queued, as the guide is read before there is a notice to show it in.
        self.file_noted.connect(self._show_note, Qt.ConnectionType.QueuedConnection)
        appearance = Appearance(preferences, self)
        self.session = session = Session(configure(options, blank_document(preferences)), self)
        self.player = player = Player(session, self)
        self.time_format = TimeFormat(session, preferences)
        self.speller = Speller(session, preferences)
        self.workspace = Workspace(session, player, self.time_format, self.speller, preferences)
        self.notice = notice = self.workspace.notice
        self.saver = Saver(session, notice, preferences, self)
        self.exporter = Exporter(session, notice, preferences, self)
        self.opener = Opener(session, self.saver, preferences, options, self)
        self.autosave = Autosave(session, notice, preferences.folder / "recovery")
        self.media = MediaLoader(session, player, notice, preferences, self.opener.choose_media)
        self.engine = Engine(session, player, preferences, models)
        self.reviewing = Reviewing(session, notice)
        self.casting = Casting(session, self.engine, self.workspace.text)
        self.speakers = Speakers(session, player, self.casting, self.workspace.tabs)
        self.captioning = Captioning(session, self.engine, notice, self.reviewing, self.casting)
        self.resyncing = Resyncing(session, self.engine, notice, self.time_format)
        self.translating = Translating(session, self.workspace, notice, preferences)
        self.comparing = Comparing(session, self.workspace.tabs, notice, self.time_format, preferences)
        self.filling = Filling(session, self.engine, self.workspace, notice, preferences)
        self.ahead = Ahead(session, player, self.engine, self._is_quiet)
        self.repairs = Repairs(session, self.engine, self.ahead, self.time_format, notice)
        self.tracks, self.settings = TrackPicker(session), SettingsBar()
        self.queue = QueueDialog(self, Queue(self.engine), session.document.settings)
        workers = self.engine, self.opener, self.exporter, self.media, self.speller, self.comparing
        self.training = TrainingDialog(self, session, self.engine, self.captioning, preferences)
        self.runners = [worker.jobs for worker in (*workers, self.training, self.saver)]
        self.runners += self.exporter.subtitle_jobs, self.comparing.list_jobs
        self.status = Status(session, self.runners)
        self.commands = Actions(self, preferences)
        self.sounds = SoundReview(session, player, self.engine, notice, self.commands)
        self._add_menus()
        self._lay_out()
        self._connect(appearance)
        self._restyle()

    def _add_menus(self) -> None:
        session, player, views, preferences = self.session, self.player, self.workspace, self.preferences
        add, corrector = self.commands.add_menu, Corrector(session, self.speller, views.text, self.notice)
        media, exports = (
            media_commands(self, session, player, self.opener, self.captioning.choose_channel),
            export_commands(self, session, self.exporter, views.picture),
        )
        menu = add(
            tr("&File"),
            file_commands(session, self.opener, self.saver),
            media,
            self.comparing.file_commands(),
            exports,
        )
        menu.insertMenu(self.commands["sample"], RecentMenu(preferences, self.opener.open, self))
        cues = cue_commands(session, player, views.text)
        edits = clipboard_commands(session, player), cues, comment_commands(session, player, views.comments)
        add(tr("&Edit"), undo_commands(session), *edits, find_commands(session, views.tabs, views.finder))
        spelling = spelling_commands(session, corrector, preferences)
        add(tr("Te&xt"), text_commands(session, views.text, self.casting), spelling)
        captions = engine_commands(self, session, self.captioning, self.repairs, self.engine.jobs)
        speech = speech_commands(session, player, self.captioning, self.engine.jobs)
        add(tr("&Captions"), captions, self.resyncing.commands(), speech, self.sounds.commands())
        translating = self.translating
        tracks, both = translating.track_commands(self.opener), translating.export_commands(self.exporter)
        add(tr("T&ranslate"), tracks, self.filling.commands(), translating.cue_commands(), both)
        timing = programme_timing_commands(self, session, self.time_format)
        add(tr("&Timing"), cue_timing_commands(session, player), timing)
        add(tr("&Play"), playback_commands(session, player, preferences))
        going = navigation_commands(session, player, self.notice, self.reviewing, self.time_format)
        add(
            tr("&Go"),
            going,
            comment_steps(session, views.tabs, views.comments),
            self.comparing.step_commands(),
        )
        add(tr("&View"), panel_commands(session, views.tabs), view_commands(views, preferences))
        tools = tool_commands(self, session, preferences, self.queue)
        add(tr("T&ools"), tools, [self.training.command])
        add(tr("&Help"), help_commands(self, self.commands, self.log))

    def _lay_out(self) -> None:
        commands = self.commands
        self.addToolBar(Toolbar(commands, self.tracks, self.settings))
        self.workspace.tabs.add_passing(tr("Fix"), self.repairs)
        self.workspace.arrange(commands, self.engine.jobs)
        self.setCentralWidget(self.workspace)
        self.setStatusBar(self.status)
        self.workspace.setFocus()
        self.setAcceptDrops(True)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.restoreGeometry(self.preferences.state("layout/window"))

    def _connect(self, appearance: Appearance) -> None:
        session, tabs = self.session, self.workspace.tabs
        for source in (self.commands, self.settings, self.player, self.workspace.inspector):
            source.failed.connect(self.notice.warn)
        workers = self.engine, self.opener, self.exporter, self.speller, self.comparing
        writing = self.exporter.subtitle_jobs, self.comparing.list_jobs
        for jobs in (*(worker.jobs for worker in workers), *writing):
            jobs.failed.connect(self.notice.warn)
            jobs.changed.connect(self.commands.refresh)
        for signal in (session.selected, self.player.changed, self.preferences.changed):
            signal.connect(self.commands.refresh)
        for signal in (tabs.currentChanged, self.workspace.comments.moved):
            signal.connect(self.commands.refresh)
        for signal in (session.changed, session.saved):
            signal.connect(self._show_title)
        session.closing.connect(self.notice.hide)
        session.changed.connect(self.notice.drop_news)
        self.workspace.finder.replaced.connect(self.notice.tell)
        self.workspace.welcome.recent.chosen.connect(self.opener.open)
        self.opener.noted.connect(self.captioning.tell_of_opened)
        self.opener.noted.connect(lambda: suggest_line_length(session, self.workspace.suggestion))
        appearance.changed.connect(self._restyle)
        self.settings.picked.connect(self.captioning.change_setting)
        session.changed.connect(lambda: self.settings.show_settings(session.document.settings))
        self.engine.device_found.connect(self.status.device.setText)
        self.media.waveform_changed.connect(self.workspace.timeline.show_waveform)
        self.workspace.problems.known_offers = self.ahead.repairs
        self.ahead.jobs.changed.connect(self.workspace.problems.list.viewport().update)
        self.casting.name_commands(self.commands)
        self.repairs.opened.connect(lambda: tabs.bring(self.repairs))
        self.repairs.closed.connect(lambda: tabs.put_away(self.repairs))

    def _is_quiet(self) -> bool:
        return not any(runner.job for runner in (*self.runners, self.queue.queue.jobs))

    def _restyle(self) -> None:
        self.commands.repaint()
        self.session.announce()

    def _show_title(self) -> None:
        name = self.session.name.replace("[*]", "[*][*]")  # Qt's placeholder for the unsaved mark
        self.setWindowTitle("Subtool[*]" if self.session.blank else f"{name}[*] — Subtool")
        if self.isWindowModified() != self.session.modified:  # Qt tells the window manager every time
            self.setWindowModified(self.session.modified)

    def event(self, event: QEvent) -> bool:
        """On a button or a picker, Space and letters are that control's, not commands."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            pressable = isinstance(self.focusWidget(), QAbstractButton | QComboBox)
            if pressable and event.key() < Qt.Key.Key_Escape and not event.modifiers():
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            (self.notice if self.notice.text else self.workspace.suggestion).hide()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open(dropped_files(event))

    def _show_note(self, note: str) -> None:
        self.notice.advise(note)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.exporter.finish_subtitles()
        unfinished = self.exporter.jobs.job or self.queue.queue.jobs.job or self.training.jobs.job
        if (unfinished and not confirm_stopping(self)) or not self.saver.may_discard():
            event.ignore()
            return
        self.engine.stop()
        for runner in (*self.runners, self.queue.queue.jobs):
            runner.cancel()
        self.ahead.stop()
        self.autosave.close()
        self.media.close()
        self.preferences.setValue("layout/window", self.saveGeometry())
        self.preferences.sync()
        self.log.close()
        self._listening.close()
