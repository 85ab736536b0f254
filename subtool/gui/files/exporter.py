"""Exporting subtitles, and the video with them."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from subtool.core.progress import Progress
from subtool.formats.losses import Loss
from subtool.formats.output import WRITERS, export_losses, format_of, write_subtitles
from subtool.formats.video import VIDEO_SUFFIXES, video_losses, write_video
from subtool.gui.dialogs.asking import file_to_write
from subtool.gui.files.recent import usual_stem
from subtool.gui.jobs import JobRunner
from subtool.gui.notice import Notice
from subtool.gui.preferences import Preferences
from subtool.gui.session import Session
from subtool.gui.translation import counted, tr


class Exporter(QObject):
    def __init__(self, session: Session, notice: Notice, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self.jobs = JobRunner(self)
        self._session, self._notice, self._preferences, self._window = session, notice, preferences, window

    def subtitles(self) -> None:
        """The format that was last used comes first."""
        names = sorted(WRITERS, key=lambda name: name != self._preferences.text("export_format"))
        kinds = [(tr(WRITERS[name].label), WRITERS[name].suffixes[0]) for name in names]
        if chosen := file_to_write(self._window, tr("Export"), self._stem(), kinds):
            path, picked, document = chosen[0], names[chosen[1]], self._session.document
            format = picked if path.suffix.lower() in WRITERS[picked].suffixes else format_of(path)
            write_subtitles(document, path, format)
            self._preferences.put("export_format", format)
            self._tell(path, export_losses(document, format))

    def video(self, burn: bool) -> None:
        kinds = [(suffix[1:].upper(), suffix) for suffix in VIDEO_SUFFIXES]
        stem = self._stem().with_name(f"{self._stem().name}-{tr('subtitled')}")
        if chosen := file_to_write(self._window, tr("Export Video"), stem, kinds):
            path, document = chosen[0], self._session.document

            def work(progress: Progress) -> list[Loss]:
                write_video(document, path, burn, progress)
                return video_losses(document, path, burn)

            self.jobs.start(tr("Exporting"), work, lambda losses: self._tell(path, losses))

    def _stem(self) -> Path:
        return usual_stem(self._session, self._preferences)

    def _tell(self, path: Path, losses: Iterable[Loss]) -> None:
        left = self._session.findings.summary.violations.total()
        news = tr("Exported {path}.", path=path) + f" {counted('%n violation(s) left.', left)}" * bool(left)
        if lost := list(map(str, losses)):
            self._notice.advise("\n".join([news, *lost]))
        else:
            self._notice.tell(news)
