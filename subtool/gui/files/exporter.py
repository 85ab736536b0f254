"""Exporting subtitles, the video with them, and a report on them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from subtool.core.edits.sounds import doubts
from subtool.core.errors import SubtoolError
from subtool.core.model.document import Document, Transcript
from subtool.core.progress import Progress
from subtool.formats.inputs import read_input
from subtool.formats.output import WRITERS, format_of
from subtool.formats.video import VIDEO_SUFFIXES
from subtool.gui.dialogs.asking import ask, file_to_write, page_to_write
from subtool.gui.dialogs.export_set import ask_export_set
from subtool.gui.files.recent import recent_files, usual_stem
from subtool.gui.i18n import counted, tr
from subtool.gui.jobs.runner import JobRunner
from subtool.gui.preferences import Preferences
from subtool.gui.session import Session
from subtool.gui.widgets.notice import Notice
from subtool.tasks.checking import check, write_report
from subtool.tasks.saving import Delivery, Prepared, Target, write_all


class Exporter(QObject):
    def __init__(self, session: Session, notice: Notice, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self.jobs = JobRunner(self)
        self.subtitle_jobs = JobRunner(self)  # so that one file need not wait for a video
        self._session, self._notice, self._preferences, self._window = session, notice, preferences, window

    def subtitles(self, bilingual: Document | None = None) -> None:
        """Ask for a file, and export the subtitles. The format that was last used comes first."""
        names = sorted(WRITERS, key=lambda name: name != self._preferences.text("export_format"))
        kinds = [(tr(WRITERS[name].label), WRITERS[name].suffixes[0]) for name in names]
        if chosen := file_to_write(
            self._window, tr("Export"), self._stem(*[tr("bilingual")] if bilingual else []), kinds
        ):
            path, picked, document = chosen[0], names[chosen[1]], bilingual or self._session.document
            format = picked if path.suffix.lower() in WRITERS[picked].suffixes else format_of(path)
            target = Target(str(path), format)
            target.check(document, self._sources(path))
            self._preferences.put("export_format", format)
            self._export(self.subtitle_jobs, Delivery((target,)), document, partial(self._tell, path))

    def finish_subtitles(self) -> None:
        """Wait for a file of subtitles that is being exported, which takes seconds at most."""
        while self.subtitle_jobs.job:
            self.subtitle_jobs.finish()

    def _export(
        self, jobs: JobRunner, delivery: Delivery, document: Document, done: Callable[[], None]
    ) -> None:
        """Write the files off the window's thread, asking first if they cannot hold everything."""
        is_set = len(delivery.targets) > 1

        def attempt(progress: Progress) -> tuple[list[Prepared], list[str]]:
            files = delivery.prepare(document)
            losses = [
                f"{Path(file.target.path).name}: {loss}" if is_set else str(loss)
                for file in files
                for loss in file.losses()
            ]
            if not losses:
                progress("Exporting", 0)
                write_all(files, progress)
            return files, losses

        def go_on(result: tuple[list[Prepared], list[str]]) -> None:
            files, losses = result
            if not losses:
                done()
            elif self._accepts(losses, is_set):
                jobs.start(tr("Exporting"), partial(write_all, files), lambda _: done())

        jobs.start(tr("Exporting"), attempt, go_on)

    def several(self) -> None:
        """Ask for a set of formats, and export a file in each."""
        has_video = self._session.document.media_facts.has_video
        ask_export_set(self._window, self._preferences, self._stem(), has_video, self._export_set)

    def _export_set(self, stem: Path, kinds: list[str]) -> bool:
        document = self._session.document
        delivery = Delivery.named(stem, kinds, [document.media, document.transcript.path])
        paths = [Path(target.path) for target in delivery.targets]
        delivery.check(document, [source for path in paths for source in self._sources(path)])
        if existing := [path.name for path in paths if path.exists()]:
            question = "\n".join([tr("These files exist. Replace them?"), "", *existing])
            if not ask(self._window, question, tr("Replace")):
                return False
        done = counted("Exported %n file(s) to {folder}.", len(paths)).format(folder=stem.parent)
        self._export(self.jobs, delivery, document, partial(self._announce, done))
        return True

    def video(self, burn: bool) -> None:
        """Ask for a file, and export the video with the subtitles burnt in or as a track."""
        kinds = [(suffix[1:].upper(), suffix) for suffix in VIDEO_SUFFIXES]
        if chosen := file_to_write(self._window, tr("Export Video"), self._stem(tr("subtitled")), kinds):
            path, document = chosen[0], self._session.document
            if path.suffix.lower() not in VIDEO_SUFFIXES:
                raise SubtoolError(
                    tr("A video’s name must end in one of {suffixes}.", suffixes=", ".join(VIDEO_SUFFIXES))
                )
            target = Target(str(path), burn=burn)
            target.check(document)
            self._export(self.jobs, Delivery((target,)), document, partial(self._tell, path))

    def report(self) -> None:
        """Ask for a file, check the programme, and write the report."""
        if path := page_to_write(self._window, tr("Export Report"), self._stem(tr("report"))):
            document, title = self._session.document, self._session.name

            def work(progress: Progress) -> None:
                write_report(*check(document, progress), path, title)

            self.jobs.start(tr("Exporting"), work, lambda _: self._tell(path))

    def _sources(self, target: Path) -> list[str]:
        """What an export must not replace. Subtitles that were opened may be written back."""
        document = self._session.document
        sources = [document.media]
        if target.name == document.transcript.name:  # older projects keep that name, but not the folder
            beside = [Path(path).with_name(target.name) for path in (document.media, self._stem()) if path]
            with suppress(SubtoolError):
                if isinstance(read_input(target), Transcript):
                    sources += map(str, [*beside, *recent_files(self._preferences)])
        return sources

    def _stem(self, *endings: str) -> Path:
        stem = usual_stem(self._session, self._preferences)
        if self._session.document.template and not endings:  # or it would take the template's name
            endings = (self._session.document.settings.language,)
        return stem.with_name("-".join([stem.name, *endings]))

    def _accepts(self, losses: Sequence[str], is_set: bool) -> bool:
        heading = (
            tr("These formats cannot hold everything:")
            if is_set
            else tr("This format cannot hold everything:")
        )
        return bool(ask(self._window, "\n".join([heading, "", *losses]), tr("Export Anyway")))

    def _tell(self, path: Path) -> None:
        self._announce(tr("Exported {path}.", path=path))

    def _announce(self, news: str) -> None:
        left = self._session.findings.summary.violations.total()
        remarks = [counted("%n violation(s) left.", left)] if left else []
        if sounds := len(doubts(self._session.document)):
            remarks.append(counted("%n sound(s) to review: see Captions ▸ Sounds.", sounds))
        say = self._notice.advise if remarks else self._notice.tell
        say(" ".join([news, *remarks]))
