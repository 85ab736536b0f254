"""The files that were last opened or saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from subtool.gui.preferences import Preferences
from subtool.gui.translation import tr

_MOST = 10


def recent_files(preferences: Preferences) -> list[Path]:
    return [Path(line) for line in preferences.lines("recent")]


def remember(preferences: Preferences, path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files(preferences)])
    preferences.put("recent", "\n".join(map(str, list(paths)[:_MOST])))


class RecentMenu(QMenu):
    def __init__(self, preferences: Preferences, open: Callable[[list[Path]], None], parent: QWidget) -> None:
        super().__init__(tr("Open Recent"), parent)
        self._preferences, self._open = preferences, open
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        for path in recent_files(self._preferences):
            self.addAction(f"{path.name}  —  {path.parent}".replace("&", "&&"), partial(self._open, [path]))
        if self.isEmpty():
            self.addAction(tr("No recent files")).setEnabled(False)
