"""Mending word times that cannot be true.

Where a recogniser or an aligner loses its place, it leaves a silence and then a heap of words that take
no time. Those words were said in that silence.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product

from subtool.core.cue import Word
from subtool.core.words import spread_times

_IMPOSSIBLE, _BRISK = 14, 60  # ms a character
_FEWEST_WORDS = 4
_REACH = 12  # words on each side that may have to move with the heap


def _heaps(words: Sequence[Word]) -> Iterator[range]:
    """Not words that Subtool's own aligner could not hear: those were probably never said."""
    start = 0
    for crushed, run in groupby(
        words, lambda word: not word.unsure and word.end - word.start < _IMPOSSIBLE * (len(word.text) + 1)
    ):
        stop = start + len(list(run))
        if (
            crushed
            and stop - start >= _FEWEST_WORDS
            and words[stop - 1].end - words[start].start < _need(words[start:stop]) // 2
        ):
            yield range(start, stop)
        start = stop


def _need(words: Sequence[Word]) -> int:
    return _BRISK * sum(len(word.text) + 1 for word in words)


def _room(words: Sequence[Word], span: range) -> tuple[int, int]:
    return words[span.start - 1].end if span.start else 0, words[span.stop].start if span.stop < len(
        words
    ) else words[-1].end


def uncrushed(words: Sequence[Word]) -> tuple[Word, ...]:
    """Each heap spread over the nearest silence that can hold it, and marked as unsure."""
    mended = list(words)
    for heap in _heaps(words):
        spans = (
            range(max(heap.start - back, 0), min(heap.stop + on, len(words)))
            for back, on in product(range(_REACH), repeat=2)
        )
        for span in sorted(spans, key=len):
            run, (first, last) = mended[span.start : span.stop], _room(mended, span)
            if last - first >= 0.8 * (need := _need(run)):
                start = max(min(run[0].start, run[-1].end - need), first)
                spread = spread_times(run, start, min(max(run[-1].end, start + need), last))
                mended[span.start : span.stop] = [replace(word, unsure=True) for word in spread]
                break
    return tuple(mended)
