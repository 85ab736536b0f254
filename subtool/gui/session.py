"""The open document with its history, findings and selection. Every view reads it; every change goes through it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from subtool.core.cue import Cue
from subtool.core.document import Document
from subtool.core.history import History
from subtool.core.landing import land
from subtool.gui.findings import Change, Findings

_START = attrgetter("start")


class Session(QObject):
    replaced = Signal()  # by another programme; `changed` follows
    changed = Signal(Change)
    selected = Signal()  # also after every change, as the selected cue may be another value
    visited = Signal(int)  # the user went to the cue that starts at this time
    saved = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.history = History(document)
        self.findings = Findings(document)
        self.path: Path | None = None
        self.selection: tuple[int, ...] = ()
        self.current = -1
        self._safe = document

    @property
    def document(self) -> Document:
        return self.history.document

    @property
    def cue(self) -> Cue | None:
        return self.document.cues[self.current] if self.current >= 0 else None

    @property
    def blank(self) -> bool:
        return not (self.document.media or self.document.cues or self.document.transcript.words)

    @property
    def modified(self) -> bool:
        """Whether closing would lose work. With no project, files and settings alone are not work."""
        return self.document != self._safe if self.path else self.document.cues != self._safe.cues

    def reset(self, document: Document, path: Path | None = None) -> None:
        before = self.document
        self.history, self.path, self._safe = History(document), path, document
        self.selection, self.current = (), -1
        self.replaced.emit()
        self._settle(before, follow=False)

    def mark_safe(self, path: Path | None) -> None:
        """The document as it stands is on disk: in this project, or else in the files just opened."""
        self.path, self._safe = path, self.document
        self.saved.emit()

    def edit(self, label: str, document: Document, run: object = None, follow: bool = True) -> None:
        """One undo step. With `follow`, the selection moves to what changed."""
        before = self.document
        self.history.push(label, document, run)
        self._settle(before, follow)

    def land(self, label: str, base: Document, result: Document) -> None:
        """Take in a job's result, around whatever the user has done since it started from `base`."""
        self.edit(label, land(base, self.document, result), follow=False)

    def undo(self) -> None:
        before = self.document
        self.history.undo()
        self._settle(before, follow=True)

    def redo(self) -> None:
        before = self.document
        self.history.redo()
        self._settle(before, follow=True)

    def select(self, current: int, selection: Iterable[int] = ()) -> None:
        chosen = tuple(sorted(selection)) or (current,)
        if (current, chosen) != (self.current, self.selection):
            self.current, self.selection = current, chosen
            self.selected.emit()

    def visit(self, index: int) -> None:
        self.select(index)
        self.visited.emit(self.document.cues[index].start)

    def between(self, start: int, end: int) -> list[int]:
        """The cues on screen at any time from `start` to `end`."""
        cues = self.document.cues
        first = bisect_left(cues, start - self.findings.longest, key=_START)
        return [
            index
            for index in range(first, bisect_right(cues, end, key=_START))
            if max(cues[index].end, cues[index].start + 1) > start
        ]

    def first_from(self, time: int) -> int:
        """The index of the first cue that starts at or after a time."""
        return bisect_left(self.document.cues, time, key=_START)

    def _settle(self, before: Document, follow: bool) -> None:
        change, cues = self.findings.update(self.document), self.document.cues
        in_place = change.added == change.removed
        if not cues:
            self.current, self.selection = -1, ()
        elif self.current < 0:
            self.current, self.selection = 0, (0,)
        elif follow and change.fresh and not (in_place and len(self.selection) > 1):
            self.current, self.selection = change.fresh[0], (change.fresh[0],)
        elif not in_place:
            self.current = min(self.first_from(before.cues[self.current].start), len(cues) - 1)
            self.selection = (self.current,)
        self.changed.emit(change)
        self.selected.emit()
