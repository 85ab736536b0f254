"""The sound of a media file, as the models hear it."""

from collections.abc import Iterator
from pathlib import Path

import ffmpeg
import numpy as np
from numpy.typing import NDArray

from subtool.core.errors import SubtoolError
from subtool.core.progress import Progress, silent
from subtool.media.probe import LOCAL_ONLY, file_url, probe
from subtool.media.running import running

SAMPLE_RATE = 16000
_BLOCK_SECONDS = 10


def audio_blocks(path: str | Path, progress: Progress, stage: str, track: int) -> Iterator[NDArray[np.int16]]:
    """An audio track in mono, in blocks that are all a whole number of seconds but the last."""
    media = probe(path)
    if not media.has_audio:
        raise SubtoolError(f"{path} has no audio track.")
    if not 0 <= track < len(media.audio_tracks):
        raise SubtoolError(f"{path} has no audio track {track + 1}: it has {len(media.audio_tracks)}.")
    progress(stage, 0.0)
    command = (
        ffmpeg.input(file_url(path), **LOCAL_ONLY)[f"a:{track}"]
        .filter("asetpts", "PTS-STARTPTS")
        # Silence fills the gaps in a track and the time before it, so that a sample's index is its time.
        .filter("aresample", SAMPLE_RATE, **{"async": 1})
        .filter("adelay", delays=media.audio_tracks[track].offset, all=1)
        .output("pipe:", format="s16le", ac=1, ar=SAMPLE_RATE)
        .compile()
    )
    samples, failure = 0, f"The audio of {path} cannot be read"
    with running(command, path, failure) as output:
        while data := output.read(_BLOCK_SECONDS * SAMPLE_RATE * 2):
            samples += len(data) // 2
            progress(stage, min(samples * 1000 / SAMPLE_RATE / max(media.duration, 1), 1.0))
            yield np.frombuffer(data, "<i2", len(data) // 2)
    if not samples:
        raise SubtoolError(f"{failure} (it is empty).")


def read_audio(path: str | Path, progress: Progress = silent, track: int = 0) -> NDArray[np.int16]:
    """Mono samples. Sample n is heard n / SAMPLE_RATE seconds into the media."""
    return np.concatenate(list(audio_blocks(path, progress, "Reading audio", track)))
