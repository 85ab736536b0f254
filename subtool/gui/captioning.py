"""The engine's jobs. Each works on a snapshot, and its result lands as one undo step."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from subtool.core.document import Document
from subtool.core.progress import Progress
from subtool.engine.models import Models
from subtool.gui.dialogs.options import preferred_models
from subtool.gui.jobs import JobRunner
from subtool.gui.marks import summary_text
from subtool.gui.notice import Notice
from subtool.gui.pickers import describe, setting_titles
from subtool.gui.playback.player import Player
from subtool.gui.preferences import Preferences
from subtool.gui.session import Session
from subtool.gui.translation import tr
from subtool.gui.turns import Turns

Result = TypeVar("Result")

_LULL = 1500  # milliseconds without typing or playing, in which importing torch disturbs nobody


class Captioning(QObject):
    """The engine is imported inside the jobs, so that the window never waits for it."""

    device_found = Signal(str)

    def __init__(
        self, session: Session, player: Player, notice: Notice, preferences: Preferences, models: Models
    ) -> None:
        super().__init__(session)
        self._given, self.models = models, preferred_models(models, preferences)
        self.turns = Turns()
        self.jobs = JobRunner(self)
        self._session, self._notice, self._preferences = session, notice, preferences
        self._device = ""
        self._warmed = False
        self._lull = QTimer(self, singleShot=True, interval=_LULL)
        self._lull.timeout.connect(self._warm_up)
        session.selected.connect(self._wait_for_lull)
        player.moved.connect(self._wait_for_lull)
        preferences.changed.connect(self._follow_preferences)
        session.replaced.connect(self.jobs.cancel)
        self.jobs.changed.connect(self._tell_device)

    def _follow_preferences(self) -> None:
        wanted = preferred_models(self._given, self._preferences)
        if repr(wanted) != repr(self.models):  # which leaves out what has been loaded
            self.models, self._warmed, self._device = wanted, False, ""
            self._tell_device()

    def stop(self) -> None:
        self._warmed = True
        self._lull.stop()
        self.jobs.cancel()

    def start(
        self,
        title: str,
        work: Callable[[Document, Models, Progress], Result],
        done: Callable[[Document, Result], object] | None,
    ) -> None:
        """`done` is given the snapshot that the work started from, and the result."""
        base, models = self._session.document, self.models

        def job(progress: Progress) -> Result:
            with self.turns:
                self._device = models.device_label
                return work(base, models, progress)

        self.jobs.start(title, job, done and partial(done, base))

    def generate(self, keep_edited: bool = False) -> None:
        def work(document: Document, models: Models, progress: Progress) -> Document:
            from subtool.engine.pipeline import generate

            return generate(document, models, progress, keep_edited=keep_edited)

        def done(base: Document, result: Document) -> None:
            self._session.land(tr("Generate"), base, result)
            self._session.when_counted(
                lambda: self._notice.tell(summary_text(self._session.findings.summary))
            )

        self._notice.hide()
        self.start(tr("Starting the engine"), work, done)

    def change_setting(self, key: str, value: object) -> None:
        """Say what the new value does, and offer to apply it to the cues."""
        document, (name, effect) = self._session.document, describe(key, value)
        if value == getattr(document.settings, key):
            return
        self._session.edit(setting_titles()[key], document.with_settings(**{key: value}))
        news = f"{name}: {effect}" if effect else f"{name}."
        if document.cues and document.transcript.words:
            offer = partial(self.generate, keep_edited=True)
            self._notice.advise(news, tr("Regenerate unedited cues"), offer)
        else:
            self._notice.tell(news)

    def rebreak(self) -> None:
        indices = self._session.selection

        def work(document: Document, models: Models, progress: Progress) -> Document:
            from subtool.engine.rebreak import rebreak

            return rebreak(document, indices, models)

        self._edit(tr("Rebreak"), work)

    def split_best(self) -> None:
        index = self._session.current

        def work(document: Document, models: Models, progress: Progress) -> Document:
            from subtool.engine.rebreak import split_best

            return split_best(document, index, models)

        self._edit(tr("Split"), work)

    def _edit(self, label: str, work: Callable[[Document, Models, Progress], Document]) -> None:
        def loading(document: Document, models: Models, progress: Progress) -> Document:
            models.segmenter(document.settings.segmenter, progress)  # so that a download shows and can stop
            return work(document, models, progress)

        def done(base: Document, result: Document) -> None:
            if result.cues == base.cues:
                self._notice.tell(tr("Nothing to change: these breaks are already the best, or are locked."))
            else:
                self._session.land(label, base, result)

        self.start(label, loading, done)

    def _wait_for_lull(self) -> None:
        if not self._warmed:
            self._lull.start()

    def _warm_up(self) -> None:
        def work(document: Document, models: Models, progress: Progress) -> None:
            from subtool.engine.fix import warm_up

            warm_up(document, models, progress)

        if self._preferences.flag("warm_up") and not (self._session.blank or self.jobs.job):
            self._warmed = True
            self.start(tr("Loading models"), work, None)

    def _tell_device(self) -> None:
        self.device_found.emit(self._device)
