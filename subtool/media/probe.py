"""What a media file holds."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

from subtool.core.errors import SubtoolError
from subtool.core.model.document import Channel
from subtool.core.timecode import DEFAULT_FPS, parse_fps, parse_timecode
from subtool.media.running import running

# A playlist may name addresses on the network; ffmpeg must not follow them.
LOCAL_ONLY = {"protocol_whitelist": "file"}
# ffmpeg makes a "video" out of a picture or a text file.
_NOT_MEDIA = re.compile(r"image2|\w+_pipe|tty|bin|xbin|adf|idf")
_STANDARD_RATES = tuple(map(parse_fps, ("23.976", "24", "25", "29.97", "30", "50", "59.94", "60")))
_HAS_CENTRE = re.compile(r"[3-7]\.\d.*|hexagonal|octagonal")
_USUAL_SURROUND = 6  # channels, which ffmpeg takes for 5.1 where the file does not say
_FASTEST_RATE = 240  # above it, a rate counts the ticks of a clock
_CLOSE = 0.02  # of a rate


@dataclass(frozen=True, slots=True)
class Track:
    codec: str
    language: str = ""  # as the file has it, usually three letters
    title: str = ""
    layout: str = ""  # "stereo", "5.1"
    offset: int = 0  # when it starts
    length: int = 0  # as the file states it; 0 where it does not
    channels: int = 0

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.title, self.language, self.layout, self.codec)))


@dataclass(frozen=True, slots=True)
class Cover:
    """A still picture that is attached to the file."""

    stream: int
    name: str
    mime_type: str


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
    audio_tracks: tuple[Track, ...] = ()
    subtitle_tracks: tuple[Track, ...] = ()
    aspect: float = 16 / 9  # width over height, as it is shown
    video_codec: str = ""
    rotation: int = 0  # degrees by which a player turns the picture
    variable_rate: bool = False
    attachments: int = 0  # fonts and the like
    covers: tuple[Cover, ...] = ()
    data_streams: int = 0  # such as a camera's telemetry


def has_centre(track: Track) -> bool:
    """Whether a track has a centre channel of its own."""
    if track.layout in ("", "unknown"):
        return track.channels == _USUAL_SURROUND
    return bool(_HAS_CENTRE.fullmatch(track.layout))


def channels_of(track: Track) -> list[Channel]:
    """List what can be heard of a track. A mono one leaves no choice."""
    if track.channels < 2:
        return []
    return (
        ["auto", "mix", "left", "right", "centre"] if has_centre(track) else ["auto", "mix", "left", "right"]
    )


def file_url(path: str | Path) -> str:
    """Give a file a name that ffmpeg cannot take for an option or a protocol."""
    return f"file:{Path(path).absolute()}"


def local_input(path: str | Path) -> list[str]:
    """Give ffmpeg's arguments for reading a file, and nothing that it points to on the network."""
    return ["-protocol_whitelist", LOCAL_ONLY["protocol_whitelist"], "-i", file_url(path)]


def _milliseconds(section: dict[str, Any], key: str) -> int:
    return round(float(section.get(key, 0)) * 1000)


def _rate(video: dict[str, Any], key: str) -> Fraction | None:
    frames, seconds = map(int, video.get(key, "0/0").split("/"))
    if not frames or not seconds:
        return None
    if 1 <= frames / seconds <= _FASTEST_RATE:
        return parse_fps(f"{frames}/{seconds}")
    return Fraction(frames, seconds)


def _frame_rate(video: dict[str, Any]) -> Fraction:
    """The rate that the video was shot at. ffmpeg's nominal one may count fields or ticks instead.

    The average of a variable rate is no rate that anyone edits at, and only guides the choice.
    """
    nominal, average = _rate(video, "r_frame_rate"), _rate(video, "avg_frame_rate")
    average = average or nominal
    if not average or average > _FASTEST_RATE:
        return DEFAULT_FPS
    if nominal and 1 <= nominal < average * 1.5:
        return nominal
    if average in _STANDARD_RATES:
        return average
    if nominal in _STANDARD_RATES:
        counts_fields = nominal > 30 and abs(2 * average / nominal - 1) < _CLOSE
        return nominal / 2 if counts_fields else nominal
    return next((rate for rate in _STANDARD_RATES if rate >= average), Fraction(round(average)))


def _is_variable(video: dict[str, Any], fps: Fraction) -> bool:
    average = _rate(video, "avg_frame_rate") or _rate(video, "r_frame_rate")
    return bool(average and abs(average / fps - 1) > _CLOSE)


def _start_timecode(sections: list[dict[str, Any]], fps: Fraction) -> int:
    for section in sections:
        for key, value in section.get("tags", {}).items():
            if key.lower() == "timecode":
                try:
                    return parse_timecode(value, fps)
                except SubtoolError:
                    continue  # a label in free text is no reason to refuse the film
    return 0


def _tags(stream: dict[str, Any]) -> dict[str, str]:
    return {key.lower(): value for key, value in stream.get("tags", {}).items()}


def _length(stream: dict[str, Any]) -> int:
    """Matroska has it in a tag."""
    tagged = re.fullmatch(r"(\d+):(\d+):(\d+)\.\d+", _tags(stream).get("duration", ""))
    if "duration" in stream or not tagged:
        return _milliseconds(stream, "duration")
    hours, minutes, seconds = map(int, tagged.groups())
    return (hours * 3600 + minutes * 60 + seconds) * 1000


def _tracks(streams: list[dict[str, Any]], kind: str, zero: int) -> Iterator[Track]:
    for stream in (stream for stream in streams if stream.get("codec_type") == kind):
        tags = _tags(stream)
        yield Track(
            stream.get("codec_name", ""),
            tags.get("language", "").replace("und", ""),
            " ".join(tags.get("title", "").split()),
            stream.get("channel_layout", "").partition("(")[0],
            max(_milliseconds(stream, "start_time") - zero, 0),
            _length(stream),
            stream.get("channels", 0),
        )


def _is_cover(stream: dict[str, Any]) -> bool:
    return bool(stream.get("disposition", {}).get("attached_pic"))


def _holds_data(stream: dict[str, Any]) -> bool:
    """Whether it is data other than a timecode or chapters, which ffmpeg writes afresh."""
    return stream.get("codec_type") == "data" and stream.get("codec_tag_string") not in ("tmcd", "text")


def _cover(stream: dict[str, Any]) -> Cover:
    tags, kind = _tags(stream), stream.get("codec_name", "").replace("mjpeg", "jpeg")
    return Cover(
        stream["index"], tags.get("filename", f"cover.{kind}"), tags.get("mimetype", f"image/{kind}")
    )


def _rotation(video: dict[str, Any]) -> int:
    return sum(round(side.get("rotation", 0)) for side in video.get("side_data_list", ())) % 360


def _aspect(video: dict[str, Any]) -> float:
    aspect = (video.get("width") or 16) / (video.get("height") or 9)
    if pixel := re.fullmatch(r"([1-9]\d*):([1-9]\d*)", video.get("sample_aspect_ratio", "")):
        aspect *= int(pixel[1]) / int(pixel[2])
    return 1 / aspect if _rotation(video) % 180 else aspect


@dataclass(frozen=True)
class _File:
    """One state of a file, by whatever name it was asked for."""

    place: Path
    size: int
    changed: int
    name: str | Path = field(compare=False)  # for messages


def probe(path: str | Path) -> MediaInfo:
    """Read what a media file holds."""
    if not Path(path).is_file():
        raise SubtoolError(f"{path}: there is no such file.")
    state = Path(path).stat()
    return _probe(_File(Path(path).resolve(), state.st_size, state.st_mtime_ns, path))


@lru_cache(32)
def _probe(file: _File) -> MediaInfo:
    """Every stage asks, and ffprobe takes a tenth of a second to start."""
    path = file.name
    command = ["ffprobe", "-show_format", "-show_streams", "-of", "json", *local_input(path)]
    with running(command, path, f"{path} is not video or audio that ffmpeg can read") as output:
        answer = output.read()
    found = json.loads(answer)
    container = found["format"]
    streams = [stream for stream in found["streams"] if not _is_cover(stream)]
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
        audio_tracks=tuple(_tracks(streams, "audio", zero)),
        subtitle_tracks=tuple(_tracks(streams, "subtitle", zero)),
        aspect=_aspect(video),
        video_codec=video.get("codec_name", ""),
        rotation=_rotation(video),
        variable_rate=_is_variable(video, fps),
        attachments=sum(stream.get("codec_type") == "attachment" for stream in streams),
        covers=tuple(map(_cover, filter(_is_cover, found["streams"]))),
        data_streams=sum(map(_holds_data, streams)),
    )
