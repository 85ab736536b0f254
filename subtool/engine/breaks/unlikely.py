"""The breaks of existing cues that the model finds very unlikely."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from subtool.core.checks.line_breaks import words_around
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document
from subtool.core.progress import Progress
from subtool.core.text.looks import without_looks
from subtool.core.text.words import has_final_mark, split_words
from subtool.engine.language import rules_for
from subtool.engine.ml.store import ModelStore
from subtool.engine.search.costs import FAULT

UNLIKELY = -2.2  # the worth of a break. benchmarks/house_style.py says how many of people's fall below it
_PAUSE = 1000  # ms. After such a silence the speaker chose the break, not the subtitler


def _passages(cues: Sequence[Cue]) -> Iterator[list[str]]:
    """The lines of each run of cues that are read one after another."""
    lines: list[str] = []
    for before, cue in zip((None, *cues), cues, strict=False):
        if before and (cue.start - before.end >= _PAUSE or cue.speakers[0] != before.speakers[-1]) and lines:
            yield lines
            lines = []
        lines += filter(split_words, without_looks(cue).lines)
    if lines:
        yield lines


def break_worths(
    document: Document, models: ModelStore, progress: Progress
) -> Iterator[tuple[str, str, float]]:
    """Score the break between each line and the next, unless a sentence or a speaker ends there."""
    settings, passages = document.settings, list(_passages(document.cues))
    words = [list(map(split_words, lines)) for lines in passages]
    joined = [[word for line in lines for word in line] for lines in words]
    segmenter = models.segmenter(settings.segmenter, progress)
    scores = segmenter.score(joined, settings.guide.max_cpl, rules_for(settings), progress)
    for lines, split, run, gaps in zip(passages, words, joined, scores, strict=True):
        for (first, second), stop in zip(pairwise(lines), accumulate(map(len, split)), strict=False):
            if not (run[stop].turn or has_final_mark(run[stop - 1].text)):
                worth = max(gaps.line[stop - 1], gaps.caption[stop - 1])
                yield first, second, worth - FAULT * gaps.line_faults[stop - 1]


def with_unlikely_breaks(document: Document, models: ModelStore, progress: Progress) -> Document:
    """Note each very unlikely break, so that the checks report it for as long as it stands."""
    worths = break_worths(document, models, progress)
    found = {words_around(first, second) for first, second, worth in worths if worth < UNLIKELY}
    return document.with_track(unlikely_breaks=tuple(sorted(found)))
