"""The File menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from subtool.core.edits.recording import with_audio_track
from subtool.formats.sample import sample_paths
from subtool.gui.commands import needs
from subtool.gui.commands.actions import SEPARATOR, Command, Commands
from subtool.gui.dialogs.caption_style import ask_caption_style
from subtool.gui.dialogs.preset import ask_preset
from subtool.gui.dialogs.tracks import ask_track
from subtool.gui.files.exporter import Exporter
from subtool.gui.files.opener import Opener
from subtool.gui.files.saver import Saver
from subtool.gui.i18n import tr
from subtool.gui.playback.player import Player
from subtool.gui.playback.screen import Screen
from subtool.gui.session import Session
from subtool.media.probe import channels_of


def file_commands(session: Session, opener: Opener, saver: Saver) -> Commands:
    """Make the commands that start, open and save a project."""
    started = needs.programme(session)
    return [
        Command("new", tr("New"), opener.new, "Ctrl+N", enabled=started),
        Command("open", tr("Open…"), opener.choose, "Ctrl+O", "folder-open"),
        Command("open_with_encoding", tr("Open with Encoding…"), opener.choose_with_encoding),
        Command("sample", tr("Open the Sample"), lambda: opener.open(sample_paths())),
        SEPARATOR,
        Command("save", tr("Save Project"), saver.save, "Ctrl+S", "save", started),
        Command("save_as", tr("Save Project As…"), saver.save_as, "Ctrl+Shift+S", enabled=started),
    ]


def media_commands(
    window: QWidget, session: Session, player: Player, opener: Opener, choose_channel: Callable[[], None]
) -> Commands:
    """Make the commands that relink the media and choose among its tracks."""

    def audio() -> None:
        def take(track: int) -> None:
            session.edit(tr("Audio Track"), with_audio_track(session.document, track))

        if media := player.media:
            ask_track(window, tr("Audio Track"), media.audio_tracks, session.document.audio_track, take)

    def embedded() -> None:
        if media := player.media:
            ask_track(
                window, tr("Embedded Subtitles"), media.subtitle_tracks, 0, partial(opener.open_track, media)
            )

    def has_audio_tracks() -> bool:
        return player.media is not None and len(player.media.audio_tracks) > 1

    def has_channels() -> bool:
        tracks, track = player.media.audio_tracks if player.media else (), session.document.audio_track
        return track < len(tracks) and bool(channels_of(tracks[track]))

    def has_subtitle_tracks() -> bool:
        return player.media is not None and bool(player.media.subtitle_tracks)

    recording = needs.recording(session)
    tracks = recording & needs.that(has_audio_tracks, tr("The recording has one audio track"))
    channels = recording & needs.that(has_channels, tr("The sound has one channel"))
    subtitles = recording & needs.that(has_subtitle_tracks, tr("The recording holds no subtitles"))
    return [
        Command("relink", tr("Relink Media…"), opener.choose_media, enabled=needs.programme(session)),
        Command("audio_track", tr("Audio Track…"), audio, enabled=tracks),
        Command("audio_channel", tr("Audio Channel…"), choose_channel, enabled=channels),
        Command("embedded", tr("Open Embedded Subtitles…"), embedded, enabled=subtitles),
    ]


def export_commands(window: QWidget, session: Session, exporter: Exporter, screen: Screen) -> Commands:
    """Make the commands that export subtitles, video and reports, and Quit."""
    free = needs.cues(session) & needs.rest(exporter.jobs)
    video = partial(Command, enabled=needs.recording(session) & free, submenu=tr("Export Video"))
    return [
        Command(
            "export",
            tr("Export…"),
            exporter.subtitles,
            "Ctrl+E",
            "upload",
            needs.cues(session) & needs.rest(exporter.subtitle_jobs),
        ),
        Command(
            "export_several", tr("Export Several Files…"), exporter.several, "Ctrl+Shift+E", enabled=free
        ),
        video("mux", tr("With a Subtitle Track…"), partial(exporter.video, burn=False)),
        video("burn", tr("With Subtitles Burnt In…"), partial(exporter.video, burn=True)),
        Command(
            "caption_style",
            tr("Caption Style…"),
            partial(ask_caption_style, window, session, screen.still),
            enabled=needs.programme(session),
        ),
        Command("report", tr("Export Report…"), exporter.report, enabled=free),
        Command(
            "preset",
            tr("EBU STL Settings…"),
            partial(ask_preset, window, session),
            enabled=needs.cues(session),
        ),
        SEPARATOR,
        Command("quit", tr("Quit"), window.close, "Ctrl+Q"),
    ]
