"""The search for the drift, the shifts and the splices that best explain some evidence.

Scores are logarithms of odds: that a cue belongs at a place, against its being there by chance.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from subtool.core.edits.retiming import Splice, TimeMap
from subtool.core.progress import Progress
from subtool.engine.sync.pins import EXACT, Pinning, Values

Flags = NDArray[np.bool_]

SLOWEST, FASTEST = 0.73, 1.37  # a drift of 0.75 to 1.3, or what undoes one
MOST_OFFSETS = 300
_NEAR = 700  # ms: a cue that starts further from its pin says nothing of the exact fit

_FILM = 24000 / 1001
_FRAME_RATES = (25 / _FILM, 25 / 24, 1.001, 30 / 25, 30 / 24, 30 / 1.001 / 25)
_USUAL_RATES = np.array([*_FRAME_RATES, *(1 / rate for rate in _FRAME_RATES)])
_USUAL_RATE_COST = 2.5
_NUDGES = np.arange(-1200, 1201, 20)  # ms
_NUDGE_COST, _LATE_COST = 0.1, 0.5  # a ms of nudge, and of starting late, in ms of speech covered
_BEAM = 6  # the best offsets so far, from which a splice may lead
_ELSEWHERE = 1000  # ms


class Evidence(Protocol):
    """What speaks for each place that each cue could have. Its arrays have a row for each cue."""

    times: Values  # the start and end of each cue, as they are
    cores: Values  # the part of that which a splice must leave, for the cue to be in this cut
    said: Values  # when its words are said; NaN where that is not known
    held_back: Flags  # the cue before needed its time, so it may start after its speech
    end: float  # of the programme
    splice_cost: float
    kept_worth: float  # what a cue gains by having any place
    pinning: Pinning

    def rates(self, progress: Progress) -> list[float]:
        """Propose drifts."""

    def offsets(self, rate: float) -> Values:
        """Propose shifts, to follow that drift."""

    def scores(self, rate: float, offsets: Values) -> Values:
        """Score each cue at each of its row of offsets, or of one row that serves them all."""

    def covered(self, cues: NDArray[np.intp], starts: Values, ends: Values) -> Values:
        """Measure how much speech each of these cues covers, with each of its row of times."""

    def pins(self, starts: Values) -> Values:
        """Give the exact moment at which each cue should start, if it starts about here; or NaN."""


@dataclass(frozen=True)
class Fit:
    rate: float
    offsets: Values  # of each cue; NaN where it has no place
    odds: float  # its cues' scores, less what its drift and splices cost

    @property
    def runs(self) -> list[NDArray[np.intp]]:
        """The indices of the placed cues, parted where the offset changes."""
        placed = np.flatnonzero(~np.isnan(self.offsets))
        return np.split(placed, np.flatnonzero(np.diff(self.offsets[placed])) + 1) if len(placed) else []

    def starts(self, evidence: Evidence) -> Values:
        return evidence.times[:, 0] * self.rate + self.offsets

    def scores(self, evidence: Evidence) -> Values:
        """Score each cue where it is. One with no place has 0."""
        scores = evidence.scores(self.rate, np.nan_to_num(self.offsets)[:, None])[:, 0]
        return np.where(np.isnan(self.offsets), 0, scores)


def _path(gains: Values, cores: Values, offsets: Values, splice_cost: float) -> Values:
    """Give each cue one of the offsets, or NaN, so that the cues stay in order and gain the most."""
    count, levels = gains.shape
    columns = np.arange(levels)
    # Row `i` is about the cues before `i`: the best total that ends at each offset, and with which cue.
    best, last = np.full((count + 1, levels), -np.inf), np.full((count + 1, levels), -1)
    links = np.empty((count, levels, 2), int)  # the cue and offset before; cue -1 opens the path
    ends, totals = np.maximum.accumulate(cores[:, 1]), np.full(levels, -np.inf)
    for cue in range(count):
        sources = np.argsort(-best[cue])[:_BEAM, None]
        rows = np.minimum(np.searchsorted(ends, cores[cue, 0] + offsets - offsets[sources]), cue)
        chosen = best[rows, sources].argmax(0)
        row, source = rows[chosen, columns], sources[chosen, 0]
        ways = np.stack([totals, best[row, source] - splice_cost, np.zeros(levels)])
        way = ways.argmax(0)
        links[cue, :, 0] = np.choose(way, [cue - 1, last[row, source], -1])
        links[cue, :, 1] = np.where(way == 1, source, columns)
        totals = ways.max(0) + gains[cue]
        last[cue + 1] = np.where(totals >= best[cue], cue, last[cue])
        best[cue + 1] = np.maximum(totals, best[cue])
    path, level = np.full(count, np.nan), best[-1].argmax()
    cue = last[-1, level] if best[-1, level] > 0 else -1
    while cue >= 0:
        path[cue] = offsets[level]
        cue, level = links[cue, level]
    return path


def _rate_cost(rate: float, evidence: Evidence) -> float:
    """A drift of no usual ratio is one of as many as the programme's length can tell apart."""
    if rate == 1:
        return 0
    if rate in _USUAL_RATES:
        return _USUAL_RATE_COST
    return _USUAL_RATE_COST + float(np.log(2 + np.ptp(evidence.times) * (FASTEST - SLOWEST) / 2 / _ELSEWHERE))


def _with_odds(fit: Fit, evidence: Evidence) -> Fit:
    costs = evidence.splice_cost * max(len(fit.runs) - 1, 0) + _rate_cost(fit.rate, evidence)
    return replace(fit, odds=float(fit.scores(evidence).sum() - costs))


def _fit_at(rate: float, evidence: Evidence, barred: Values | None = None) -> Fit:
    """Find the best fit with this drift, in which no cue is near its `barred` offset."""
    offsets, cores = evidence.offsets(rate), evidence.cores * rate
    gains = evidence.scores(rate, offsets[None]) + evidence.kept_worth
    middles = cores.mean(1)[:, None] + offsets
    gains[(middles < 0) | (middles > evidence.end)] = -np.inf
    if barred is not None:
        gains[abs(offsets - barred[:, None]) < _ELSEWHERE] = -np.inf
    return _with_odds(Fit(rate, _path(gains, cores, offsets, evidence.splice_cost), 0), evidence)


def _misses(fit: Fit, evidence: Evidence) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp], Values]]:
    """For each run that has pins near its cues: the run, those cues, and how early they are.

    Cues that were held back do not count, where the others agree.
    """
    starts = fit.starts(evidence)
    misses = evidence.pins(starts) - starts
    for run in fit.runs:
        pinned = run[abs(misses[run]) <= _NEAR]
        free = pinned[~evidence.held_back[pinned]]
        if len(free) and evidence.pinning.agree(misses[free]):
            pinned = free
        if len(pinned):
            yield run, pinned, misses[pinned]


def _pinned_odds(fit: Fit, evidence: Evidence) -> float:
    return fit.odds + evidence.pinning.worth(misses for *_, misses in _misses(fit, evidence))


def _exact_rate(fit: Fit, evidence: Evidence) -> float:
    """Correct the drift by the slope that the runs share. The further off a pin is, the less it counts."""
    runs = [(evidence.times[pinned, 0], misses) for _, pinned, misses in _misses(fit, evidence)]
    pinning = evidence.pinning
    slope = pinning.rough_slope(runs, float(np.ptp(evidence.times)))
    for _ in range(5):
        spread = rise = 0.0
        for starts, misses in runs:
            left = misses - slope * starts
            weights = 1 / (1 + ((left - pinning.usual(left)) / EXACT) ** 2) ** pinning.steepness
            centred = starts - np.average(starts, weights=weights)
            spread += weights @ centred**2
            rise += weights @ (centred * misses)
        slope = rise / spread if spread > 1 else 0
    return float(np.clip(fit.rate + slope, SLOWEST, FASTEST))


def _exact_offsets(fit: Fit, evidence: Evidence) -> Fit:
    """Shift each run onto its pins. Where they disagree, go on to where its cues cover the most speech."""
    offsets = fit.offsets.copy()
    for run, _, misses in _misses(fit, evidence):
        if evidence.pinning.agree(misses):
            offsets[run] += evidence.pinning.usual(misses)
            continue
        offsets[run] += np.median(misses)
        tried = offsets[run[0]] + _NUDGES
        starts, ends = (evidence.times[run, edge, None] * fit.rate + np.r_[tried, 0] for edge in (0, 1))
        *covered, unmoved = evidence.covered(run, starts, ends).mean(0)
        lateness = (_NUDGES - (misses - np.median(misses))[:, None]).clip(0).mean(0)
        best = int(np.argmax(covered - _NUDGE_COST * abs(_NUDGES) - _LATE_COST * lateness))
        is_in_sync = fit.rate == 1 and abs(tried[best]) < _NEAR and unmoved >= covered[best] - EXACT / 2
        offsets[run] = 0 if is_in_sync else tried[best]
    return replace(fit, offsets=offsets)


def fits_for(evidence: Evidence, progress: Progress) -> list[Fit]:
    """Fit the cues with each drift that is worth trying. The best fit comes first."""
    fits: dict[float, Fit] = {}

    def attempt(*rates: float) -> Fit:
        for rate in set(rates) - fits.keys():
            progress("Fitting the cues", len(fits) / (len(fits) + 3))
            fits[rate] = _fit_at(rate, evidence)
        return max((fits[rate] for rate in rates), key=lambda fit: fit.odds)

    rough = free = attempt(*evidence.rates(progress))
    for _ in range(2):
        free = attempt(_exact_rate(free, evidence))
    # Odds are too coarse to judge a small correction, so it stands unless it has gone astray.
    free = free if free.odds >= 0.9 * rough.odds else rough
    usual = attempt(1, *_USUAL_RATES[np.argsort(abs(_USUAL_RATES - free.rate))[:2]].tolist())
    best = max(usual, free, key=lambda fit: _pinned_odds(fit, evidence))
    return [_exact_offsets(best, evidence), *fits.values()]


def rival_odds(fits: list[Fit], evidence: Evidence) -> float:
    """Give the odds of the best fit that puts the cues somewhere else than the first does."""
    best = fits[0]

    def differs(fit: Fit) -> bool:
        return bool(np.mean(abs(fit.starts(evidence) - best.starts(evidence)) > _ELSEWHERE) > 0.25)

    return max(fit.odds for fit in (_fit_at(best.rate, evidence, best.offsets), *filter(differs, fits)))


def _splice(before: int, after: int, fit: Fit, evidence: Evidence) -> Splice:
    """Place the splice between the last cue of one run and the first of the next."""
    times, cores, old, new = evidence.times, evidence.cores, fit.offsets[before], fit.offsets[after]
    dropped = (old - new) / fit.rate
    if dropped <= 0:
        return Splice(int(times[after, 0]), int(times[after, 0]), float(new))
    edges = times[before, 1], times[after, 0] - dropped
    pause = ((evidence.said[before, 1] + evidence.said[after, 0]) / 2 - old) / fit.rate
    likeliest = np.mean(edges) if np.isnan(pause) else np.clip(pause, min(edges), max(edges))
    start = np.clip(likeliest, cores[before, 1], cores[after, 0] - dropped)
    return Splice(round(start), round(start + dropped), float(new))


def time_map(fit: Fit, evidence: Evidence) -> TimeMap:
    """Make the map that moves every time as the fit moves the cues."""
    runs = fit.runs
    splices = (_splice(one[-1], other[0], fit, evidence) for one, other in pairwise(runs))
    return TimeMap(fit.rate, float(fit.offsets[runs[0][0]]), tuple(splices))
