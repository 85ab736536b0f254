"""Random actions in the real window, with real models. It needs a display, such as xvfb-run's."""

import argparse
import faulthandler
import logging
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QToolButton,
    QWidget,
)
from window import open_window, programme, start_application, wait

from subtool.core.edits.retiming import sync
from subtool.core.edits.speakers import with_speaker_table
from subtool.core.model.looks import voice_id
from subtool.core.model.sound import Sound
from subtool.core.progress import silent
from subtool.engine.ml.settings import ModelSettings
from subtool.engine.ml.store import ModelStore
from subtool.engine.striking import toggle_word
from subtool.formats.output import write_subtitles
from subtool.formats.project.project_file import save_project
from subtool.formats.sample import sample_paths
from subtool.gui.dialogs.form import Form
from subtool.gui.dialogs.palette import Palette
from subtool.gui.jobs.runner import JobRunner, wait_for_jobs
from subtool.gui.window import Window
from subtool.rules.guides import load_guide
from subtool.tasks.checking import violations_by_cue
from subtool.tasks.rewording import reword_one

PATIENCE = 120  # seconds, without progress, after which a job counts as stuck
FLAT = 1.05  # the most that memory may grow from the second quarter of the run to the last
UNTRIED = 1000  # times as likely
SOUNDS = Sound(1700, 1800, "dog"), Sound(73_000, 75_000, "music"), Sound(77_000, 78_000)
KEYS = ("Up", "Down", "Down", "PageDown", "End", "Return", "Escape", "Backspace", "Tab", "1")
TYPED = (
    " so",
    "e",
    "\n",
    "é😀",
    "- ",
    "日本語",
    "<b>&",
    "مرحبا",
    "   ",
    " a line that is much too long to fit",
)
VALUES = ("2", "1.5", "-0.4", "0", "00:00:03:10", "30", "23.976", "99:59:59.000", "", "<i>x")
# The other forms are accepted as they stand: they can name models to download, or write among the settings.
FILLED = (
    "Caption Style",
    "Shift Times",
    "Two-Point Sync",
    "Convert Frame Rate",
    "Comment",
    "Reply",
    "Go To",
    "Sound Label",
    "Voices",
    "Lay a Translation",
)


def make_files(folder: Path) -> list[list[Path]]:
    """What to open: a clip of the sample with and without its words, subtitles, a project and bad files."""
    video, text = sample_paths()
    clip, words, subtitles, project, broken = (
        folder / name for name in ("clip.mkv", "clip.txt", "other.srt", "other.subtool", "broken.subtool")
    )
    words.write_text("\n".join(text.read_text("utf-8").splitlines()[:2]), "utf-8")
    (script := folder / "script.txt").write_text(
        "Episode 3\n\nAnna: The lamp turns.\nBen: Does it?\n", "utf-8"
    )
    write_subtitles(programme(12), subtitles, "srt")
    options = "-map 0:v -map 0:a -map 0:a -map 1 -t 12.7 -vf scale=160:90 -preset ultrafast -ac 2"
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", video, "-i", subtitles, *options.split(), clip], check=True
    )
    document = replace(programme(40), media=str(clip), shots=(1900, 5300), sounds=SOUNDS)
    document = replace(document, transcript=replace(document.transcript, unwritten=((6000, 9000),)))
    spoken = (replace(cue, speaker=voice_id(at % 9 + 1)) for at, cue in enumerate(document.cues))
    document = with_speaker_table(document.with_cues(spoken))
    for index in range(0, len(document.cues), 5):  # cuts to review
        document = toggle_word(document, index, 1)
    save_project(document.with_settings(guide=load_guide("netflix-sdh")), project)
    broken.write_bytes(project.read_bytes()[:300])
    alone = clip, words, script, subtitles, project, broken, folder / "absent.srt"
    return [
        [clip, words],
        [clip, words],
        [clip, script],
        [clip, subtitles],
        [project],
        *([path] for path in alone),
    ]


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


class Soak(logging.Handler):
    """A restless user. Jobs end when they will, so a seed fixes the choices and not the whole run."""

    def __init__(self, window: Window, folder: Path, seed: int) -> None:
        super().__init__()
        self.faults: list[str] = []
        self.done = Counter[str]()
        self.window, self._folder, self._rng = window, folder, random.Random(seed)
        self._files = make_files(folder)
        self._latest: list[str] = []

    def warm_up(self) -> None:
        """Run every model once, so that loading one late is not taken for a leak."""
        window = self.window
        models, fast = window.engine.models, sync(programme(3), (0, 0), (1000, 500))
        for load in (models.punctuation, models.judge, models.sounds, models.early_encoder, models.meanings):
            load(silent)
        for index in range(len(fast.cues)):
            reword_one(fast, models, silent, index=index)
        for paths in (sample_paths(), self._files[0][:1]):
            window.opener.open(paths)
            self.rest()
            window.captioning.change_setting("guide", load_guide("netflix-sdh"))  # for voices and sounds
            window.captioning.change_setting("wording", "rewrite")
            self.generate()
            self.rest()
            window.session.mark_safe(None)

    def run(self, count: int) -> None:
        weights = {
            self.command: 60, self.select: 8, self.type: 7, self.press: 8, self.drag: 4, self.pick: 2,
            self.generate: 2, self.cancel: 1.5, self.open: 2, self.find: 1, self.queue: 0.3, self.rest: 3,
            self.arrange: 1, self.click: 5, self.sync_up: 0.2,
        }  # fmt: skip
        with self._watching():
            for _ in range(count):
                [action] = self._rng.choices(list(weights), list(weights.values()))
                name = action() or action.__name__
                self.done[name] += 1
                self._latest = [*self._latest[-7:], name]
                wait(lambda: not (QApplication.activeModalWidget() or QApplication.activePopupWidget()))
            self.rest()
            session = self.window.session
            if not self.window.isVisible():
                self._note("The window has closed.")
            if session.findings.violations != violations_by_cue(session.document):
                self._note("The marks are not those of the document.")

    def command(self) -> str:
        commands = self.window.commands
        ready = [id for id in commands.commands if commands[id].isEnabled() and id != "quit"]
        # Some are seldom on, so one that has not run yet is likelier.
        [name] = self._rng.choices(ready, [1 if self.done[id] else UNTRIED for id in ready])
        commands[name].trigger()
        for modeless in (self.window.queue, self.window.training):
            modeless.hide()
        return name

    def select(self) -> None:
        if count := len(self.window.session.document.cues):
            first = self._rng.randrange(count)
            self.window.session.visit(first)
            self.window.session.select(first, range(first, min(first + self._rng.choice([1, 1, 4]), count)))

    def type(self) -> None:
        if (text := self.window.workspace.text).isVisible():
            text.select(*(self._rng.randint(0, len(text.text)) for _ in range(2)))
            text.insertPlainText(self._rng.choice(TYPED))

    def press(self) -> None:
        key = getattr(Qt.Key, f"Key_{self._rng.choice(KEYS)}")
        focus = self.window.focusWidget()
        if focus and focus not in self.window.settings.pickers.values():
            QTest.keyClick(focus, key)

    def drag(self) -> None:
        views, rng, left = self.window.workspace, self._rng, Qt.MouseButton.LeftButton
        view = rng.choice([views.timeline] * 4 + [views.overview, views.table.viewport()])
        if view.isVisible():
            start = QPoint(rng.randrange(1, view.width()), rng.randrange(1, view.height()))
            held = rng.choice([Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier])
            QTest.mousePress(view, left, held, start)
            for _ in range(3):
                QTest.mouseMove(view, end := start + QPoint(rng.randint(-200, 200), 0))
                if rng.random() < 0.1:
                    self.window.commands[rng.choice(["undo", "delete", "merge"])].trigger()
            QTest.mouseRelease(view, left, held, end)

    def arrange(self) -> None:
        """Resize the window, and drag a divider."""
        self.window.resize(self._rng.randint(1000, 1500), self._rng.randint(600, 900))
        panes = self._rng.choice(list(self.window.workspace.arrangement.panes.values()))
        panes.moveSplitter(self._rng.randrange(900), 1)

    def click(self) -> None:
        """Open a panel that has a tab, and use one of its buttons, fields or menus."""
        tabs, rng = self.window.workspace.tabs, self._rng
        tabs.bring(tabs.widget(rng.choice([at for at in range(tabs.count()) if tabs.isTabVisible(at)])))
        controls = [
            each
            for each in tabs.findChildren(QWidget)
            if isinstance(each, QAbstractButton | QLineEdit | QComboBox) and each.isVisible()
        ]
        control = rng.choice([*controls, None])
        if isinstance(control, QLineEdit):
            control.insert(rng.choice(TYPED))
            QTest.keyClick(control, Qt.Key.Key_Return)
        elif isinstance(control, QToolButton) and (menu := control.menu()):
            menu.aboutToShow.emit()
            if choices := menu.actions():
                rng.choice(choices).trigger()
        elif isinstance(control, QAbstractButton):
            control.click()
        elif control:
            self._fill(control)

    def pick(self) -> None:
        """Not a language, whose models would be downloaded."""
        picker = self.window.settings.pickers[self._rng.choice(["genre", "style", "guide", "wording"])]
        picker.offer_all()
        picker.setCurrentIndex(self._rng.randrange(picker.count()))
        if picker.value is not None:  # as a heading's is
            picker.activated.emit(picker.currentIndex())

    def generate(self) -> None:
        self.window.commands["generate"].trigger()

    def sync_up(self) -> None:
        """Let Generate and Re-sync run to their ends, which chance seldom does."""
        for name in ("generate", "resync"):
            self.window.commands[name].trigger()
            self.rest()

    def cancel(self) -> None:
        if not any(runner.job for runner in self.window.runners):
            self.generate()
            until = time.monotonic() + self._rng.uniform(0, 0.1)
            wait(lambda: time.monotonic() > until)
        self.window.status.cancel.click()

    def open(self) -> None:
        self.window.opener.open(self._rng.choice(self._files))

    def find(self) -> None:
        self.window.commands["find"].trigger()
        if (finder := self.window.workspace.finder).isVisible():
            finder.is_pattern.setChecked(self._rng.random() < 0.5)
            finder.pattern.setText(self._rng.choice(["the", r"(\w+)$", "(", "^", " "]))
            finder.replacement.setText(self._rng.choice([*TYPED, r"\1", ""]))
            self._rng.choice([finder.find_next, finder.replace_current, finder.replace_all])()

    def queue(self) -> None:
        dialog = self.window.queue
        for finished in [each for each in dialog.queue.programmes if each.state in ("done", "failed")]:
            dialog.queue.remove(finished)
        dialog.add(self._rng.choice(self._files))
        dialog.start.click()

    def rest(self) -> None:
        """Until every job has ended. A long queue on a busy machine is not stuck, while it gets on."""
        runners, stages, deadline = self.window.findChildren(JobRunner), list[object](), 0.0

        def is_over() -> bool:
            nonlocal stages, deadline
            now: list[object] = [each.job and (each.job.title, each.job.status) for each in runners]
            if now != stages:
                stages, deadline = now, time.monotonic() + PATIENCE
            return (not any(stages) and wait_for_jobs(0)) or time.monotonic() > deadline

        wait(is_over)
        if time.monotonic() > deadline:
            running = ", ".join(f"{each.job.title}: {each.job.caption}" for each in runners if each.job)
            self._note(f"A job is stuck. {running or 'It was cancelled, and has not stopped.'}")
            faulthandler.dump_traceback()

    def _answer(self) -> None:
        dialog, rng = QApplication.activePopupWidget() or QApplication.activeModalWidget(), self._rng
        if isinstance(dialog, QMessageBox):
            rng.choice(dialog.buttons()).click()
        elif dialog is None:
            return
        elif rng.random() < 0.15:
            dialog.close()
        elif isinstance(dialog, QFileDialog):
            self._choose_file(dialog)
        elif isinstance(dialog, Form):
            if dialog.windowTitle() in FILLED:
                self._fill(rng.choice(list(dialog.fields.values())))
            if dialog.windowTitle() == "Export Several Files":
                self._choose_set(dialog)
            if isinstance(language := dialog.fields.get("Translate into"), QComboBox):
                language.setEditText("fr")  # another's models would be downloaded
            dialog.accept()
        else:
            if isinstance(dialog, Palette):  # by a name, as the first few in the list may include Quit
                dialog.search.setText(rng.choice(["cue", "play", "colour", "zoom", "no such"]))
            for key in [Qt.Key.Key_Down] * rng.randrange(4) + [Qt.Key.Key_Return]:
                QTest.keyClick(dialog, key)
            dialog.close()

    def _fill(self, field: QWidget) -> None:
        if isinstance(field, QLineEdit):
            field.setText(self._rng.choice(VALUES))
        elif isinstance(field, QPlainTextEdit):
            field.setPlainText(self._rng.choice(TYPED))
        elif isinstance(field, QComboBox):
            field.setCurrentIndex(self._rng.randrange(field.count()))

    def _choose_set(self, form: Form) -> None:
        """Tick a few formats, for files of a new name in the run's own folder."""
        for field in form.fields.values():
            if isinstance(field, QCheckBox) and field.isEnabled():
                field.setChecked(self._rng.random() < 0.2)
        form.fields["Folder"].setText(str(self._folder))
        form.fields["Name"].setText(f"out-{self._rng.getrandbits(48)}")

    def _choose_file(self, dialog: QFileDialog) -> None:
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            dialog.selectNameFilter(kind := self._rng.choice(dialog.nameFilters()))
            path = self._folder / f"out-{self._rng.getrandbits(48)}{kind.rpartition('*')[2][:-1]}"
        else:
            path = self._rng.choice([paths[0] for paths in self._files if paths[0].exists()])
        dialog.findChildren(QLineEdit, "fileNameEdit")[0].setText(str(path))
        dialog.accept()

    def _note(self, fault: str) -> None:
        self.faults.append(f"After {', '.join(self._latest)}:\n{fault}")

    def emit(self, record: logging.LogRecord) -> None:
        """A job that fails through a bug tells the user, and logs the exception."""
        self._note(self.format(record))

    @contextmanager
    def _watching(self) -> Iterator[None]:
        log, hook, timer = logging.getLogger("subtool.gui.jobs.runner"), sys.excepthook, QTimer(interval=3)
        sys.excepthook = lambda kind, error, trace: self._note("".join(traceback.format_exception(error)))
        log.setLevel(logging.DEBUG)
        log.addHandler(self)
        # Through the event queue, as a timer does not fire again while it is answering an earlier dialog.
        timer.timeout.connect(lambda: QTimer.singleShot(0, timer, self._answer))
        timer.start()
        try:
            yield
        finally:
            timer.stop()
            QApplication.clipboard().clear()  # with no display, Qt would free copied cues after Python ends
            log.removeHandler(self)
            sys.excepthook = hook


def main(arguments: Sequence[str] = ()) -> bool:
    """Whether it ended with no exception, no stuck thread and flat memory."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    args, memory, start = parser.parse_args(arguments), [], time.perf_counter()
    faulthandler.enable()
    start_application().setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    with tempfile.TemporaryDirectory() as folder:
        window = open_window(Path(folder), ModelStore(ModelSettings(whisper="tiny")))
        soak = Soak(window, Path(folder), args.seed)
        soak.warm_up()
        for _ in range(20):
            known = len(soak.faults)
            soak.run(args.actions // 20)
            memory.append(resident_megabytes())
            objects, threads = len(window.findChildren(QObject)), threading.active_count()
            print(
                f"{soak.done.total()} actions: {memory[-1]:.0f} MB, {objects} Qt objects, {threads} threads",
            )
            print(*(f"{fault}\n" for fault in soak.faults[known:]), sep="", end="", flush=True)
        window.session.mark_safe(None)
        window.close()
        stuck = not wait_for_jobs(PATIENCE)
    early, late, commands = median(memory[5:10]), median(memory[15:]), window.commands.commands
    print(f"{len(soak.done.keys() & commands)} of {len(commands)} commands;", end=" ")
    print(", ".join(f"{name} {soak.done[name]} times" for name in ("generate", "cancel", "open")))
    print("not reached:", ", ".join(sorted(commands.keys() - soak.done.keys())))
    seconds = time.perf_counter() - start
    print(f"{len(soak.faults)} faults and {'a' if stuck else 'no'} stuck thread, in {seconds:.0f} s")
    print(f"memory: {early:.0f} MB in the second quarter, {late:.0f} MB in the last")
    return not soak.faults and not stuck and late <= early * FLAT


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
