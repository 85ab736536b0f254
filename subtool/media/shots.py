"""Where the picture cuts."""

import re
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from subtool.core.progress import Progress, silent
from subtool.media.cache import cached
from subtool.media.probe import MediaInfo, local_input, probe
from subtool.media.running import run_through

# Of ffmpeg's scene score: the jump in the mean change of a pixel, where 1 is a hundred levels of 255.
_THRESHOLD = 0.15
_FLASH = 200  # a change that is undone within these milliseconds is one event, not two shots
_FILTERS = (
    "scale=96:54:flags=area,format=rgb24,settb=1/1000000,select=gte(scene\\,0),"
    f"metadata=print:key=lavfi.scene_score:value={_THRESHOLD}:function=greater:file=shots.txt"
)


def _detect(media: MediaInfo, progress: Progress) -> NDArray[np.int64]:
    options = ["-map", "0:V:0", "-vf", _FILTERS, "-f", "null", "-"]
    command = ["ffmpeg", "-skip_loop_filter", "all", *local_input(media.path), *options]
    with tempfile.TemporaryDirectory() as folder:
        failure = f"The picture of {media.path} cannot be read"
        run_through(media, command, folder, failure, progress, "Finding shot changes")
        found = re.findall(r"\bpts:(\d+)", (Path(folder) / "shots.txt").read_text("utf-8"))
    times = -(-np.array(found, np.int64) // 1000)
    return times[np.diff(times, prepend=-_FLASH) >= _FLASH]


def find_shots(path: str | Path, progress: Progress = silent) -> tuple[int, ...]:
    """When the first frame of each new shot is shown. Audio has none."""
    media = probe(path)
    if not media.has_video:
        return ()
    return tuple(cached(path, f"shots {_FILTERS}", lambda: _detect(media, progress)).tolist())
