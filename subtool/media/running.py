"""Running ffmpeg and reading what it writes."""

import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from subtool.core.errors import SubtoolError
from subtool.core.progress import Progress
from subtool.media.probe import MediaInfo, ffmpeg_reason, needing_ffmpeg


@contextmanager
def running(
    command: Sequence[str], path: str | Path, failure: str, folder: str | None = None
) -> Iterator[IO[bytes]]:
    """ffmpeg's standard output. Leaving early stops it; if it fails, `failure` opens the message."""
    # A file takes the log, because the complaints about a damaged film would fill a pipe and stall ffmpeg.
    with tempfile.TemporaryFile() as log:
        with needing_ffmpeg(path):
            process = subprocess.Popen(
                [command[0], "-nostdin", "-v", "error", *command[1:]],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=folder,
            )
        with process:
            assert process.stdout
            try:
                yield process.stdout
                process.wait()
            finally:
                process.kill()
        if process.returncode:
            log.seek(0)
            raise SubtoolError(f"{failure} ({ffmpeg_reason(log.read())}).")


def run_through(
    media: MediaInfo, command: Sequence[str], folder: str, failure: str, progress: Progress, stage: str
) -> None:
    """Run a command that goes once through the media."""
    progress(stage, 0.0)
    with running([command[0], "-progress", "pipe:1", *command[1:]], media.path, failure, folder) as output:
        for line in output:
            key, _, value = line.strip().partition(b"=")
            if key == b"out_time_us" and value.isdigit():
                progress(stage, min(int(value) / 1000 / max(media.duration, 1), 1.0))
