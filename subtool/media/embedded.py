"""Subtitle tracks inside a media file."""

from subtool.core.errors import SubtoolError
from subtool.media.probe import MediaInfo, local_input
from subtool.media.running import running

_PICTURES = {"dvd_subtitle", "dvb_subtitle", "hdmv_pgs_subtitle", "xsub"}
# These are copied, which keeps their styles. Any other kind of text is turned into SRT.
_COPIED = {"ass": "ass", "subrip": "srt", "webvtt": "webvtt"}


def extract_subtitles(media: MediaInfo, track: int, most: int) -> bytes:
    """A track, counted from 0, as a subtitle file. Reading stops after `most` bytes."""
    if not 0 <= track < len(media.subtitle_tracks):
        raise SubtoolError(
            f"{media.path} has no subtitle track {track + 1}: it has {len(media.subtitle_tracks)}."
        )
    codec = media.subtitle_tracks[track].codec
    if codec in _PICTURES:
        raise SubtoolError(f"Subtitle track {track + 1} of {media.path} is pictures ({codec}), not text.")
    encoder, format = ("copy", _COPIED[codec]) if codec in _COPIED else ("srt", "srt")
    options = f"-map 0:s:{track} -c:s {encoder} -f {format} -fs {most}"
    failure = f"Subtitle track {track + 1} of {media.path} cannot be read"
    with running(
        ["ffmpeg", *local_input(media.path), *options.split(), "pipe:"], media.path, failure
    ) as output:
        return output.read()
