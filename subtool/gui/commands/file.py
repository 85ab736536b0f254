"""The File menu."""

from functools import partial

from PySide6.QtWidgets import QWidget

from subtool.formats.sample import sample_paths
from subtool.gui.commands.actions import SEPARATOR, Command, Commands
from subtool.gui.files.exporter import Exporter
from subtool.gui.files.opener import Opener
from subtool.gui.files.saver import Saver
from subtool.gui.session import Session
from subtool.gui.translation import tr


def file_commands(session: Session, opener: Opener, saver: Saver, exporter: Exporter) -> Commands:
    def started() -> bool:
        return not session.blank

    def has_video() -> bool:
        return bool(session.document.media) and session.has_cue() and not exporter.jobs.job

    return [
        Command("new", tr("New"), opener.new, "Ctrl+N", enabled=started),
        Command("open", tr("Open…"), opener.choose, "Ctrl+O", "folder-open"),
        Command("sample", tr("Open the Sample"), lambda: opener.open(sample_paths())),
        Command("relink", tr("Relink Media…"), opener.choose_media, enabled=started),
        SEPARATOR,
        Command("save", tr("Save Project"), saver.save, "Ctrl+S", "save", started),
        Command("save_as", tr("Save Project As…"), saver.save_as, "Ctrl+Shift+S", enabled=started),
        Command("export", tr("Export…"), exporter.subtitles, "Ctrl+E", "upload", session.has_cue),
        *(
            Command(
                id,
                title,
                partial(exporter.video, id == "burn"),
                enabled=has_video,
                submenu=tr("Export Video"),
            )
            for id, title in (("mux", tr("With a Subtitle Track…")), ("burn", tr("With Subtitles Burnt In…")))
        ),
    ]


def quit_commands(window: QWidget) -> Commands:
    return [Command("quit", tr("Quit"), window.close, "Ctrl+Q")]
