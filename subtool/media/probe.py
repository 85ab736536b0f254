"""What a media file holds."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import ffmpeg

from subtool.core.document import DEFAULT_FPS
from subtool.core.errors import SubtoolError
from subtool.core.timecode import parse_fps, parse_timecode

# A playlist may name addresses on the network; ffmpeg must not follow them.
LOCAL_ONLY = {"protocol_whitelist": "file"}
# ffmpeg makes a "video" out of a picture or a text file.
_NOT_MEDIA = re.compile(r"image2|\w+_pipe|tty|bin|xbin|adf|idf")


@dataclass(frozen=True, slots=True)
class MediaInfo:
    """Times are milliseconds on the media's clock, which starts with its earliest stream."""

    path: str  # absolute
    duration: int
    fps: Fraction  # the default where there is no video
    has_video: bool
    has_audio: bool
    start_offset: int = 0  # when the first frame is shown
    start_timecode: int = 0
    audio_offset: int = 0  # when the first sample is heard


def file_url(path: str | Path) -> str:
    """A name that ffmpeg cannot take for an option or a protocol."""
    return f"file:{Path(path).absolute()}"


def ffmpeg_reason(log: bytes) -> str:
    """The last thing that ffmpeg said, without the file name before it."""
    return log.decode(errors="replace").strip().rpartition("\n")[2].rpartition(": ")[2].rstrip(".")


@contextmanager
def needing_ffmpeg(path: str | Path) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, PermissionError) as error:
        raise SubtoolError(
            f"Reading {path} needs ffmpeg, which is not installed or not on the PATH. Install it with "
            "“sudo apt install ffmpeg”, “brew install ffmpeg” or “winget install Gyan.FFmpeg”."
        ) from error


def _milliseconds(section: dict[str, Any], key: str) -> int:
    return round(float(section.get(key, 0)) * 1000)


def _frame_rate(video: dict[str, Any]) -> Fraction:
    """The nominal rate, unless it counts fields or clock ticks and so is far above the average."""
    rates = []
    for key in ("r_frame_rate", "avg_frame_rate"):
        frames, seconds = map(int, video.get(key, "0/0").split("/"))
        if seconds and 1 <= frames / seconds <= 1000:
            rates.append(parse_fps(f"{frames}/{seconds}"))
    if not rates:
        return DEFAULT_FPS
    return rates[0] if rates[0] < rates[-1] * 1.5 else rates[-1]


def _start_timecode(sections: list[dict[str, Any]], fps: Fraction) -> int:
    for section in sections:
        for key, value in section.get("tags", {}).items():
            if key.lower() == "timecode":
                try:
                    return parse_timecode(value, fps)
                except SubtoolError:
                    continue  # a label in free text is no reason to refuse the film
    return 0


def probe(path: str | Path) -> MediaInfo:
    if not Path(path).is_file():
        raise SubtoolError(f"{path}: there is no such file.")
    try:
        with needing_ffmpeg(path):
            found = ffmpeg.probe(file_url(path), v="error", **LOCAL_ONLY)
    except ffmpeg.Error as error:
        reason = ffmpeg_reason(error.stderr)
        raise SubtoolError(f"{path} is not video or audio that ffmpeg can read ({reason}).") from error
    container = found["format"]
    streams = [stream for stream in found["streams"] if not stream.get("disposition", {}).get("attached_pic")]
    first = {stream.get("codec_type"): stream for stream in reversed(streams)}
    video, audio = first.get("video", {}), first.get("audio", {})
    if not (video or audio) or _NOT_MEDIA.fullmatch(container["format_name"]):
        raise SubtoolError(f"{path} is not video or audio.")
    fps, zero = _frame_rate(video), _milliseconds(container, "start_time")
    return MediaInfo(
        path=str(Path(path).resolve()),
        duration=_milliseconds(container, "duration"),
        fps=fps,
        has_video=bool(video),
        has_audio=bool(audio),
        start_offset=max(_milliseconds(video, "start_time") - zero, 0) if video else 0,
        start_timecode=_start_timecode([container, *streams], fps),
        audio_offset=max(_milliseconds(audio, "start_time") - zero, 0) if audio else 0,
    )
