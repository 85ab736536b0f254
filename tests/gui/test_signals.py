"""An editor that is killed leaves no ffmpeg and no unfinished video behind."""

import os
import signal
import subprocess
import sys
import time

import pytest

from subtool.cli.main import main
from subtool.formats.sample import sample_paths

PROGRAM = """
import sys
from functools import partial
from PySide6.QtCore import QCoreApplication, QObject
from subtool.formats.inputs import read_input
from subtool.gui.jobs.runner import JobRunner
from subtool.gui.jobs.signals import stop_jobs_on_signals
from subtool.tasks.saving import Target, write_all

application, window = QCoreApplication(), QObject()
stop_jobs_on_signals(window)
if sys.argv[1:]:
    JobRunner(window).start("Burning in", partial(write_all, [Target("o.webm", burn=True).prepare(read_input(sys.argv[1]))]), print)
print("ready", flush=True)
application.exec()
"""
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def test_a_burn_is_stopped_and_cleared_away(tmp_path, cases):
    project = tmp_path / "job.subtool"
    main(["convert", str(cases / "number-only-text.srt"), str(sample_paths()[0]), "-o", str(project)])
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, project], cwd=tmp_path, start_new_session=True
    ) as editor:
        while editor.poll() is None and not list(tmp_path.glob(".*.part")):
            time.sleep(0.01)
        editor.terminate()
    assert editor.returncode == -signal.SIGTERM and list(tmp_path.iterdir()) == [project]
    with pytest.raises(ProcessLookupError):
        os.killpg(editor.pid, 0)  # nothing is left of its group


def test_an_idle_editor_still_dies_at_once():
    with subprocess.Popen([sys.executable, "-c", PROGRAM], stdout=subprocess.PIPE) as editor:
        editor.stdout.readline()
        time.sleep(0.2)
        editor.terminate()
        try:
            assert editor.wait(10) == -signal.SIGTERM
        finally:
            editor.kill()
