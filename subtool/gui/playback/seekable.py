"""Qt seeks only to key frames in a transport stream, which has no index. A Matroska copy has one."""

from pathlib import Path

from subtool.core.errors import SubtoolError
from subtool.core.progress import Progress
from subtool.media.probe import MediaInfo, local_input
from subtool.media.running import run_through

_UNINDEXED = ".ts", ".m2ts", ".mts", ".mpg", ".mpeg", ".vob"


def lacks_index(media: MediaInfo) -> bool:
    return media.has_video and Path(media.path).suffix.lower() in _UNINDEXED


def seekable_copy(media: MediaInfo, folder: str, progress: Progress) -> str:
    """Nothing is encoded again. Where no copy can be made, the original still plays."""
    options = "-map 0:V:0 -map 0:a? -c copy -avoid_negative_ts disabled copy.mkv"
    command = ["ffmpeg", "-y", "-fflags", "+genpts", *local_input(media.path), *options.split()]
    try:
        run_through(media, command, folder, "", progress, "Indexing the video")
    except SubtoolError:
        return media.path
    return str(Path(folder) / "copy.mkv")
