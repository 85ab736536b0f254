"""The undo history. Choosing a step goes back or forward to it."""

from subtool.gui.panels.rows import RowList
from subtool.gui.session import Session
from subtool.gui.theme import colours
from subtool.gui.translation import tr
from subtool.gui.widgets import coloured


class Steps(RowList):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("History"), self._html)
        self._session = session
        self._labels: list[str] = []
        self.picked.connect(session.go_to)
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self._labels = self._session.history.labels
        self.show_rows(len(self._labels), self._session.history.position)

    def _html(self, step: int) -> str:
        undone = step > self._session.history.position
        return coloured(self._labels[step] or tr("Opened"), colours().faint if undone else colours().text)
