"""The changes from the open programme to another version, to step through and to take or leave."""

from dataclasses import dataclass
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from subtool.core.compare.changes import Change
from subtool.core.compare.describing import count_changes, cues_text, describe, numbers, track_of
from subtool.core.compare.sides import Side, all_ids
from subtool.core.compare.taking import Taker
from subtool.core.model.comment import signed
from subtool.gui.i18n import counted, tr
from subtool.gui.panels.resting import after_each_edit
from subtool.gui.panels.rows import RowList, diff_html
from subtool.gui.session import Session
from subtool.gui.theme import colours
from subtool.gui.time_format import TimeFormat
from subtool.gui.widgets.basic import ElidedLabel, button, coloured, column, row, tip


@dataclass(frozen=True, slots=True, eq=False)
class _Kept:
    """The changes that were turned down so far. An undo step carries it, as the document cannot show that."""

    changes: frozenset[Change]


class Changes(QWidget):
    closed = Signal()
    exported = Signal()

    def __init__(self, session: Session, time_format: TimeFormat) -> None:
        super().__init__()
        self._session, self._time_format = session, time_format
        self._taker: Taker | None = None
        self._sides: list[Side | None] = []
        self._kept: frozenset[Change] = frozenset()
        self._name = ""
        self.heading, self.list = ElidedLabel(parts=True), RowList(tr("Changes"), self._html, 3)
        keep, take = button(tr("Keep Mine"), self.keep), button(tr("Take Theirs"), self.take, primary=True)
        keep.setToolTip(tr("Keep Mine") + "  (⌫)")
        take.setToolTip(tr("Take Theirs") + "  (↵)")
        self._rest = button(tr("Take the Rest"), self.take_rest)
        others = button(tr("Export…"), self.exported.emit), button(tr("Close"), self.closed.emit)
        header = row(self.heading, *others, self._rest, keep, take, margins=(12, 6, 12, 6))
        header.setStretch(0, 1)
        self.setLayout(column(header, self.list, spacing=0))
        self.setFocusProxy(self.list)
        self.list.picked.connect(self._visit)
        self.list.entered.connect(self.take)
        after_each_edit(session, self, self._refresh)

    @property
    def changes(self) -> tuple[Change, ...]:
        return self._taker.comparison.changes if self._taker else ()

    def show_changes(self, taker: Taker | None, name: str = "") -> None:
        """List the changes of a comparison with the file of this name, or none."""
        self._taker, self._name = taker, name
        self._read_sides()
        self.list.show_rows(len(self.changes), 0)
        if self.changes:
            self.heading.setToolTip(tip(f"{name}\n{count_changes(self.changes, counted)}"))
            self._visit(0)

    def step(self, direction: int) -> None:
        """Go to the change before (-1) or after (1), round the end if need be."""
        self._go((self.list.row + direction) % len(self.changes))

    def take(self) -> None:
        self._decide(tr("Take Theirs"), "new")

    def keep(self) -> None:
        self._decide(tr("Keep Mine"), "old")

    def take_rest(self) -> None:
        """Take every change that is neither turned down nor edited since, as one undo step."""
        self._read_sides()
        if self._taker and (rest := [self.changes[number] for number in self._undecided()]):
            # Not a job: what is typed, kept, saved or closed next must find the changes taken.
            taken = self._taker.take(self._session.document, rest, "new")
            self._session.decide(tr("Take the Rest"), taken, _Kept(self._kept))

    def _decide(self, label: str, side: Side) -> None:
        """Put a side of the current change in the document, and go on to the next that is undecided."""
        if not self._taker or self.list.row < 0:
            return
        self._read_sides()
        at, document = self.list.row, self._session.document
        change = self.changes[at]
        # Keeping a cue that was edited since keeps that edit.
        if self._sides[at] != side and (side == "new" or self._sides[at]):
            document = self._taker.take(document, [change], side)
        kept = self._kept | {change} if side == "old" else self._kept - {change}
        if document is not self._session.document or kept != self._kept:
            self._session.decide(label, document, _Kept(kept))
        self._read_sides()
        undecided = self._undecided()
        self._go(next((number for number in undecided if number > at), undecided[0] if undecided else at))

    def _undecided(self) -> list[int]:
        listed = enumerate(zip(self.changes, self._sides, strict=True))
        return [number for number, (change, side) in listed if side == "old" and change not in self._kept]

    def _read_sides(self) -> None:
        history = self._session.history
        runs = (step.run for step in reversed(history.steps[: history.position + 1]))
        self._kept = next((run.changes for run in runs if isinstance(run, _Kept)), frozenset())
        self._sides = self._taker.sides_in(self._session.document, self.changes) if self._taker else []
        left = len(self._undecided())
        self.heading.setText(f"{tr('{left} of {all} left', left=left, all=len(self.changes))} · {self._name}")
        self._rest.setEnabled(left > 0)
        self.list.viewport().update()

    def _refresh(self) -> None:
        if self.isVisible():
            self._read_sides()

    def _go(self, number: int) -> None:
        self.list.show_rows(len(self.changes), number)
        self._visit(number)

    def _visit(self, number: int) -> None:
        change = self.changes[number]
        if not self._session.visit_any(all_ids(change)):
            self._session.visit_time((change.old or change.new)[0].start)

    def _state(self, number: int) -> str:
        shades, side = colours(), self._sides[number]
        if side == "new":
            return coloured(f"✓ {tr('Taken')}", shades.good)
        if side is None:
            return coloured(tr("Edited since"), shades.other)
        return coloured(f"✓ {tr('Kept mine')}", shades.link) if self.changes[number] in self._kept else ""

    def _remark(self, change: Change) -> str:
        """Write the latest thing that the other version says about a change's cues, which is often why."""
        assert self._taker
        ids = {cue.id for cue in change.new}
        threads = [
            each for each in self._taker.comparison.new.comments if each.cue in ids and not each.is_bookmark
        ]
        if not threads:
            return ""
        said = self.list.elided(signed(threads[-1].messages[-1]))
        return "<br>" + coloured(said, colours().muted, "font-style:italic")

    def _html(self, number: int) -> str:
        assert self._taker
        change = self.changes[number]
        time = self._time_format.brief((change.old or change.new)[0].start)
        place = track_of(self._taker.comparison, change), numbers(change.rows.old), time
        head = (
            coloured(" · ".join(filter(None, place)), colours().muted),
            self._state(number),
            f"<b>{escape(describe(self._taker.comparison, change, tr))}</b>",
        )
        if change.kind == "shifted":
            text = counted("%n cue(s)", len(change.old))
        else:
            text = diff_html(cues_text(change.old), cues_text(change.new)) + self._remark(change)
        return f"<nobr>{'&nbsp;&nbsp; '.join(filter(None, head))}</nobr><br>{text}"

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace:
            self.keep()
        else:
            event.ignore()
