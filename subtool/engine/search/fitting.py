"""Fitting the words to the time: the search, with shortenings where time and breaks are not enough."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from subtool.core.model.document import CUTTING
from subtool.core.progress import Progress
from subtool.core.text.sentence_ends import sentences
from subtool.engine.ml.store import ModelStore
from subtool.engine.rewriting.rewordings import find_rewordings
from subtool.engine.search import costs
from subtool.engine.search.again import search_again
from subtool.engine.search.caption_search import CaptionSearch
from subtool.engine.search.passage import Caption
from subtool.engine.search.scheduler import Scheduler
from subtool.engine.search.verify import Verifier, apply_revisions
from subtool.engine.wording.apply_edits import Shortening
from subtool.engine.wording.shortenings import find_shortenings, usable

_REACH = 3  # time saved this many captions earlier can still reach a caption that lacks it


def search_and_verify(
    search: CaptionSearch, scheduler: Scheduler, models: ModelStore, progress: Progress
) -> list[Caption]:
    """Choose the captions. Words are shortened only around those that time and breaks cannot make fit."""
    captions = search.run(scheduler, costs.FLAGGED, progress=progress)
    tight = _tight_sentences(search, captions, scheduler) if search.settings.wording in CUTTING else []
    if not tight:
        return captions
    words, settings, language = search.words, search.settings, search.language
    found = find_shortenings(words, tight, replace(settings, wording="condense"), language, models, progress)
    safe = [shortening for shortening in found if not shortening.risky]
    verifier = Verifier(words, language, models, progress)
    captions, safe = search_until_verified(search, scheduler, costs.MUST_FIT, safe, verifier, progress)
    # The generator is slow, so it is asked only where deleting was not enough.
    tight = _tight_sentences(search, captions, scheduler) if settings.wording == "rewrite" else []
    if rewordings := find_rewordings(words, tight, safe, settings, language, models, progress):
        both = usable([*safe, *rewordings], words, language)
        captions, _ = search_until_verified(search, scheduler, costs.MUST_FIT, both, verifier, progress)
    return captions


def search_until_verified(
    search: CaptionSearch,
    scheduler: Scheduler,
    too_fast: float,
    shortenings: Sequence[Shortening],
    verifier: Verifier,
    progress: Progress,
) -> tuple[list[Caption], list[Shortening]]:
    """Search, and again wherever the verifying stage takes a shortening back.

    Return the captions, and the shortenings that are still allowed.
    """
    captions, allowed = search.run(scheduler, too_fast, shortenings, progress), list(shortenings)
    while revisions := verifier.revisions(each for caption in captions for each in caption.shortenings):
        allowed = apply_revisions(allowed, revisions)
        failed = [
            at for at, caption in enumerate(captions) if not revisions.keys().isdisjoint(caption.shortenings)
        ]
        captions = search_again(search, captions, failed, scheduler, too_fast, allowed)
    return captions, allowed


def _tight_sentences(search: CaptionSearch, captions: Sequence[Caption], scheduler: Scheduler) -> list[range]:
    """Find the sentences in which a shortening could give time to a caption that lacks it."""
    every = sentences(search.words, search.language)
    stops = [sentence.stop for sentence in every]
    times = scheduler.schedule([caption.speech for caption in captions])

    def is_chained(index: int) -> bool:
        return index > 0 and times[index][0] - times[index - 1][1] <= scheduler.gap

    def sentence_of(index: int) -> int:
        return bisect_right(stops, captions[min(index, len(captions) - 1)].span.start)

    tight: set[int] = set()
    for index, (caption, (start, end)) in enumerate(zip(captions, times, strict=True)):
        if end - start < scheduler.need(caption.speech.load):
            first = index
            while index - first < _REACH and is_chained(first):
                first -= 1
            tight.update(range(sentence_of(first), sentence_of(index + 1) + 1))
    return [every[index] for index in sorted(tight)]
