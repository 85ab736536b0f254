"""The best way to set a run of words as one caption, within the guide's line limits."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from subtool.core.model.cue import Word
from subtool.core.model.guide import Guide
from subtool.core.text.characters import count_characters, count_half_width
from subtool.engine.breaks.gaps import Gaps
from subtool.engine.search import costs
from subtool.engine.search.roles import Role

_width = lru_cache(50_000)(count_characters)

Count = TypeVar("Count", int, float)


def _halves(text: str) -> int:
    return round(2 * count_half_width(text))


def _on_its_line(word: Word) -> str:
    """A word with its label, unless that has a line of its own."""
    return word.text if not word.label or word.label.endswith("\n") else word.label + word.text


def _between(gaps: list[int], start: int, stop: int) -> list[int]:
    return gaps[bisect_right(gaps, start) : bisect_left(gaps, stop)]


class Setting(NamedTuple):
    """One way to set a caption."""

    value: float
    faults: float
    split: int  # the number of words on the first of two lines, or 0
    load: float  # what it counts toward reading speed

    def merit(self, timed: bool) -> float:
        """Its value, less what its faults cost."""
        return self.value - (costs.FAULT_IN_TIMED_LINES if timed else costs.FAULT) * self.faults


class Layout:
    """Sets any run of a passage's words on one line or two."""

    def __init__(
        self, words: Sequence[Word], gaps: Gaps, roles: Sequence[Role], splits: list[int], guide: Guide
    ) -> None:
        """Each word has a role, as has what follows them. A second line may start at any of `splits`."""
        self._words, self._gaps, self._roles, self._splits, self._guide = words, gaps, roles, splits, guide
        self._sentence = [role.sentence for role in roles]
        # Lengths are whole numbers: of half characters where the guide has them. A space is one of either.
        self._shift, self._width = (1, _halves) if guide.half_width else (0, _width)
        self._limit = guide.max_cpl << self._shift
        self._starts, self._ends = self._offsets(self._width, [_on_its_line(word) for word in words])
        self._under_labels = {index for index, word in enumerate(words) if word.label.endswith("\n")}
        counted_alike = not (guide.half_width or guide.counts_words) and guide.speed_counts == "everything"
        loads: tuple[Sequence[float], Sequence[float]] = self._starts, self._ends
        if self._under_labels or not counted_alike:
            loads = self._offsets(guide.load, [word.label + word.text for word in words])
        self._load_starts, self._load_ends = loads
        self._turns = [index for index, word in enumerate(words) if word.turn]

    def _offsets(
        self, count: Callable[[str], Count], texts: Sequence[str]
    ) -> tuple[list[Count], list[Count]]:
        """The count before each word, and after each number of words."""
        space = count(" ")
        starts, ends = [], [count("")]
        for word, text in zip(self._words, texts, strict=True):
            starts.append(ends[-1] if word.glued else ends[-1] + space)
            ends.append(starts[-1] + count(text))
        return starts, ends

    def length(self, start: int, stop: int) -> int:
        """The characters of these words on one line."""
        return (self._ends[stop] - self._starts[start]) >> self._shift

    def load(self, start: int, stop: int) -> float:
        """What these words on one line count toward reading speed."""
        return self._load_ends[stop] - self._load_starts[start]

    def best(self, start: int, stop: int, timed: bool = False) -> Setting | None:
        """The best setting of these words, if they fit a caption."""
        if stop - start == 1:  # a word longer than the limit stays whole, and is flagged
            length = min(self.length(start, stop), self._guide.max_cpl)
            faults = self.faults(start, stop, stop)
            return Setting(self._gaps.shape[length][0], faults, 0, self.load(start, stop))
        turns = _between(self._turns, start, stop)
        width = self._ends[stop] - self._starts[start]
        settings = []
        if width <= self._limit and not turns:
            settings.append(self._on_one_line(start, stop))
        label_lines = len(self._under_labels.intersection((start, *turns))) if self._under_labels else 0
        if width <= 2 * self._limit + 1 and self._guide.max_lines - label_lines > 1:
            settings += self._as_dialogue(start, turns, stop) if turns else self._on_two_lines(start, stop)
        if not settings:
            return None
        best = max(settings, key=lambda setting: setting.merit(timed))
        return best._replace(faults=best.faults + self._stranding_faults(start, stop))

    def faults(self, start: int, split: int, stop: int) -> float:
        """The faults of a caption, apart from its breaks themselves. With one line, `split` is `stop`."""
        lines = self._line_faults(start, split, stop) if split < stop else self._one_line_faults(start, stop)
        return lines + self._stranding_faults(start, stop)

    def _stranding_faults(self, start: int, stop: int) -> float:
        """The faults of a caption that strands a few words at either end, or is only a few words."""
        first, following = self._roles[start], self._roles[stop]
        if not (first.goes_on or following.goes_on):
            return 0.0
        share = self.length(start, stop) / self._guide.max_cpl
        faults = costs.scrap(share, max(first.bound, following.bound)) if share < 1 else 0.0
        if first.left.other < following.place:
            faults += costs.LEFT_CAPTION * first.left.chance
        if following.begun.other > first.place:
            faults += costs.BEGUN_CAPTION * following.begun.chance
        return faults

    def _on_one_line(self, start: int, stop: int) -> Setting:
        shape = self._gaps.shape[self.length(start, stop)][0]
        return Setting(shape, self._one_line_faults(start, stop), 0, self.load(start, stop))

    def _one_line_faults(self, start: int, stop: int) -> float:
        if stop - start == 1:
            return self._roles[start].alone
        hanging = self._hanging(start, stop)  # it counts against both the line and the caption
        run_on = (costs.RUN_ON_LINE + costs.RUN_ON_CAPTION) if self._runs_on(start, stop) else 0
        return 2 * hanging + run_on

    def _on_two_lines(self, start: int, stop: int) -> Iterator[Setting]:
        gaps, guide, load = self._gaps, self._guide, self.load(start, stop)
        for split in _between(self._splits, start, stop):
            first, second = self._ends[split] - self._starts[start], self._ends[stop] - self._starts[split]
            if first > self._limit or second > self._limit:
                continue
            value = gaps.line[split - 1] + gaps.shape[first >> self._shift][second >> self._shift]
            faults = gaps.line_faults[split - 1] + self._line_faults(start, split, stop)
            if guide.pyramid and first > second:
                value -= costs.TOP_HEAVY * (first - second)
            if guide.min_line_share and min(first, second) * 100 < max(first, second) * guide.min_line_share:
                faults += costs.LOPSIDED
            space = self._load_starts[split] - self._load_ends[split]
            yield Setting(value, faults, split - start, load - space)

    def _as_dialogue(self, start: int, turns: list[int], stop: int) -> Iterator[Setting]:
        """Two speakers share a caption only with a line each."""
        gaps, split = self._gaps, turns[0]
        dashes = ("", "") if self._guide.marks_changes else self._guide.dashes  # or the labels have them
        first = self._ends[split] - self._starts[start] + self._width(dashes[0])
        second = self._ends[stop] - self._starts[split] + self._width(dashes[1])
        if len(turns) == 1 and max(first, second) <= self._limit:
            value = gaps.caption[split - 1] + gaps.shape[first >> self._shift][second >> self._shift]
            faults = self._line_faults(start, split, stop)
            load = self.load(start, split) + self.load(split, stop) + self._guide.load("".join(dashes))
            yield Setting(value - costs.SHARED_CAPTION, faults, split - start, load)

    def _line_faults(self, start: int, split: int, stop: int) -> float:
        """The faults of two lines, apart from the break between them."""
        faults = 0.0
        if self._sentence[start] != self._sentence[stop - 1]:
            faults += self._hanging(start, stop) + self._hanging(start, split) + self._hanging(split, stop)
            if self._runs_on(start, split) or self._runs_on(split, stop):
                faults += costs.RUN_ON_LINE
            if self._runs_on(start, stop) and not self._words[split].turn:
                faults += costs.RUN_ON_CAPTION
        first, middle, following = self._roles[start], self._roles[split], self._roles[stop]
        if middle.begun.other > first.place:
            faults += costs.BEGUN_LINE * middle.begun.chance
        if middle.left.other < following.place:
            faults += costs.LEFT_LINE * middle.left.chance
        if split - start == 1:
            faults += first.alone
        if stop - split == 1:
            faults += middle.alone
        shorter = min(self.length(start, split), self.length(split, stop))
        return faults + costs.short_line(shorter / self._guide.max_cpl, middle.bound)

    def _runs_on(self, start: int, stop: int) -> bool:
        """Whether a line or caption finishes a sentence that began before it, and goes on to another."""
        return self._roles[start].goes_on and self._sentence[start] != self._sentence[stop - 1]

    def _hanging(self, start: int, stop: int) -> float:
        """The faults of a line or caption that ends one sentence and then leaves the next one hanging."""
        sentence = self._sentence
        if sentence[start] == sentence[stop - 1] or sentence[stop - 1] != sentence[stop]:
            return 0.0
        if sentence[max(stop - 3, start)] != sentence[stop]:
            return costs.BARELY_BEGUN
        return costs.HANGING if self._words[stop - 1].text[-1].isalnum() else costs.HANGING_AT_COMMA

    def across_cut(self, faults: Sequence[float], left: int, right: int) -> float:
        """The faults of a break between two words, when any words between them are cut."""
        if right == left + 1:
            return faults[left]
        if self._sentence[left] != self._sentence[right]:
            return 0.0
        return max(faults[left], min(faults[right - 1], 1.0), costs.BESIDE_CUT)

    def best_reworded(self, kept: Mapping[int, Word], span: range) -> Setting | None:
        """The best setting of some of the words of a span, perhaps respelt."""
        gaps = self._gaps
        pairs = list(pairwise(kept))
        line = [max(gaps.phrase[left], gaps.phrase[right - 1]) for left, right in pairs]
        caption = [gaps.caption[right - 1] for _, right in pairs]
        faults = [self.across_cut(gaps.line_faults, left, right) for left, right in pairs]
        closed = Gaps(line, caption, line, [], gaps.shape, faults, faults, [])
        roles = [self._roles[index] for index in (*kept, span.stop)]
        goes_on = self._roles[span.start].goes_on and roles[0].sentence == self._sentence[span.start]
        roles[0] = roles[0]._replace(goes_on=goes_on)
        for at, role in enumerate(roles[:-1]):
            opens = roles[at - 1].sentence != role.sentence if at else not goes_on
            if opens and roles[at + 1].sentence != role.sentence:  # it has become a whole sentence: "Thanks."
                roles[at] = role._replace(alone=0.0)
        layout = Layout(list(kept.values()), closed, roles, list(range(len(kept))), self._guide)
        return layout.best(0, len(kept), timed=True)
