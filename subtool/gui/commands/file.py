"""The File menu."""

from PySide6.QtWidgets import QWidget

from subtool.formats.sample import sample_paths
from subtool.gui.commands.actions import SEPARATOR, Command, Commands
from subtool.gui.files.opener import Opener
from subtool.gui.files.saver import Saver
from subtool.gui.session import Session
from subtool.gui.translation import tr


def file_commands(session: Session, opener: Opener, saver: Saver) -> Commands:
    def started() -> bool:
        return not session.blank

    return [
        Command("new", tr("New"), opener.new, "Ctrl+N", enabled=started),
        Command("open", tr("Open…"), opener.choose, "Ctrl+O", "folder-open"),
        Command("sample", tr("Open the Sample"), lambda: opener.open(sample_paths())),
        Command("relink", tr("Relink Media…"), opener.choose_media, enabled=started),
        SEPARATOR,
        Command("save", tr("Save Project"), saver.save, "Ctrl+S", "save", started),
        Command("save_as", tr("Save Project As…"), saver.save_as, "Ctrl+Shift+S", enabled=started),
        Command("export", tr("Export…"), saver.export, "Ctrl+E", "upload", lambda: session.document.cues),
    ]


def quit_commands(window: QWidget) -> Commands:
    return [SEPARATOR, Command("quit", tr("Quit"), window.close, "Ctrl+Q")]
