"""Keeps the player and the waveform on whatever media the document names."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from subtool.core.progress import Progress
from subtool.gui.jobs import JobRunner
from subtool.gui.notice import Notice
from subtool.gui.playback.player import Player
from subtool.gui.session import Session
from subtool.gui.translation import tr
from subtool.media.probe import MediaInfo, probe

if TYPE_CHECKING:
    from subtool.gui.timeline.waveform import Waveform


def _read_waveform(path: str, progress: Progress) -> "Waveform":
    from subtool.gui.timeline.waveform import Waveform  # brings numpy, which start-up can do without

    return Waveform(Path(path), progress)


class MediaLoader(QObject):
    waveform_changed = Signal(object)

    def __init__(self, session: Session, player: Player, notice: Notice, relink: Callable[[], None]) -> None:
        super().__init__(session)
        self._relink = relink
        self.jobs = JobRunner(self)
        self._session, self._player, self._notice = session, player, notice
        self._path = ""
        self.jobs.failed.connect(self._on_failure)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        path = self._session.document.media
        if path == self._path:
            return
        self._path = path
        self.jobs.cancel()
        self._player.load(None)
        self.waveform_changed.emit(None)
        if path:
            self.jobs.start(tr("Opening"), lambda progress: probe(path), self._load)

    def _load(self, media: MediaInfo) -> None:
        self._player.load(media)
        if media.has_audio:
            self.jobs.start(
                tr("Drawing the waveform"),
                lambda progress: _read_waveform(media.path, progress),
                self.waveform_changed.emit,
            )
        else:
            self._notice.advise(
                tr("{name} has no audio, so words cannot be timed to it.", name=Path(media.path).name)
            )

    def _on_failure(self, message: str) -> None:
        if Path(self._path).exists():
            self._notice.warn(message)
        else:
            news = tr("{path} has moved or is gone. The cues are unharmed.", path=self._path)
            self._notice.advise(news, tr("Relink Media…"), self._relink)
