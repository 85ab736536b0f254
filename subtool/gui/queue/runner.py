"""The queue's programmes, and running them one after another."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from subtool.core.errors import SubtoolError
from subtool.core.model.document import Document, Settings
from subtool.core.progress import Progress, silent
from subtool.formats.output import WRITERS
from subtool.gui.i18n import counted, tr
from subtool.gui.jobs.downloads import may_download, rewords, size_to_download
from subtool.gui.jobs.engine import Engine
from subtool.gui.jobs.runner import JobRunner
from subtool.tasks.asides import describe_transcript
from subtool.tasks.captioning import caption
from subtool.tasks.checking import summarise
from subtool.tasks.opening import open_into, read_inputs
from subtool.tasks.programmes import find_programmes
from subtool.tasks.saving import Target, write_all


@dataclass(slots=True, eq=False)
class Programme:
    name: str
    paths: list[Path]
    settings: Settings
    format: str = "srt"
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    outcome: str = ""
    output: Path | None = None

    def free_name(self) -> Path:
        """Choose a name for the result, beside the programme's files and never over one."""
        first, suffix = self.paths[0], WRITERS[self.format].suffixes[0]
        stems = chain([self.name], (f"{self.name} ({number})" for number in count(2)))
        names = (first.with_name(stem + suffix) for stem in stems)
        return next(name for name in names if not name.exists())


class Queue(QObject):
    changed = Signal()

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.programmes: list[Programme] = []
        self.jobs = JobRunner(self)
        self._engine = engine
        self._may_download = False  # the models that rewording needs
        self.jobs.failed.connect(partial(self._finish, "failed"))

    def add(self, paths: Iterable[Path], settings: Settings, format: str) -> None:
        """Queue files and folders, sorted into programmes as `subtool caption` sorts them."""
        for name, group in find_programmes(list(map(str, paths))).items():
            self.programmes.append(Programme(name, list(map(Path, group)), settings, format))
        self.changed.emit()

    def remove(self, programme: Programme) -> None:
        """Take a programme off the queue. If it was running, the next one starts."""
        self.programmes.remove(programme)
        if programme.state == "running":
            self.jobs.cancel()
            self.run()
        self.changed.emit()

    def start(self, parent: QWidget) -> None:
        """Run the queue, asking first if that takes the large download."""
        needed = any(rewords(each.settings) for each in self.programmes if each.state == "waiting")
        if needed and (size := size_to_download(self._engine)):
            self._may_download = may_download(parent, size)
            if not self._may_download:
                return
        self.run()

    def run(self) -> None:
        """Start the first programme that waits, unless one is running."""
        programme = next((each for each in self.programmes if each.state == "waiting"), None)
        if programme and not self.jobs.job:
            programme.state = "running"
            self.jobs.start(programme.name, partial(self._caption, programme), partial(self._finish, "done"))
        self.changed.emit()

    def stop(self) -> None:
        """Cancel the programme that is running, which then waits again."""
        self.jobs.cancel()
        for programme in self._running():
            programme.state = "waiting"
        self.changed.emit()

    def _running(self) -> list[Programme]:
        return [each for each in self.programmes if each.state == "running"]

    def _finish(self, state: Literal["done", "failed"], outcome: str) -> None:
        for programme in self._running():
            programme.state, programme.outcome = state, outcome
        self.run()

    def _caption(self, programme: Programme, progress: Progress) -> str:
        models, notes = self._engine.models, list[str]()
        if rewords(programme.settings) and not self._may_download and size_to_download(self._engine):
            raise SubtoolError(tr("Rewording needs a download. Choose the wording again, and press Start."))
        items = read_inputs(list(map(str, programme.paths)), {}, notes.append)
        document = open_into(Document.of(programme.settings), items.values(), {})
        Target(str(programme.free_name()), programme.format).check(document)
        with self._engine.shared_turn(models, progress) as giving_way:
            document = caption(document, models, giving_way)
        progress("Exporting", 0)
        programme.output = programme.free_name()
        file = Target(str(programme.output), programme.format).prepare(document)
        write_all([file], silent)
        summary = summarise(document).line(counted)
        return " · ".join(
            [
                programme.output.name,
                summary,
                *notes,
                *describe_transcript(document),
                *map(str, file.losses()),
            ]
        )
