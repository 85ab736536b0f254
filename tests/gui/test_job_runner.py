"""One job giving way to another."""

import threading

from PySide6.QtCore import QObject

from subtool.gui.jobs.runner import JobRunner


def test_a_job_that_starts_as_the_last_one_ends_is_not_lost(qtbot):
    owner, results, go_on = QObject(), [], threading.Event()
    runner = JobRunner(owner)

    def start_another():
        runner.job.finished.wait()
        runner.start("Second", lambda progress: go_on.wait() and "second", results.append)

    runner.start("First", lambda progress: "first", results.append, start_another)
    runner.finish()
    go_on.set()
    qtbot.waitUntil(lambda: results == ["second"])
