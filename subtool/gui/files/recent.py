"""The files that were last opened or saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from subtool.formats.sample import sample_paths
from subtool.gui.preferences import Preferences
from subtool.gui.session import Session
from subtool.gui.translation import tr

_MOST = 10


def recent_files(preferences: Preferences) -> list[Path]:
    return [Path(line) for line in preferences.lines("recent")]


def remember(preferences: Preferences, path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files(preferences)])
    preferences.put("recent", "\n".join(map(str, list(paths)[:_MOST])))


def usual_stem(session: Session, preferences: Preferences) -> Path:
    """Where a new file goes, less its suffix: beside the project or the media, unless that is our sample."""
    known = session.path or session.document.media or next(iter(recent_files(preferences)), "")
    folder = Path(known).parent
    ours = folder.resolve() == sample_paths()[0].parent.resolve()
    return (Path.home() if ours or not known else folder) / Path(session.name).stem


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
