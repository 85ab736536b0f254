"""Work off the window's thread, one job at a time."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from subtool.core.errors import Cancelled, SubtoolError
from subtool.core.progress import Progress
from subtool.gui.i18n import tr

Result = TypeVar("Result")

_THREAD_NAME = "subtool-job"
_POLL = 15  # milliseconds


@dataclass(slots=True)
class Job:
    """The worker writes here and the window polls, so no thread but the window's ever touches Qt."""

    title: str
    optional: bool  # gives way to any other job, and fails in silence
    status: tuple[str, float]
    cancelled: bool = False
    result: Any = None
    failure: str = ""
    finished: threading.Event = field(default_factory=threading.Event)

    @property
    def caption(self) -> str:
        stage, done = self.status
        return f"{tr(stage)} {done * 100:.0f} %" if done else f"{tr(stage)}…"

    def report(self, stage: str, done: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.status = stage, done

    def run(self, work: Callable[[Progress], object], after: threading.Event | None) -> None:
        """Do the work once `after` is set, and keep its result, its failure, or that it was cancelled."""
        if after:
            after.wait()
        try:
            self.report(*self.status)
            self.result = work(self.report)
        except Cancelled:
            self.cancelled = True
        except SubtoolError as error:
            self.failure = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("%s failed", self.title)
            reason = f"{type(error).__name__}: {str(error)[:300]}"
            failed = tr("“{stage}” failed, and your work is unchanged.", stage=tr(self.status[0]))
            self.failure = f"{failed} {reason}\n{tr('Help ▸ Open the Log has the details.')}"
        finally:
            self.finished.set()


class JobRunner(QObject):
    changed = Signal()  # a job began or ended
    progressed = Signal(str, float)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job: Job | None = None
        self._done: Callable[[Any], object] | None = None
        self._meanwhile: Callable[[], object] | None = None
        self._last: threading.Event | None = None
        self._shown = ("", 0.0)
        self._timer = QTimer(self, interval=_POLL)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self.job is not None and not self.job.optional

    def start(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object] | None = None,
        meanwhile: Callable[[], object] | None = None,
    ) -> None:
        """Take the place of the running job, as soon as that has stopped. With no `done`, it is optional.

        `meanwhile` is called on the window's thread many times a second until the job ends.
        """
        self._meanwhile = meanwhile
        if self.job:
            self.job.cancelled = True
        self.job, self._done = Job(title, done is None, (title, 0.0)), done
        threading.Thread(target=self.job.run, args=(work, self._last), name=_THREAD_NAME, daemon=True).start()
        self._last, self._shown = self.job.finished, self.job.status
        self._timer.start()
        self.changed.emit()
        self.progressed.emit(*self._shown)

    def cancel(self) -> None:
        """Hand the window back now. The work stops when it next reports, and its result is dropped."""
        if self.job:
            self.job.cancelled = True
            self._end()

    def finish(self) -> None:
        """Wait for the running job, and take its result at once."""
        if self.job:
            self.job.finished.wait()
            self._poll()

    def _end(self) -> None:
        self.job = self._done = self._meanwhile = None
        self._timer.stop()
        self.changed.emit()

    def _poll(self) -> None:
        job, done = self.job, self._done
        assert job
        if self._meanwhile:
            self._meanwhile()
        if job is not self.job:  # what was done meanwhile has cancelled it, or started another
            return
        if job.finished.is_set():
            self._end()
            if done and job.failure:
                self.failed.emit(job.failure)
            elif done and not job.cancelled:
                try:
                    done(job.result)
                except SubtoolError as error:
                    self.failed.emit(str(error))
        elif job.status != self._shown:
            self._shown = job.status
            self.progressed.emit(*self._shown)


def wait_for_jobs(seconds: float) -> bool:
    """Whether every job's thread has ended within this time."""
    deadline = monotonic() + seconds
    threads = [thread for thread in threading.enumerate() if thread.name == _THREAD_NAME]
    for thread in threads:
        thread.join(max(deadline - monotonic(), 0))
    return not any(thread.is_alive() for thread in threads)
