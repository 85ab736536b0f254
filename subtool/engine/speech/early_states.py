"""A recording as Parakeet's first layers hear it, which tells voices and sounds. Importing loads no torch."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from subtool.core.model.document import START, Document
from subtool.core.progress import Progress
from subtool.engine.ml.store import ModelStore
from subtool.engine.speech.clips import FRAME, Chances, Clip, cut_at_pauses
from subtool.engine.speech.sound import sound_of
from subtool.media.audio import SAMPLE_RATE, Samples, Span, between, duration_of

if TYPE_CHECKING:
    from torch import Tensor

WIDTH = 1024  # of a state
_CONTEXT = 400  # ms heard beyond a clip


class EarlyStates:
    """Each part of the recording is read and heard once, when it is first needed.

    Recognition leaves here what it hears on its way, so whatever comes after it need not listen again.
    """

    def __init__(self, document: Document, models: ModelStore) -> None:
        self._document, self._models = document, models
        self._samples: Samples | None = None
        self._voice: Chances | None = None
        self._clips: list[Clip] = []
        self._states: NDArray[np.float16] = np.zeros((0, WIDTH), np.float16)
        self._heard: NDArray[np.bool_] = np.zeros(0, np.bool_)

    def samples(self, progress: Progress) -> Samples:
        """Give the whole sound."""
        if self._samples is None:
            self._samples = sound_of(self._document, self._models, progress)
            frames = duration_of(self._samples) // FRAME
            self._states, self._heard = np.zeros((frames, WIDTH), np.float16), np.zeros(frames, np.bool_)
        return self._samples

    def voice(self, progress: Progress) -> Chances:
        """Give the chance of a voice all through it."""
        if self._voice is None:
            self._voice = self._models.voice(progress).all_chances(self.samples(progress), progress)
            self._clips = cut_at_pauses(self._voice)
        return self._voice

    def clips_at(self, times: Sequence[int], progress: Progress) -> NDArray[np.int64]:
        """Give the number of the clip, which is heard at once, that each time lies in."""
        self.voice(progress)
        return np.searchsorted([clip.end for clip in self._clips], times, "right")

    def keep(self, span: Span, start: int, states: "Tensor") -> None:
        """Keep what is new of a span, from the states of some sound around it that began at `start`."""
        frames = np.arange(max(span[0], 0) // FRAME, min(span[1] // FRAME, len(self._heard)))
        frames = frames[~self._heard[frames]]
        own = (frames - round(start / FRAME)).clip(0, len(states) - 1)
        self._states[frames], self._heard[frames] = states.cpu().half().numpy()[own], True

    def between(self, start: int, end: int, progress: Progress) -> "Tensor":
        """Give a state for each FRAME of the recording between two times, as [frame, WIDTH]."""
        import torch

        self.voice(progress)
        first = bisect_right(self._clips, start, key=attrgetter("end"))
        for clip in self._clips[first : bisect_left(self._clips, end, key=START)]:
            if not self._heard[clip.start // FRAME : clip.end // FRAME].all():
                self._hear(clip, progress)
        return torch.from_numpy(self._states[start // FRAME : end // FRAME]).float()

    def _hear(self, clip: Clip, progress: Progress) -> None:
        from subtool.engine.ml.runtime import within_memory

        encoder, start = self._models.early_encoder(progress), max(clip.start - _CONTEXT, 0)
        sound = between(self.samples(progress), start, clip.end + _CONTEXT)
        sound = np.pad(sound, (0, max(_CONTEXT * SAMPLE_RATE // 1000 - len(sound), 0)))
        hear = partial(encoder.early, tick=partial(progress, "Listening", clip.start / self._clips[-1].end))
        self.keep(clip[:2], start, within_memory(encoder, partial(map, hear), [sound])[0].states)
