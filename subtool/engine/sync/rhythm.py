"""Evidence from when there is speech, whatever it says: by the voices, or by subtitles that are in sync.

Each cue makes a few claims, such as "speech starts here" or "nobody speaks here". A claim that comes true
is worth more the rarer that is, in the programme and in that part of it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from subtool.core.model.cue import Cue
from subtool.core.progress import Progress
from subtool.engine.sync.fit import FASTEST, MOST_OFFSETS, SLOWEST, Fit, Flags
from subtool.engine.sync.pins import NearPins, Pinning, Values
from subtool.engine.sync.spans import held_back, is_speech, share_within, times_of

_STEP = 64  # ms
_AROUND = 20_000  # ms on each side, over which the rarity of something is measured
_PAUSE = 500  # ms: after a gap of this length a cue opens a speech, rather than goes on with one
_QUIET = 700  # ms from a cue, at which nobody should be speaking
_JOIN, _OPENING, _CLOSING, _VOICE, _SILENCE = range(5)  # the kinds of claim
_WINDOW, _WINDOWS, _SLIP = 100_000, 6, 600  # the first search for a drift: ms, how many, ms at each try
_MOST_CLAIMS, _REACH = 1000, 30 * 60_000  # in one sweep; ms by which splices may change the usual offset
_GROUPS = (8, 32)  # cues that propose an offset together
_NEIGHBOURS = 8  # cues on each side, which together show whether a cue fits
_MISFIT = -0.25  # their mean score. Unbroken talk scores about 0 even where the cues are right.
_LEAST_ODDS, _LEAST_LEAD = 5.5, 3  # beyond what the best of so many places has by chance; over any other fit
_AS_LIKELY = 2  # a place for a splice that scores within this of the best is not ruled out
_LEAST_FITTING = 0.7  # of the cues in this cut


@dataclass(frozen=True)
class Habits:
    """How subtitles keep to a kind of spans."""

    spread: float  # of a start about a span's start, in ms
    linger: float  # how long after a span a cue usually ends
    end_spread: float
    briefest_pause: float  # how surely a cue starts after it, against a long one
    # How often each kind of claim is true of subtitles that are in sync.
    trust: tuple[float, float, float, float, float]


VOICES = Habits(spread=110, linger=300, end_spread=350, briefest_pause=0.3, trust=(0.55, 0.8, 0.6, 0.9, 0.8))
SUBTITLES = Habits(spread=70, linger=0, end_spread=120, briefest_pause=1, trust=(0.7, 0.8, 0.7, 0.9, 0.8))


def _smoothed(signal: Values, kernel: Values) -> Values:
    half = len(kernel) // 2
    return np.convolve(signal, kernel / kernel.sum())[half : half + len(signal)]


def _near(moments: Values, weights: Values, spread: float, steps: int) -> Values:
    """Make a signal that rises around these moments. Its tails allow for subtitlers who are less exact."""
    marks = np.bincount(np.round(moments / _STEP).astype(int), weights, steps)[:steps]
    reach = round(12 * spread / _STEP)
    distance = np.arange(-reach, reach + 1) * _STEP / spread
    return _smoothed(marks.astype(float), (1 + distance**2 / 2) ** -1.5)


def _worth(signal: Values, trust: float) -> Values:
    """Turn how true a claim is at each moment into what making it there is worth."""
    window = np.ones(2 * _AROUND // _STEP + 1)
    usual = np.maximum(_smoothed(signal, window) / _smoothed(np.ones_like(signal), window), signal.mean())
    return np.log(1 - trust + trust * signal / np.maximum(usual, 1e-9))


def _gaps(spans: Values) -> tuple[Values, Values]:
    """Measure the time that is clear before each span, and after it."""
    between = np.maximum(spans[1:, 0] - np.maximum.accumulate(spans[:-1, 1]), 0)
    return np.r_[np.inf, between], np.r_[between, np.inf]


def _worths(spans: Values, end: float, habits: Habits) -> NDArray[np.float32]:
    """Give what each kind of claim is worth at each step."""
    steps, (before, after) = int(end // _STEP) + 1, _gaps(spans)
    moments = np.arange(steps) * float(_STEP)
    voiced = share_within(moments - 300, moments + 300, spans)
    signals = (
        _near(spans[:, 0], np.clip(before / _PAUSE, habits.briefest_pause, 1), habits.spread, steps),
        _near(spans[:, 0], np.clip(before / _PAUSE / 2, 0.1, 1), habits.spread, steps),
        _near(spans[:, 1] + habits.linger, np.clip(after / _PAUSE / 2, 0.1, 1), habits.end_spread, steps),
        voiced,
        1 - voiced,
    )
    worths = np.array([_worth(*pair) for pair in zip(signals, habits.trust, strict=True)], np.float32)
    worths[_JOIN] /= 2  # the cues on both sides make this claim
    return worths


def _claims(times: Values, spoken: NDArray[np.intp]) -> Iterator[tuple[int, int, float]]:
    """Yield the cue, the kind and the old time of each claim."""
    for cue, before, after in zip(spoken, *_gaps(times[spoken]), strict=True):
        start, end = times[cue]
        yield cue, _OPENING if before >= _PAUSE else _JOIN, start
        yield cue, _VOICE, start + 0.4 * (end - start)
        if before >= 4 * _QUIET:
            yield cue, _SILENCE, start - 1.5 * _QUIET
        yield (cue, _CLOSING, end) if after >= _PAUSE else (cue, _JOIN, end + after)
        if after >= _QUIET:
            yield cue, _SILENCE, end + min(after / 2, _QUIET)


def _peaks(totals: NDArray[np.floating], count: int, apart: int) -> list[int]:
    """Find the highest places that are some way from each other."""
    left, peaks = totals.copy(), []
    for _ in range(count):
        peaks.append(peak := int(left.argmax()))
        left[max(peak - apart, 0) : peak + apart + 1] = -np.inf
    return peaks


def _thinned(claims: NDArray[np.intp]) -> NDArray[np.intp]:
    """Keep enough claims to find an offset by, so that time grows only as the programme does."""
    return claims[:: -(-len(claims) // _MOST_CLAIMS)]


class Rhythm:
    """Meets `fit.Evidence`. It needs a spoken cue, and at least one of the `spans` of speech, in order."""

    pinning: Pinning = NearPins()
    kept_worth = 1.0

    def __init__(self, cues: Sequence[Cue], spans: Values, end: float, habits: Habits) -> None:
        self.times, self.held_back, self.end = times_of(cues), held_back(cues), end
        self.cores = self.times + np.diff(self.times) * [0.25, -0.25]
        self.said = np.full_like(self.times, np.nan)
        self._spans, self._spoken = spans, np.flatnonzero([is_speech(cue) for cue in cues])
        self._origin = max(spans.min() - _AROUND, 0)  # of the steps, since a reference may start at ten hours
        length = max(min(end, spans.max() + _AROUND) - self._origin, _STEP)
        self._worths = _worths(spans - self._origin, length, habits)
        self._chance = float(np.log(length / (2 * habits.spread)))  # the odds that some place has by luck
        self.splice_cost = self._chance + 4
        owners, kinds, self._moments = np.array(list(_claims(self.times, self._spoken))).T
        self._owners, self._kinds = owners.astype(int), kinds.astype(int)

    def _sweep(
        self, claims: NDArray[np.intp], rate: float, near: float | None = None
    ) -> tuple[NDArray[np.float32], float]:
        """Score these claims together at every offset, or those `near` one. Also give the first offset."""
        moments, first, worths = self._moments[claims] * rate - self._origin, 0, self._worths
        if near is not None:
            reach = np.array([moments.min() + near - _REACH, moments.max() + near + _REACH])
            first, last = (reach // _STEP).astype(int).clip(0, worths.shape[1] - 1)
            worths = worths[:, first : last + 1]
        leads, length = np.round((moments.max() - moments) / _STEP).astype(int), worths.shape[1]
        totals = np.zeros(length + leads.max(), np.float32)
        for kind, lead in zip(self._kinds[claims], leads, strict=True):
            totals[lead : lead + length] += worths[kind]
        return totals, first * _STEP - moments.max()

    def _windows(self, length: float) -> list[NDArray[np.intp]]:
        """Choose a few windows of this length, spread evenly over the claims."""
        numbers = (self._moments - self._moments.min()) // length
        chosen = np.unique(numbers[((np.arange(_WINDOWS) + 0.5) / _WINDOWS * len(numbers)).astype(int)])
        return [_thinned(np.flatnonzero(numbers == number)) for number in chosen]

    def _rate_scores(self, rates: Values, length: float, progress: Progress) -> Values:
        windows, scores = self._windows(length), np.zeros(len(rates))
        for at, rate in enumerate(rates):
            progress("Finding the drift", at / len(rates))
            scores[at] = sum(self._sweep(window, rate)[0].max() for window in windows)
        return scores

    def rates(self, progress: Progress) -> list[float]:
        """Try every drift on short windows, which few splices disturb, then the best on ever longer ones."""
        whole = float(np.ptp(self._moments)) + 1
        length = min(_WINDOW, whole)
        rates = np.arange(SLOWEST, FASTEST, min(_SLIP / length, 0.02))
        best, *others = rates[_peaks(self._rate_scores(rates, length, progress), 3, 2)]
        while length < whole:
            rates = best + np.linspace(-1, 1, 9) * _SLIP / length
            length *= 3
            best = rates[self._rate_scores(rates, length, progress).argmax()]
        return [float(best), *map(float, others)]

    def offsets(self, rate: float) -> Values:
        """Propose the best few offsets of each group of cues, and of them all."""
        proposed: dict[int, float] = {}
        totals, first = self._sweep(_thinned(np.arange(len(self._owners))), rate)
        usual = first + _STEP * float(totals.argmax())
        for size in (*_GROUPS, len(self.times)):
            groups = self._owners // size
            for claims in np.split(np.arange(len(groups)), np.flatnonzero(np.diff(groups)) + 1):
                totals, first = self._sweep(_thinned(claims), rate, usual)
                for peak in _peaks(totals, 4, 1000 // _STEP):
                    step = round(first / _STEP + peak)
                    proposed[step] = max(proposed.get(step, -np.inf), totals[peak])
        return np.array(sorted(proposed, key=lambda step: -proposed[step])[:MOST_OFFSETS], float) * _STEP

    def scores(self, rate: float, offsets: Values) -> Values:
        offsets = np.broadcast_to(offsets, (len(self.times), offsets.shape[1]))
        steps = np.round(
            (self._moments[:, None] * rate + offsets[self._owners] - self._origin) / _STEP
        ).astype(int)
        inside = steps.clip(0, self._worths.shape[1] - 1)
        scores = np.zeros(offsets.shape)
        np.add.at(
            scores, self._owners, np.where(steps == inside, self._worths[self._kinds[:, None], inside], 0)
        )
        return scores

    def covered(self, cues: NDArray[np.intp], starts: Values, ends: Values) -> Values:
        return share_within(starts, ends, self._spans) * (ends - starts)

    def pins(self, starts: Values) -> Values:
        """Give the start of the span that starts nearest to each cue."""
        onsets = self._spans[:, 0]
        pins = np.full(len(starts), np.nan)
        pins[self._spoken] = onsets[np.searchsorted((onsets[1:] + onsets[:-1]) / 2, starts[self._spoken])]
        return pins

    def _undecided(self, fit: Fit, before: NDArray[np.intp], after: NDArray[np.intp]) -> NDArray[np.intp]:
        """Find the cues between two runs that would fare otherwise, were the splice somewhere as likely."""
        cues, offsets = np.arange(before[0], after[-1] + 1), fit.offsets[[before[0], after[0]]]
        earlier, later = self.scores(fit.rate, offsets[None])[cues].T
        middles, dropped = self.times[cues].mean(1), max((offsets[0] - offsets[1]) / fit.rate, 0)
        places = np.r_[self.times[cues, 0], self.times[cues, 0] - dropped]
        kept, resumed = np.searchsorted(middles, [places, places + dropped])
        totals = np.r_[0, earlier.cumsum()][kept] - np.r_[0, later.cumsum()][resumed]
        likely = totals > totals.max() - _AS_LIKELY
        return np.concatenate([cues[edge[likely].min() : edge[likely].max()] for edge in (kept, resumed)])

    def doubtful(self, fit: Fit) -> Flags:
        """Flag the cues that fit badly, and those that could be on either side of a splice."""
        doubtful = self._misfits(fit)
        for before, after in pairwise(fit.runs):
            doubtful[self._undecided(fit, before, after)] = True
        return doubtful

    def _misfits(self, fit: Fit) -> Flags:
        """Flag the cues that, together with their neighbours, speak against the fit."""
        scores, doubtful = fit.scores(self), np.zeros(len(self.times), bool)
        for run in fit.runs:
            if len(spoken := np.intersect1d(run, self._spoken)):
                doubtful[spoken] = _smoothed(scores[spoken], np.ones(2 * _NEIGHBOURS + 1)) < _MISFIT
        return doubtful

    def borne_out(self, fit: Fit) -> Flags:
        """Flag the cues that have speech under them, where their neighbours fit too."""
        starts, ends = (self.times * fit.rate + fit.offsets[:, None]).T
        return (share_within(starts, ends, self._spans) > 0.2) & ~self._misfits(fit)

    def accepts(self, fit: Fit, rival: float) -> bool:
        """Whether the fit is far better than chance and than its rival, through most of the programme."""
        placed = ~np.isnan(fit.offsets[self._spoken])
        fitting = self.borne_out(fit)[self._spoken].sum() >= _LEAST_FITTING * placed.sum()
        luck = self._chance + np.log1p(np.count_nonzero(~placed))  # leaving cues out makes any fit easier
        return bool(fitting and fit.odds >= max(luck + _LEAST_ODDS, rival + _LEAST_LEAD))
