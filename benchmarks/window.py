"""How fast the editor answers, and how much a crash loses. It needs a display, such as xvfb-run's."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

from PySide6.QtCore import QCoreApplication, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from subtool.core.edits.comments import comment_on
from subtool.core.edits.retiming import shift
from subtool.core.edits.speakers import with_speaker_table
from subtool.core.edits.styling import with_guide
from subtool.core.edits.tracks import on_template, start_translation
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document, Transcript
from subtool.core.model.looks import voice_id
from subtool.core.text.words import split_words, spread_times
from subtool.engine.ml.store import ModelStore
from subtool.formats.inputs import read_input
from subtool.formats.output import write_subtitles
from subtool.formats.project.project_file import save_project
from subtool.formats.sample import sample_paths
from subtool.gui.app import prepare
from subtool.gui.files.journal import CHANGES, read_journal
from subtool.gui.preferences import Preferences
from subtool.gui.window import Window
from subtool.rules.guides import default_settings, load_guide

CUE_SPACING = 1800  # milliseconds: 20,000 cues are ten hours
# Run by another interpreter, which prints a line when the real program's window has been painted.
START_UP = """
import os, sys
from subtool.cli.main import main
from subtool.gui.widgets.welcome import Welcome
Welcome.paintEvent = lambda *_: (print("torch" in sys.modules, flush=True), os._exit(0))
main([])
"""


def programme(count: int) -> Document:
    """Four to six words a cue, with their spoken words and the transcript. Many are too fast."""
    words, rng, cues = sample_paths()[1].read_text("utf-8").split(), random.Random(0), []
    for start in range(0, count * CUE_SPACING, CUE_SPACING):
        first = rng.randrange(len(words) - 6)
        text = " ".join(words[first : first + rng.randint(4, 6)])
        cues.append(
            Cue(start, start + 1700, text, tuple(spread_times(split_words(text), start, start + 1700)))
        )
    transcript = Transcript(tuple(word for cue in cues for word in cue.spoken), "word")
    return Document.of(default_settings(), tuple(cues), transcript).with_settings(language="en")


def start_application() -> QCoreApplication:
    """Or join the one that an earlier benchmark started."""
    if not (application := QApplication.instance()):
        prepare(application := QApplication([]))
    return application


def open_window(folder: Path, models: ModelStore | None = None) -> Window:
    preferences = Preferences(folder)
    preferences.put("warm_up", False)
    window = Window(preferences, models or ModelStore(), {})
    window.resize(1400, 880)
    window.show()
    window.activateWindow()
    return window


def wait(until: Callable[[], object]) -> float:
    """The longest that the event loop stalled meanwhile, in milliseconds."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=2), [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        if until():
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return max(after - before for before, after in pairwise(ticks)) * 1000


def timed(name: str, act: Callable[[int], object], times: int = 200) -> None:
    """From the event to the end of the painting that it causes. Processor time is the window's thread's."""
    elapsed, used = [], []
    for number in range(times):
        start, busy = time.perf_counter(), time.thread_time()
        act(number)
        QApplication.processEvents()
        elapsed.append((time.perf_counter() - start) * 1000)
        used.append((time.thread_time() - busy) * 1000)
    wall, processor = (sorted(taken)[times * 95 // 100] for taken in (elapsed, used))
    print(f"{name}, 95th percentile: {wall:.1f} ms ({processor:.1f} ms of processor time)")


def translated(document: Document) -> Document:
    """Add a tied translation of every cue, with a glossary. Its text is the source's, backwards."""
    document = start_translation(document, "fr")
    texts = (" ".join(cue.text.split()[::-1]) for cue in on_template(document).cues)
    glossary = (("sea", "mer"), *((f"term {number}", f"terme {number}") for number in range(100)))
    cues = (replace(cue, text=text) for cue, text in zip(document.cues, texts, strict=True))
    return document.with_cues(cues).with_track(glossary=glossary)


def editing(folder: Path) -> None:
    edit(folder, programme(20_000))


def two_tracks(folder: Path) -> None:
    """Typing and merging are in the translation. The drag is in the template, so that both tracks move."""
    print("With a translation beside it:")
    edit(folder, translated(programme(20_000)))


def type_in(window: Window, name: str) -> None:
    text = window.workspace.text
    window.session.visit(10_000)
    text.setFocus()
    timed(name, lambda n: QTest.keyClick(text, Qt.Key.Key_Backspace if n // 20 % 2 else Qt.Key.Key_E))


def drag_in(window: Window, name: str) -> None:
    timeline = window.workspace.timeline
    window.session.visit(10_000)
    grip = timeline.block(10_000).center().toPoint()
    QTest.mousePress(timeline, Qt.MouseButton.LeftButton, pos=grip)
    timed(name, lambda n: QTest.mouseMove(timeline, grip + QPoint(10 + n % 50 * 4, 0)))
    QTest.mouseRelease(timeline, Qt.MouseButton.LeftButton, pos=grip)


def edit(folder: Path, document: Document) -> None:
    save_project(replace(document, media=str(sample_paths()[0])), path := folder / "long.subtool")
    window = open_window(folder)
    session, timeline = window.session, window.workspace.timeline
    wait(window.isActiveWindow)
    start, busy = time.perf_counter(), time.process_time()
    window.opener.open([path])
    wait(lambda: session.cue)
    elapsed, used = time.perf_counter() - start, time.process_time() - busy
    print(f"opening 20,000 cues: {elapsed:.2f} s ({used:.2f} s of processor time)")
    wait(lambda: session.findings.count_words() and not any(runner.job for runner in window.runners))
    type_in(window, "keystroke")
    timed("scroll", lambda n: timeline.set_scale(timeline.scale.placing(timeline.scale.start, -40)))
    timed("zoom", lambda n: timeline.zoom(1.13 if 20 <= n % 80 < 60 else 1 / 1.13), 160)
    if document.template:
        timed("first switch of track", lambda n: session.switch_track(0), 1)
        timed("switch of track", lambda n: session.switch_track(1 - n % 2), 20)
        wait(session.findings.count_words)
    drag_in(window, "drag")
    session.switch_track(document.active)
    for index in range(100, 20_000, 400):
        session.visit(index)
        window.commands["merge"].trigger()
    timed("undo", lambda n: session.undo(), 50)
    session.edit("Shift", shift(session.document, 40))
    timed("undo and redo of shifting every cue", lambda n: session.redo() if n % 2 else session.undo(), 20)
    session.mark_safe(None)
    window.close()


def panels(folder: Path) -> None:
    """Type and drag with each panel open, with speakers, 200 comments, and 2,000 changes to take."""
    document = programme(20_000)
    spoken = (replace(cue, speaker=voice_id(at // 3 % 4 + 1)) for at, cue in enumerate(document.cues))
    document = with_speaker_table(document.with_cues(spoken))
    revised = (cue if at % 10 else replace(cue, text=f"{cue.text}!") for at, cue in enumerate(document.cues))
    write_subtitles(document.with_cues(revised), other := folder / "revised.srt", "srt")
    window = open_window(folder)
    session, views = window.session, window.workspace
    session.reset(
        comment_on(document, range(0, 20_000, 100), "Is this right?", "Reviser"), folder / "a.subtool"
    )
    window.comparing.compare_with(other)
    wait(lambda: session.findings.count_words() and not any(runner.job for runner in window.runners))
    for index in range(views.tabs.count()):
        if (panel := views.tabs.widget(index)) not in (views.to_do, window.repairs):
            views.tabs.bring(panel)
            type_in(window, f"keystroke, {views.tabs.tabText(index)}")
            drag_in(window, f"drag, {views.tabs.tabText(index)}")
    QTimer.singleShot(0, window.commands["take_rest"].trigger)
    stall = wait(lambda: session.history.steps[-1].label == "Take the Rest")
    print(f"longest stall while taking 2,000 changes: {stall:.0f} ms")
    window.saver.save()
    print(f"longest stall while saving: {wait(lambda: not window.saver.jobs.job):.0f} ms")
    window.close()


def speakers(folder: Path) -> None:
    """Split, merge and delete under the guides that label and colour speakers."""
    document = programme(20_000)
    spoken = (replace(cue, speaker=f"Name {at // 3 % 6}") for at, cue in enumerate(document.cues))
    document = with_speaker_table(document.with_cues(spoken))
    window = open_window(folder)
    session = window.session

    def edit_by(command: str, number: int) -> None:
        session.select(10_000 + 5 * number)
        window.workspace.text.select(12, 12)
        window.commands[command].trigger()

    for guide in ("general", "netflix-sdh", "bbc"):
        session.reset(with_guide(document, load_guide(guide)))
        wait(lambda: session.findings.count_words() and not any(runner.job for runner in window.runners))
        for command in ("split", "merge", "delete"):
            count = len(session.document.cues)
            timed(f"{command}, {guide}", partial(edit_by, command), 40)
            assert abs(len(session.document.cues) - count) == 40
    session.mark_safe(None)
    window.close()


def stalls(folder: Path) -> None:
    window = open_window(folder)

    def idle() -> bool:
        return not any(runner.job for runner in window.runners)

    window.opener.open(sample_paths())
    wait(idle)
    for name in ("importing torch and captioning the sample", "captioning the sample"):
        window.captioning.generate()
        print(f"longest stall, {name}: {wait(idle):.0f} ms")
    window.session.reset(programme(20_000))
    wait(idle)
    window.captioning.generate()
    window.player.toggle()
    QTest.keyClick(window.workspace.text, Qt.Key.Key_E)  # so that the result must land around an edit
    print(f"longest stall, captioning ten hours while playing: {wait(idle):.0f} ms")
    window.captioning.generate()
    wait(lambda: window.engine.jobs.job and window.engine.jobs.job.status[1] > 0.01)
    job, start = window.engine.jobs.job, time.perf_counter()
    timed("cancel", lambda n: window.engine.jobs.cancel(), 1)
    wait(lambda: job and job.finished.is_set())
    print(f"the cancelled work stopped after {(time.perf_counter() - start) * 1000:.0f} ms")
    window.session.mark_safe(None)
    window.close()


def start_up(folder: Path) -> None:
    taken = []
    for _ in range(7):
        start = time.perf_counter()
        environment = {**os.environ, "XDG_CONFIG_HOME": str(folder), "PYTHONPYCACHEPREFIX": str(folder)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
        printed = subprocess.run(
            [sys.executable, "-c", START_UP], capture_output=True, env=environment
        ).stdout
        assert printed.strip() == b"False", "torch was imported before the window was up"
        taken.append(time.perf_counter() - start)
    print(f"start-up to the first paint: median {median(taken):.2f} s")


def typist(folder: Path, saving: bool) -> None:
    """Keeps the time in the first cue, so that whatever survives says how old it is."""
    window = open_window(folder)
    window.opener.open([folder / "kill.subtool"])
    wait(lambda: window.session.cue)

    def work() -> bool:
        window.workspace.text.setPlainText(str(time.time()))
        if saving:
            window.saver.save()
        return False

    work()
    window.saver.save()
    window.saver.jobs.finish()
    print(flush=True)
    wait(work)


def kills(root: Path) -> None:
    """Half of them while only typing, half while saving without a pause."""
    rng, losses, document = random.Random(0), [], programme(1000)
    for number in range(50):
        (folder := root / str(number)).mkdir()
        save_project(document, folder / "kill.subtool")
        command = [sys.executable, __file__, "--typist", str(folder), *["--saving"] * (number % 2)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            assert process.stdout and process.stdout.readline()
            time.sleep(rng.uniform(0.2, 3.5))
            process.kill()
            killed = time.time()
        saved = read_input(folder / "kill.subtool")
        assert isinstance(saved, Document) and saved.cues[1:] == document.cues[1:]
        journals = [read_journal(path.parent)[0] for path in folder.glob(f"recovery/*/{CHANGES}")]
        losses.append(killed - float([*journals, saved][0].cues[0].text))
    print(
        f"50 kills: every project opened; work lost: median {median(losses):.2f} s, most {max(losses):.2f} s"
    )


def main(arguments: Sequence[str] = ()) -> None:
    """Runs the parts that are named, or else all."""
    parts = {part.__name__: part for part in (start_up, editing, two_tracks, panels, speakers, stalls, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--typist", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--saving", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args(arguments)
    start_application()
    if args.typist:
        typist(args.typist, args.saving)
    for name in args.parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
