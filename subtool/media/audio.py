"""The sound of a media file, as the models hear it."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import ffmpeg
import numpy as np
from numpy.typing import NDArray

from subtool.core.errors import SubtoolError
from subtool.core.progress import Progress, silent
from subtool.media.probe import LOCAL_ONLY, ffmpeg_reason, file_url, needing_ffmpeg, probe

SAMPLE_RATE = 16000
_BLOCK_SECONDS = 10


def audio_blocks(path: str | Path, progress: Progress, stage: str) -> Iterator[NDArray[np.int16]]:
    """The first audio track in mono, in blocks that are all a whole number of seconds but the last."""
    media = probe(path)
    if not media.has_audio:
        raise SubtoolError(f"{path} has no audio track.")
    progress(stage, 0.0)
    command = (
        ffmpeg.input(file_url(path), **LOCAL_ONLY)["a:0"]
        .filter("asetpts", "PTS-STARTPTS")
        # Silence fills the gaps in a track and the time before it, so that a sample's index is its time.
        .filter("aresample", SAMPLE_RATE, **{"async": 1})
        .filter("adelay", delays=media.audio_offset, all=1)
        .output("pipe:", format="s16le", ac=1, ar=SAMPLE_RATE)
        .global_args("-nostdin", "-v", "error")
        .compile()
    )
    samples = 0
    # A file takes the log, because the complaints about a damaged film would fill a pipe and stall ffmpeg.
    with tempfile.TemporaryFile() as log:
        with needing_ffmpeg(path):
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log)
        with process:
            assert process.stdout
            try:
                while data := process.stdout.read(_BLOCK_SECONDS * SAMPLE_RATE * 2):
                    samples += len(data) // 2
                    progress(stage, min(samples * 1000 / SAMPLE_RATE / max(media.duration, 1), 1.0))
                    yield np.frombuffer(data, "<i2", len(data) // 2)
                process.wait()
            finally:
                process.kill()
        if process.returncode or not samples:
            log.seek(0)
            reason = ffmpeg_reason(log.read()) or "it is empty"
            raise SubtoolError(f"The audio of {path} cannot be read ({reason}).")


def read_audio(path: str | Path, progress: Progress = silent) -> NDArray[np.int16]:
    """Mono samples. Sample n is heard n / SAMPLE_RATE seconds into the media."""
    return np.concatenate(list(audio_blocks(path, progress, "Reading audio")))
