"""What the checks say about a document, kept up to date by re-checking only the cues that changed."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count, repeat
from operator import is_not
from time import perf_counter
from typing import NamedTuple

from subtool.core.checks import Kind, Violation, violations_at
from subtool.core.cue import Cue
from subtool.core.document import Document
from subtool.core.summary import Summary, kept_words
from subtool.gui.marks import marks_of

_SWEEPING = 500  # cues
_SLICE = 0.004  # seconds of word counting between two looks at the event queue


@dataclass(frozen=True, slots=True)
class Change:
    """From `first` on, `removed` cues gave way to `added` ones."""

    first: int
    removed: int
    added: int
    fresh: Sequence[int]  # indices of the cues that were not there before


class _Found(NamedTuple):
    document: Document
    violations: list[list[Violation]]
    marks: bytearray
    totals: Counter[Kind]


def _alike(left: Iterable[Cue], right: Iterable[Cue], most: int) -> int:
    """How many cues at the head of both are the same objects. Edits share every cue that they leave alone."""
    return min(next(compress(count(), map(is_not, left, right)), most), most)


class Findings:
    def __init__(self, document: Document) -> None:
        self.violations: list[list[Violation]] = []
        self.marks = bytearray()
        self.longest = 0  # no cue lasts longer, which bounds the search for those in view
        self._document = document.with_cues(())
        self._totals: Counter[Kind] = Counter()
        self._spoken = self._kept = 0
        self._uncounted: deque[tuple[Cue, int]] = deque()
        # What was found before the last sweeping changes, so that undoing one checks nothing again.
        self._earlier: deque[_Found] = deque(maxlen=4)
        self.update(document)

    def update(self, document: Document) -> Change:
        before, self._document = self._document, document
        old, new = before.cues, document.cues
        shared = min(len(old), len(new))
        first = _alike(old, new, shared)
        tail = _alike(reversed(old), reversed(new), shared - first)
        old_end, new_end = len(old) - tail, len(new) - tail
        earlier = next((entry for entry in self._earlier if entry.document is document), None)
        if earlier or old_end - first > _SWEEPING or _rules(before) != _rules(document):
            self._earlier.append(
                _Found(before, self.violations.copy(), self.marks.copy(), self._totals.copy())
            )
        if earlier:
            self.violations, self.marks = earlier.violations.copy(), earlier.marks.copy()
            self._totals = earlier.totals.copy()
            self._spoken, self._kept, self._uncounted = 0, 0, deque(zip(new, repeat(1)))
            return Change(first, old_end - first, new_end - first, range(first, new_end))
        was, now = set(map(id, old[first:old_end])), set(map(id, new[first:new_end]))
        fresh = [index for index in range(first, new_end) if id(new[index]) not in was]
        self._uncounted += [(cue, -1) for cue in old[first:old_end] if id(cue) not in now]
        self._uncounted += [(new[index], 1) for index in fresh]
        self.longest = max([self.longest, *(new[index].duration for index in fresh)])
        if _rules(before) != _rules(document):
            self._recheck(0, len(old), len(new), {})
        else:
            start = max(first - 1, 0)  # a gap is the earlier cue's violation
            known = {_pair(old, index): self.violations[index] for index in range(start, old_end)}
            self._recheck(start, old_end, new_end, known)
        return Change(first, old_end - first, new_end - first, fresh)

    def _recheck(self, start: int, old_end: int, end: int, known: dict[object, list[Violation]]) -> None:
        document = self._document
        checked = [
            known[pair] if (pair := _pair(document.cues, index)) in known else violations_at(document, index)
            for index in range(start, end)
        ]
        self._totals.subtract(each.kind for found in self.violations[start:old_end] for each in found)
        self._totals.update(each.kind for found in checked for each in found)
        self.violations[start:old_end] = checked
        self.marks[start:old_end] = [marks_of(found) if found else 0 for found in checked]

    def count_words(self) -> bool:
        """Count for a moment and say whether that was all: a long programme takes seconds."""
        deadline = perf_counter() + _SLICE
        while self._uncounted and perf_counter() < deadline:
            cue, sign = self._uncounted.popleft()
            self._spoken += sign * len(cue.spoken)
            self._kept += sign * kept_words(cue)
        return not self._uncounted

    @property
    def summary(self) -> Summary:
        """Without the share of words kept until they are all counted."""
        return Summary(
            len(self._document.cues),
            0 if self._uncounted else self._spoken,
            self._kept,
            +self._totals,
            self._document.transcript.timing == "estimated",
        )

    def failing(self, indices: Iterable[int]) -> list[int]:
        """Those that break the guide and are not locked."""
        return [index for index in indices if self.marks[index] and not self._document.cues[index].locked]


def _rules(document: Document) -> object:
    return document.settings.guide, document.fps, document.shots


def _pair(cues: tuple[Cue, ...], index: int) -> object:
    """All that a cue's violations depend on, while the rules stay the same."""
    return id(cues[index]), id(cues[index + 1]) if index + 1 < len(cues) else None
