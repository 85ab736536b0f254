"""Comparing the open programme with another version: the job, its panel and the change list."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from subtool.core.compare.changes import Comparison
from subtool.core.compare.comments import with_new_comments
from subtool.core.compare.describing import count_changes
from subtool.core.compare.taking import Taker
from subtool.core.errors import SubtoolError
from subtool.core.progress import Progress
from subtool.formats.source import ignore_warning
from subtool.gui.commands import needs
from subtool.gui.commands.actions import Command, Commands
from subtool.gui.dialogs.asking import ask, files_to_open, page_to_write
from subtool.gui.files.recent import usual_stem
from subtool.gui.i18n import counted, tr
from subtool.gui.jobs.runner import JobRunner
from subtool.gui.panels.changes import Changes
from subtool.gui.panels.tabs import Tabs
from subtool.gui.preferences import Preferences
from subtool.gui.session import Session
from subtool.gui.time_format import TimeFormat
from subtool.gui.widgets.notice import Notice
from subtool.tasks import comparing
from subtool.tasks.comparing import Version


class Comparing(QObject):
    def __init__(
        self, session: Session, tabs: Tabs, notice: Notice, time_format: TimeFormat, preferences: Preferences
    ) -> None:
        super().__init__(notice)
        self.jobs, self.panel = JobRunner(self), Changes(session, time_format)
        self.list_jobs = JobRunner(self)  # apart, so that comparing and exporting do not cancel each other
        self._session, self._tabs, self._notice, self._preferences = session, tabs, notice, preferences
        self._versions: tuple[Version, Version] | None = None  # as they were compared
        tabs.add_passing(tr("Changes"), self.panel)
        self.panel.closed.connect(self.close)
        self.panel.exported.connect(self._export_from_panel)
        session.closing.connect(self.close)

    def file_commands(self) -> Commands:
        return [
            Command("compare", tr("Compare With…"), self.choose, "Ctrl+K", enabled=needs.cues(self._session)),
            Command("change_list", tr("Export Change List…"), self.export, enabled=self._compared()),
        ]

    def step_commands(self) -> Commands:
        def step(direction: int) -> None:
            self._tabs.bring(self.panel)
            self.panel.step(direction)

        differ = needs.that(lambda: self.panel.changes, tr("The two versions are the same"))
        command = partial(Command, enabled=self._compared() & differ, submenu=tr("Comparison"))
        return [
            command("previous_change", tr("Previous Change"), partial(step, -1), "Shift+F4"),
            command("next_change", tr("Next Change"), partial(step, 1), "F4"),
            command("take_theirs", tr("Take Theirs"), self.panel.take),
            command("keep_mine", tr("Keep Mine"), self.panel.keep),
            command("take_rest", tr("Take the Rest"), self.panel.take_rest),
            command("close_comparison", tr("Close"), self.close),
        ]

    def _compared(self) -> needs.Needs:
        return needs.that(lambda: self._versions, tr("Use Compare With first"))

    def choose(self) -> None:
        folder = str(usual_stem(self._session, self._preferences).parent)
        if paths := files_to_open(self._notice.window(), tr("Compare With"), folder, several=False):
            self.compare_with(paths[0])

    def compare_with(self, path: Path) -> None:
        """List the changes from the open programme to this file, and bring its comments across."""
        mine, notes = self._mine(), list[str]()

        def work(progress: Progress) -> tuple[Version, Taker]:
            theirs = comparing.read_version(str(path), mine.document, {}, notes.append)
            return theirs, Taker(comparing.compare(mine, theirs, notes.append))

        def done(found: tuple[Version, Taker]) -> None:
            theirs, taker = found
            self.close()
            self._versions = mine, theirs
            news = [*notes, self._bring_comments(taker.comparison)]
            self.panel.show_changes(taker, theirs.name)
            if self.panel.changes:
                self._tabs.bring(self.panel)
            summary = count_changes(self.panel.changes, counted) or tr("The cues are the same in both.")
            say = self._notice.advise if notes else self._notice.tell
            say("\n".join(filter(None, [summary, *news])))

        self.jobs.start(tr("Comparing"), work, done)

    def export(self) -> None:
        """Ask which version is the newer and for a file, and write the change list."""
        if not self._versions:
            return
        (mine, theirs), window = self._versions, self._notice.window()
        question = tr("Which is the newer version: {name}, or the one that is open?", name=theirs.name)
        answers = {tr("The Other File"): (mine, theirs), tr("The Open One"): (theirs, self._mine())}
        if not (newer := ask(window, question, *answers)):
            return
        stem, (old, new) = usual_stem(self._session, self._preferences), answers[newer]
        if path := page_to_write(
            window, tr("Export Change List"), stem.with_name(f"{stem.name}-{tr('changes')}")
        ):

            def work(progress: Progress) -> None:
                comparing.write_change_list(
                    comparing.compare(old, new, ignore_warning), path, old.name, new.name
                )

            self.list_jobs.finish()
            self.list_jobs.start(
                tr("Exporting"), work, lambda _: self._notice.tell(tr("Exported {path}.", path=path))
            )

    def _export_from_panel(self) -> None:
        try:
            self.export()
        except SubtoolError as error:
            self._notice.warn(str(error))

    def close(self) -> None:
        self.jobs.cancel()
        self._versions = None
        self.panel.show_changes(None)
        self._tabs.put_away(self.panel)
        self.jobs.changed.emit()  # so that the commands follow

    def _mine(self) -> Version:
        session = self._session
        name = session.name if session.path else session.document.transcript.name or session.name
        return Version(name, session.document)

    def _bring_comments(self, comparison: Comparison) -> str:
        """Take in the other version's comments, as an undo step, and say how many are new or answered."""
        document = self._session.document
        commented = with_new_comments(document, comparison)
        if not (count := len(set(commented.comments) - set(document.comments))):
            return ""
        self._session.edit(tr("Comments"), commented, follow=False)
        return counted("%n comment(s) came across.", count)
