import gc
from contextlib import contextmanager

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLineEdit, QMessageBox

from subtool.core.model.cue import Cue
from subtool.core.model.document import Document, Transcript
from subtool.core.text.words import split_words, spread_times
from subtool.engine.ml.settings import ModelSettings
from subtool.engine.ml.store import ModelStore
from subtool.gui.app import prepare
from subtool.gui.i18n import install_translations
from subtool.gui.jobs.runner import wait_for_jobs
from subtool.gui.preferences import Preferences
from subtool.gui.window import Window

PATIENCE = 600_000  # milliseconds: the first job may have to download the models

# Start, end, text, and what was said where that differs.
SCRIPT = [
    (1000, 4000, "The council says the repairs\nwill take a year.",
     "The council says the repairs will probably take a year."),
    (5000, 6000, "Nobody in the valley believes that.", None),
    (7000, 11000, "The bridge has been closed since the floods of May.", None),
    (12000, 15000, "Drivers face a long detour.", "Well, drivers face a long detour."),
    (16000, 19000, "The bridge may never reopen.", None),
]  # fmt: skip


class User:
    """Works a real window through its keys, its mouse and its dialogs."""

    def __init__(self, window):
        self.window, self.session, self.player = window, window.session, window.player
        self.views, self.notice = window.workspace, window.notice

    @property
    def cues(self):
        return self.session.document.cues

    @property
    def texts(self):
        return [cue.text for cue in self.cues]

    def wait(self, until, patience=20_000):
        """In a true event loop, which lets other threads run. QTest's waits hold the interpreter."""
        loop, poll, limit = QEventLoop(), QTimer(interval=5), QTimer(singleShot=True, interval=patience)
        poll.timeout.connect(lambda: until() and loop.quit())
        limit.timeout.connect(loop.quit)
        poll.start()
        limit.start()
        if not until():
            loop.exec()
        in_time = limit.isActive()
        poll.stop()
        limit.stop()
        assert in_time, f"waited in vain; the window says: {self.notice.text!r}"

    def settle(self):
        self.wait(lambda: not any(runner.job for runner in self.window.runners), PATIENCE)

    def open(self, *paths):
        self.window.opener.open(paths)
        self.settle()

    def activate(self, window=None):
        window = window or self.window
        window.activateWindow()
        self.wait(window.isActiveWindow)

    def press(self, *keys):
        for name in keys:
            if not QApplication.activeWindow() and not QApplication.activePopupWidget():
                self.activate()
            key = QKeySequence(name)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
            QTest.keyClick(target, key.key(), key.keyboardModifiers())

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def do(self, name):
        """For a command that has no key."""
        assert self.window.commands[name].isEnabled()
        self.window.commands[name].trigger()

    def dialog(self):
        self.activate(dialog := QApplication.activeModalWidget())
        return dialog

    def fill(self, **values):
        """Complete the open form, whose fields are named by the start of their labels, and press Enter."""
        form = self.dialog()
        for name, value in values.items():
            field = next(
                field for title, field in form.fields.items() if title.startswith(name.replace("_", " "))
            )
            chosen = field.findText(value) if isinstance(field, QComboBox) else -1
            if chosen >= 0:
                field.setCurrentIndex(chosen)
            elif isinstance(value, bool):
                field.setChecked(value)
            else:
                field.setFocus()
                field.selectAll()
                QTest.keyClicks(field, value)
        QTest.keyClick(form, Qt.Key.Key_Return)
        if form.isVisible():
            return form.mistake.text()
        self.activate()
        return ""

    def pick(self, setting, name, bar=None):
        picker = (bar or self.window.settings).pickers[setting]
        picker.offer_all()
        picker.setCurrentIndex(picker.findText(name, Qt.MatchFlag.MatchStartsWith))
        picker.activated.emit(picker.currentIndex())

    @contextmanager
    def answering(self, *answers):
        """Give each modal dialog in turn a file's path or a button's label. Yields the questions asked."""
        left, asked, seen = list(answers), [], []

        def answer():
            dialog = QApplication.activeModalWidget()
            if dialog is None or dialog in seen:
                return
            if not dialog.isActiveWindow():
                dialog.activateWindow()
                return
            seen.append(dialog)
            QTimer.singleShot(10_000, dialog, dialog.reject)  # rather than hang if the answer is refused
            if not left:
                asked.append("unexpected")
                dialog.reject()
            elif isinstance(dialog, QFileDialog):
                name = dialog.findChild(QLineEdit, "fileNameEdit")
                name.setFocus()
                name.selectAll()
                name.insert(str(left.pop(0)))
                QTimer.singleShot(0, dialog, dialog.accept)
            elif isinstance(dialog, QMessageBox):
                asked.append(dialog.text())
                label = left.pop(0)
                next(each for each in dialog.buttons() if each.text().replace("&", "") == label).click()

        timer = QTimer(interval=5)
        timer.timeout.connect(answer)
        timer.start()
        try:
            yield asked
            exporter = self.window.exporter  # whose question comes once its job has looked at the document
            self.wait(lambda: not (exporter.subtitle_jobs.job or (left and exporter.jobs.job)), PATIENCE)
            exporter.finish_subtitles()
        finally:
            timer.stop()
        assert not left and "unexpected" not in asked


@pytest.fixture(scope="session")
def application(qapp):
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    prepare(qapp)
    return qapp


@pytest.fixture
def french(application):
    translators = install_translations("fr")
    yield
    for translator in translators:
        QCoreApplication.removeTranslator(translator)


@pytest.fixture
def launch(application, qtbot, models, config_folder):
    """Opens a window. All that one test opens share their preferences."""
    windows = []
    gc.disable()  # as in the editor, but not for the tests that come after these

    def launch(models=models, **options):
        preferences = Preferences(config_folder)
        for key in ("warm_up", "spelling", "shots"):
            preferences.put(key, False)
        windows.append(Window(preferences, models, options))
        windows[-1].resize(1400, 880)
        windows[-1].show()
        user = User(windows[-1])
        user.activate()
        return user

    yield launch
    for window in windows:
        window.session.mark_safe(None)
        for runner in (*window.runners, window.queue.queue.jobs):
            runner.cancel()
        window.close()
        window.deleteLater()
    assert wait_for_jobs(PATIENCE / 1000)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()


@pytest.fixture(scope="module")
def tiny(models):
    """The same loaded models, with the smallest Whisper."""
    small = ModelStore(ModelSettings(whisper="tiny"))
    small._loaded = models._loaded
    return small


@pytest.fixture
def user(launch):
    return launch()


@pytest.fixture(scope="session")
def programme(settings):
    """Five cues: the second is too fast, the third too long, and the first and fourth have a cut."""
    cues = [
        Cue(start, end, text, tuple(spread_times(split_words(said or text), start, end)))
        for start, end, text, said in SCRIPT
    ]
    transcript = Transcript(tuple(word for cue in cues for word in cue.spoken), "word", "bridge.json")
    return Document.of(settings, tuple(cues), transcript).with_settings(language="en")


@pytest.fixture
def editor(user, programme):
    """A user with the programme open."""
    user.session.reset(programme)
    QApplication.processEvents()
    return user
