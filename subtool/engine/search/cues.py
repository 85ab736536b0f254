"""From the search's captions to cues: their times, and the spoken words behind each."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from subtool.core.edits.by_hand import with_lines
from subtool.core.model.cue import Cue, Word
from subtool.engine.search.caption_search import CaptionSearch
from subtool.engine.search.passage import Caption
from subtool.engine.search.scheduler import Scheduler
from subtool.engine.search.shapes import with_notes
from subtool.engine.wording.tidy import Tidied


def _with_fates(tidied: Tidied, captions: Sequence[Caption]) -> list[Word]:
    """Return the spoken words, each with what became of it."""
    fates = list(tidied.fates)
    for shortening in (each for caption in captions for each in caption.shortenings):
        for origin in tidied.origins[shortening.start : shortening.stop]:
            fates[origin] = "reworded" if shortening.text else "cut"
    return [
        word if word.fate == fate else replace(word, fate=fate)
        for word, fate in zip(tidied.spoken, fates, strict=True)
    ]


def schedule(search: CaptionSearch, captions: Sequence[Caption], scheduler: Scheduler) -> list[Cue]:
    """Time the captions, as cues that between them hold every spoken word."""
    captions = with_notes(captions, search.tidied, search.settings.guide)
    spoken = _with_fates(search.tidied, captions)
    edges = [0, *(search.tidied.first_spoken(caption.span.start) for caption in captions[1:]), len(spoken)]
    times = scheduler.schedule([caption.speech for caption in captions])
    cues = []
    for caption, (start, end), (first, stop) in zip(captions, times, pairwise(edges), strict=False):
        cue = Cue(start, end, "", tuple(spoken[first:stop]), speaker=caption.lines[0][0].speaker)
        cues.append(with_lines(cue, caption.lines, search.settings.guide))
    return cues
