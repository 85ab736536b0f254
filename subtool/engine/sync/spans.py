"""Stretches of time, as arrays with a start and an end in each row."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from subtool.core.edits.apart import why_apart
from subtool.core.model.cue import Cue
from subtool.core.text.shape import is_sung
from subtool.engine.sync.fit import Flags
from subtool.engine.sync.pins import Values

_PRESSED, _CHAINED = 0.93, 200  # of the top reading speed; ms


def is_speech(cue: Cue) -> bool:
    """Whether a cue stands for words that are said, rather than for a sound, a song or a sign."""
    is_label = cue.text.startswith(("[", "(")) and cue.text.endswith(("]", ")"))
    is_other = cue.kind != "speech" or is_label or is_sung(cue.text) or why_apart(cue) == "sign"
    return not is_other and any(map(str.isalnum, cue.text))


def times_of(cues: Sequence[Cue]) -> Values:
    return np.array([(cue.start, cue.end) for cue in cues], float).reshape(-1, 2)


def held_back(cues: Sequence[Cue]) -> Flags:
    """Flag the cues that follow straight on from one of the programme's fastest."""
    times, speeds = times_of(cues), np.array([len(cue.text) / max(cue.duration, 1) for cue in cues])
    is_pressed = speeds >= _PRESSED * np.quantile(speeds, 0.9)
    return np.append(False, is_pressed[:-1] & (times[1:, 0] - times[:-1, 1] < _CHAINED))


def runs_of(flags: Flags) -> NDArray[np.intp]:
    """Give the first index of each run of true flags, and the one after its last."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def joined(spans: Values, gap: float = 0) -> Values:
    """Join the spans that overlap, or are at most `gap` apart."""
    if not len(spans):
        return spans
    starts, ends = spans[np.argsort(spans[:, 0])].T
    ends = np.maximum.accumulate(ends)
    apart = starts[1:] - ends[:-1] > gap
    return np.column_stack([starts[np.r_[True, apart]], ends[np.r_[apart, True]]])


def share_within(starts: Values, ends: Values, spans: Values) -> Values:
    """Measure what share of the time from each start to its end lies in the spans."""
    if not len(spans := joined(spans)):
        return np.zeros_like(starts)
    so_far = np.r_[0, np.repeat(np.diff(spans).cumsum(), 2)[:-1]]
    covered = np.interp(ends, spans.ravel(), so_far) - np.interp(starts, spans.ravel(), so_far)
    return np.divide(covered, np.maximum(ends - starts, 1))


def outside(spans: Values, others: Values) -> Values:
    """Give the parts of the spans that none of the others covers."""
    edges = np.unique(np.r_[spans.ravel(), others.ravel()])
    starts, ends = edges[:-1], edges[1:]
    left = (share_within(starts, ends, spans) > 0.5) & (share_within(starts, ends, others) < 0.5)
    return joined(np.column_stack([starts[left], ends[left]]))
