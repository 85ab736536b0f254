"""The best way to set a run of words as one caption, within the guide's line limits."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from subtool.core.characters import count_characters
from subtool.core.cue import Word
from subtool.core.guide import Guide
from subtool.engine.breaks.gaps import Gaps

_SHARED_CAPTION = 0.8  # two speakers get a caption each unless time is short
_TOP_HEAVY = 0.03  # for each character by which the first line is the longer, where the guide wants a pyramid
_SPILL, _SPILL_AT_COMMA = 2.5, 0.4
_width = lru_cache(50_000)(count_characters)


class Setting(NamedTuple):
    value: float
    split: int  # the number of words on the first of two lines, or 0
    characters: int


class Role(NamedTuple):
    sentence: int
    alone: float = 0.0  # the cost of the word on a line of its own


class Layout:
    def __init__(
        self, words: Sequence[Word], gaps: Gaps, roles: Sequence[Role], splits: list[int], guide: Guide
    ) -> None:
        """Each word has a role, as has what follows them. A second line may start at any of `splits`."""
        self._words, self._gaps, self._roles, self._splits, self._guide = words, gaps, roles, splits, guide
        self._sentence, self._alone = zip(*roles, strict=True)
        self._ends = [0, *accumulate(_width(word.text) + (not word.glued) for word in words)]
        self._starts = [end + (not word.glued) for end, word in zip(self._ends, words, strict=False)]
        self._turns = [index for index, word in enumerate(words) if word.turn]

    def length(self, start: int, stop: int) -> int:
        return self._ends[stop] - self._starts[start]

    def _spill(self, start: int, stop: int) -> float:
        """The cost of a line or caption that ends one sentence and then leaves the next one hanging."""
        sentence = self._sentence
        if sentence[start] == sentence[stop - 1] or sentence[stop - 1] != sentence[stop]:
            return 0.0
        if not self._words[stop - 1].text[-1].isalnum():
            return _SPILL_AT_COMMA
        return _SPILL * (2 if sentence[max(stop - 3, start)] != sentence[stop] else 1)

    def best(self, start: int, stop: int) -> Setting | None:
        guide, gaps, cpl = self._guide, self._gaps, self._guide.max_cpl
        turns = self._turns[bisect_right(self._turns, start) : bisect_left(self._turns, stop)]
        length = self._ends[stop] - self._starts[start]
        if stop - start == 1:  # a word longer than the limit stays whole, and is flagged
            return Setting(gaps.shape[min(length, cpl)][0] - self._alone[start], 0, length)
        spill = self._spill(start, stop)
        best = Setting(gaps.shape[length][0] - 2 * spill, 0, length) if length <= cpl and not turns else None
        if guide.max_lines < 2 or len(turns) > 1 or length > 2 * cpl + 1:
            return best
        top, bottom = map(_width, guide.dashes) if turns else (0, 0)
        for split in (
            turns or self._splits[bisect_right(self._splits, start) : bisect_left(self._splits, stop)]
        ):
            first, second = (
                self._ends[split] - self._starts[start] + top,
                self._ends[stop] - self._starts[split] + bottom,
            )
            if first > cpl or second > cpl:
                continue
            value = gaps.caption[split - 1] - _SHARED_CAPTION if turns else gaps.line[split - 1]
            value += gaps.shape[first][second] - spill
            if self._sentence[start] != self._sentence[stop - 1]:
                value -= self._spill(start, split) + self._spill(split, stop)
            value -= self._alone[start] * (split - start == 1) + self._alone[split] * (stop - split == 1)
            if guide.pyramid and not turns:
                value -= _TOP_HEAVY * max(first - second, 0)
            if best is None or value > best.value:
                best = Setting(value, split - start, first + second)
        return best

    def best_reworded(self, kept: Mapping[int, Word], stop: int) -> Setting | None:
        """For some of the words before `stop`, perhaps respelt."""
        gaps = self._gaps
        # A gap that swallowed a cut is as good as its better side, and bound by the rules of its left.
        line = [
            max(gaps.phrase[left] + gaps.costs[left], gaps.phrase[right - 1] + gaps.costs[right - 1])
            - gaps.costs[left]
            for left, right in pairwise(kept)
        ]
        caption = [gaps.caption[right - 1] for _, right in pairwise(kept)]
        closed = Gaps(line, caption, line, [], gaps.shape, [])
        layout = Layout(
            list(kept.values()),
            closed,
            [*(self._roles[index] for index in kept), self._roles[stop]],
            list(range(len(kept))),
            self._guide,
        )
        return layout.best(0, len(kept))
