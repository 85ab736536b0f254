"""When somebody speaks in a recording. Importing this loads no torch."""

import numpy as np
from numpy.typing import NDArray

from subtool.core.model.document import Document
from subtool.core.progress import Progress
from subtool.engine.speech.clips import STEP
from subtool.engine.sync.pins import Values
from subtool.engine.sync.spans import joined, runs_of
from subtool.media.audio import SAMPLE_RATE, read_audio
from subtool.media.cache import cached

_PIECE = 64 * SAMPLE_RATE  # a whole number of the detector's steps
_SURE, _LIKELY = 0.5, 0.3  # a voice starts at the first chance, and goes on down to the second
_SHORTEST_PAUSE, _SHORTEST_VOICE = 70, 100  # ms


def _find_voices(document: Document, progress: Progress) -> NDArray[np.intp]:
    from subtool.engine.speech.voice import VoiceDetector

    samples, detector = (
        read_audio(document.media, progress, document.audio_track, document.channel),
        VoiceDetector(),
    )
    pieces = [np.zeros(0, np.float32)]
    for start in range(0, len(samples), _PIECE):
        progress("Finding the voices", start / len(samples))
        pieces.append(detector.chances(samples[start : start + _PIECE]))
    chances = np.concatenate(pieces)
    runs = runs_of(chances > _LIKELY)
    return runs[[chances[start:stop].max() > _SURE for start, stop in runs]] * STEP


def voices(document: Document, progress: Progress) -> Values:
    """Find when somebody speaks, in any language."""
    spans = cached(
        document.media,
        f"voices {document.audio_track} {document.channel}",
        lambda: _find_voices(document, progress),
    )
    spans = joined(spans.astype(float), _SHORTEST_PAUSE)
    return spans[spans[:, 1] - spans[:, 0] >= _SHORTEST_VOICE]
