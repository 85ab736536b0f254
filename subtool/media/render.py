"""Writing a video with subtitles. They reach ffmpeg as a file of a fixed name, never as an argument."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from subtool.core.progress import Progress
from subtool.media.probe import MediaInfo, file_url, local_input
from subtool.media.running import run_through


class Container(NamedTuple):
    format: str
    subtitles: str  # the codec of its subtitle track
    encoding: str  # for a picture that has to be encoded again


_H264 = "-c:v libx264 -crf 18 -preset fast -pix_fmt yuv420p -c:a aac -b:a 192k"
CONTAINERS = {
    ".mp4": Container("mp4", "mov_text", _H264),
    ".mov": Container("mov", "mov_text", _H264),
    ".mkv": Container("matroska", "copy", _H264),
    ".webm": Container(
        "webm", "copy", "-c:v libvpx-vp9 -crf 28 -b:v 0 -row-mt 1 -pix_fmt yuv420p -c:a libopus"
    ),
}


def _render(
    media: MediaInfo,
    subtitles: bytes,
    name: str,
    options: list[str],
    failure: str,
    progress: Progress,
    stage: str,
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / name).write_bytes(subtitles)
        run_through(
            media, ["ffmpeg", "-y", *local_input(media.path), *options], folder, failure, progress, stage
        )


def mux(
    media: MediaInfo,
    subtitles: bytes,
    format: str,
    language: str,
    target: Path,
    container: Container,
    progress: Progress,
) -> None:
    """Picture and sound are copied as they are. The new track is the only subtitle track."""
    name = f"subtitles.{format}"
    options = f"-i {name} -map 0:V? -map 0:a? -map 1 -c copy -c:s {container.subtitles} -f {container.format}"
    failure = f"The picture and sound of {media.path} cannot be copied into this kind of file; .mkv takes any"
    arguments = [*options.split(), "-metadata:s:s:0", f"language={language}", file_url(target)]
    _render(media, subtitles, name, arguments, failure, progress, "Adding the subtitle track")


def burn_in(media: MediaInfo, ass: bytes, target: Path, container: Container, progress: Progress) -> None:
    # Players' usual pixel format needs an even width and height.
    picture = "ass=subtitles.ass,pad=ceil(iw/2)*2:ceil(ih/2)*2"
    options = f"-map 0:V:0 -map 0:a? -vf {picture} {container.encoding} -f {container.format}"
    failure = f"Subtitles cannot be burnt into {media.path}"
    _render(
        media, ass, "subtitles.ass", [*options.split(), file_url(target)], failure, progress, "Burning in"
    )
