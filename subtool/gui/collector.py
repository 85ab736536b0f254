"""Garbage collection, on the window's thread alone."""

import gc

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication

from subtool.gui.jobs import wait_for_jobs

_INTERVAL = 100  # milliseconds


def collect_on_this_thread(application: QGuiApplication) -> None:
    """Python collects in whichever thread is allocating, and Qt objects must not die in a job's thread."""
    gc.disable()
    timer = QTimer(application, interval=_INTERVAL)
    timer.timeout.connect(_collect_young)
    timer.start()
    application.applicationStateChanged.connect(_collect_all)


def _collect_young() -> None:
    counts, limits = gc.get_count(), gc.get_threshold()
    if counts[0] > limits[0]:
        gc.collect(counts[1] > limits[1])


def _collect_all(state: Qt.ApplicationState) -> None:
    """Walking torch and a long programme would be felt, so it waits until the user is in another program."""
    due = gc.get_count()[2] > gc.get_threshold()[2]
    if due and state != Qt.ApplicationState.ApplicationActive and wait_for_jobs(0):
        gc.collect()
