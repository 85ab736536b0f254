"""How to read the misses between cues' starts and their pins, for each kind of pin."""

from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

EXACT = 100  # ms
_ENOUGH_NEAR = 4  # pins in a run
_ENOUGH_KNOWN, _AGREEING = 3, 0.25  # known pins in a run, and as a share of them
_PIN_WORTH = 1.5
_SHARES = np.linspace(0, 1, 25)
_TILTS = np.array(sorted(range(-800, 801, 50), key=abs))  # ms, over the whole programme


class Pinning(Protocol):
    """A way of fitting pins. `misses` are those of one run of cues, and there is at least one."""

    steepness: int  # of the fall in a pin's weight, as it lies further from the others

    def usual(self, misses: Values) -> float:
        """Find the true miss."""

    def agree(self, misses: Values) -> bool:
        """Whether enough pins share that miss to trust it."""

    def worth(self, runs: Iterable[Values]) -> float:
        """Give what these runs add to a fit's odds, which are too coarse to tell close drifts apart."""

    def rough_slope(self, runs: Sequence[tuple[Values, Values]], length: float) -> float:
        """Guess how the misses grow with time, from each run's starts and misses."""


def _commonest(misses: Values) -> tuple[float, float]:
    """Find the miss that most pins share, and about how many do."""
    tried = np.quantile(misses, _SHARES)
    sharing = np.exp(-(((misses - tried[:, None]) / EXACT) ** 2))
    best = sharing[sharing.sum(1).argmax()]
    return float(np.average(misses, weights=best)), float(best.sum())


class KnownPins:
    """Each pin is the cue's own. A cue starts on it unless short of time, so the commonest miss is true."""

    steepness = 2

    def usual(self, misses: Values) -> float:
        return _commonest(misses)[0]

    def agree(self, misses: Values) -> bool:
        return _commonest(misses)[1] >= max(_ENOUGH_KNOWN, _AGREEING * len(misses))

    def worth(self, runs: Iterable[Values]) -> float:
        return _PIN_WORTH * sum(_commonest(misses)[1] for misses in runs)

    def rough_slope(self, runs: Sequence[tuple[Values, Values]], length: float) -> float:
        slopes = _TILTS / max(length, 1)
        return max(slopes, key=lambda slope: sum(_commonest(by - slope * starts)[1] for starts, by in runs))


class NearPins:
    """Each pin is just the nearest start of something. They may agree by chance, so the median is safer."""

    steepness = 1

    def usual(self, misses: Values) -> float:
        return float(np.median(misses))

    def agree(self, misses: Values) -> bool:
        close = np.count_nonzero(abs(misses - np.median(misses)) <= EXACT / 2)
        return bool(close >= _ENOUGH_NEAR and close * 2 > len(misses))

    def worth(self, runs: Iterable[Values]) -> float:
        return 0.0

    def rough_slope(self, runs: Sequence[tuple[Values, Values]], length: float) -> float:
        return 0.0
