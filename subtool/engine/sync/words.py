"""Evidence from the cues' own words, where the recording says them."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from subtool.core.model.cue import Cue, Word
from subtool.core.progress import Progress
from subtool.engine.sync.fit import FASTEST, MOST_OFFSETS, SLOWEST, Fit, Flags
from subtool.engine.sync.pins import KnownPins, Pinning, Values
from subtool.engine.sync.spans import held_back, is_speech, runs_of, share_within, times_of

_ENOUGH_LETTERS = 12  # heard in a row, which chance seldom gives
_LONGEST_PAUSE = 2000  # ms, between words that are heard in a row
_START_WORTH, _START_REACH = 3, 700  # for starting on the first word; ms
_LETTER_WORTH, _MOST_WORTH, _WORDS_REACH = 0.4, 11, 1000  # for being shown while the words are said; ms
_INTRUSION_COST = 2  # for a cue that is not heard, over the words of others
_STEP = 100  # ms between the offsets that are tried
_LONG_SILENCE = 3  # cues in a row that are not heard
_LEAST_HEARD, _LEAST_AGREEING = 0.4, 0.75  # of the cues in this cut; of those that are heard


def _letters(words: Sequence[Word]) -> int:
    return sum(character.isalnum() for word in words for character in word.text)


def _heard_part(words: Sequence[Word]) -> slice:
    """Find the longest run of words that are heard. It is empty if it could be chance."""
    parts, start = [slice(0, 0)], 0
    for unsure, group in groupby(words, lambda word: word.unsure):
        stop = start + len(list(group))
        pauses = [at for at in range(start + 1, stop) if words[at].start - words[at - 1].end > _LONGEST_PAUSE]
        if not unsure:
            parts += map(slice, [start, *pauses], [*pauses, stop])
        start = stop
    letters, part = max(((_letters(words[part]), part) for part in parts), key=itemgetter(0))
    return part if letters >= _ENOUGH_LETTERS or letters * 2 > _letters(words) else slice(0, 0)


class HeardWords:
    """Meets `fit.Evidence`. `speech` has each cue's words, as they were aligned to the recording."""

    splice_cost = 8.0
    kept_worth = 0.1
    pinning: Pinning = KnownPins()

    def __init__(self, cues: Sequence[Cue], speech: Sequence[Sequence[Word]], end: float) -> None:
        self.times, self.held_back, self.end = times_of(cues), held_back(cues), end
        self._is_speech = np.array([is_speech(cue) for cue in cues])
        self._pins, self.said = np.full(len(cues), np.nan), np.full((len(cues), 2), np.nan)
        self._worth = np.zeros(len(cues))
        shares = np.tile([0.0, 1.0], (len(cues), 1))  # of each cue's text, before and up to what is heard
        for at, words in enumerate(speech):
            part = _heard_part(words)
            if not (heard := words[part]) or not self._is_speech[at]:
                continue
            self.said[at] = heard[0].start, heard[-1].end
            self._worth[at] = min(_LETTER_WORTH * _letters(heard), _MOST_WORTH)
            shares[at] = np.divide(
                [_letters(words[: part.start]), _letters(words[: part.stop])], _letters(words)
            )
            if not part.start:
                self._pins[at] = heard[0].start
        self.heard = self._worth > 0
        self._shown = self.times[:, :1] + shares * np.diff(self.times)
        self.cores = self._shown + np.diff(self._shown) * [0.35, -0.35]
        self.cores[~self.heard] = (self.times + np.diff(self.times) * [0.1, -0.1])[~self.heard]

    def _points(self) -> tuple[Values, Values]:
        """Give the old and the true time at which the heard words of each cue start."""
        return self._shown[self.heard, 0], self.said[self.heard, 0]

    def rates(self, progress: Progress) -> list[float]:
        """Propose the usual slope between cues that are near, and between those ever further apart."""
        old, true = self._points()
        rates = [1.0]
        for apart in (1, 3, 10, 30, 100):
            spans, true_spans = old[apart:] - old[:-apart], true[apart:] - true[:-apart]
            slopes = true_spans[spans > 0] / spans[spans > 0]
            if len(slopes):
                rates.append(float(np.clip(np.median(slopes), SLOWEST, FASTEST)))
        return rates

    def offsets(self, rate: float) -> Values:
        old, true = self._points()
        steps, counts = np.unique(np.round((true - rate * old) / _STEP), return_counts=True)
        return steps[np.argsort(-counts, kind="stable")[:MOST_OFFSETS]] * _STEP

    def _astray(self, rate: float, offsets: Values) -> Values:
        """Measure how far from each cue the middle of its heard words is."""
        middles = self.said.mean(1)[:, None] - offsets
        return np.maximum(self._shown[:, :1] * rate - middles, middles - self._shown[:, 1:] * rate)

    def scores(self, rate: float, offsets: Values) -> Values:
        starts, ends = self.times[:, :1] * rate + offsets, self.times[:, 1:] * rate + offsets
        on_start = np.clip(1 - abs(starts - self._pins[:, None]) / _START_REACH, 0, 1)
        on_words = np.clip(1 - self._astray(rate, offsets) / _WORDS_REACH, 0, 1)
        found = _START_WORTH * np.nan_to_num(on_start) + self._worth[:, None] * np.nan_to_num(on_words)
        intrusion = _INTRUSION_COST * share_within(starts, ends, self.said[self.heard])
        return np.where((self._is_speech & ~self.heard)[:, None], -intrusion, found)

    def covered(self, cues: NDArray[np.intp], starts: Values, ends: Values) -> Values:
        overlaps = np.minimum(ends, self.said[cues, 1:]) - np.maximum(starts, self.said[cues, :1])
        return np.nan_to_num(overlaps).clip(0)

    def pins(self, starts: Values) -> Values:
        return self._pins

    def borne_out(self, fit: Fit) -> Flags:
        """Flag the cues that are shown while their words are said."""
        return self._astray(fit.rate, fit.offsets[:, None])[:, 0] < _WORDS_REACH

    def doubtful(self, fit: Fit) -> Flags:
        """Flag the cues whose words are said elsewhere, and unheard ones that no neighbour vouches for."""
        doubtful = self.heard & ~self.borne_out(fit)
        for number, run in enumerate(runs := fit.runs):
            spoken = run[self._is_speech[run]]
            for start, stop in runs_of(~self.heard[spoken]):
                at_a_splice = (start == 0 and number > 0) or (stop == len(spoken) and number < len(runs) - 1)
                doubtful[spoken[start:stop]] = at_a_splice or stop - start >= _LONG_SILENCE
        return doubtful

    def accepts(self, fit: Fit) -> bool:
        """Whether the fit explains the words that are heard, and those are enough."""
        borne_out, placed = self.borne_out(fit).sum(), self._is_speech & ~np.isnan(fit.offsets)
        return bool(borne_out >= max(_LEAST_HEARD * placed.sum(), _LEAST_AGREEING * self.heard.sum(), 1))
