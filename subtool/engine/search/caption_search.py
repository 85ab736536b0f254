"""The search over a whole run of speech, which Generate, Fix and Rebreak share."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, islice, pairwise

from subtool.core.model.cue import Word
from subtool.core.model.document import Settings, Wording
from subtool.core.model.language import Language
from subtool.core.progress import Progress, silent
from subtool.core.text.shape import opening_note
from subtool.engine.breaks.gaps import Gaps
from subtool.engine.language import rules_for
from subtool.engine.ml.store import ModelStore
from subtool.engine.pauses import LONG_SILENCE
from subtool.engine.search.passage import Caption, Search
from subtool.engine.search.scheduler import Scheduler
from subtool.engine.search.shapes import NOTE_WIDTH, label_words, sung_edges, with_labels_tied
from subtool.engine.sound_labels import sound_label_edges
from subtool.engine.wording.apply_edits import Shortening
from subtool.engine.wording.shortenings import shortenings_within
from subtool.engine.wording.tidy import Tidied, cleaned


@dataclass(frozen=True)
class CaptionSearch:
    """Tidied words with their breaks scored, ready to be laid out as often as asked."""

    tidied: Tidied
    settings: Settings
    language: Language
    passages: list[Search]  # the words, parted where no caption may run on

    @property
    def words(self) -> list[Word]:
        return self.tidied.words

    def run(
        self,
        scheduler: Scheduler,
        too_fast: float,
        shortenings: Sequence[Shortening] = (),
        progress: Progress = silent,
    ) -> list[Caption]:
        """Find the best captions, given what one that is too fast costs and which shortenings may be made."""
        stage = "Fitting the words to the time" if shortenings else "Choosing captions"
        edges = accumulate((len(passage.words) for passage in self.passages), initial=0)

        def tick(first: int, stop: int, done: float) -> None:
            progress(stage, (first + done * (stop - first)) / len(self.words))

        labels = label_words(self.words)
        shortenings = [each for each in shortenings if labels.isdisjoint(range(each.start, each.stop))]
        captions = []
        for passage, (first, stop) in zip(self.passages, pairwise(edges), strict=True):
            tick(first, stop, 0)
            own = shortenings_within(shortenings, first, stop)
            found = passage.run(scheduler, too_fast, own, partial(tick, first, stop))
            captions += [moved(caption, first) for caption in found]
        return captions

    def as_one(self) -> list[Caption] | None:
        """Set all the words as one caption, if they fit and span no long silence."""
        found = self.passages[0].in_parts([]) if len(self.passages) == 1 else None
        return found[1] if found else None

    def in_two(self) -> list[Caption] | None:
        """Find the best two captions that hold the words, if there are any."""
        stops = range(1, len(self.words)) if len(self.passages) == 1 else ()
        found = [parts for stop in stops if (parts := self.passages[0].in_parts([stop]))]
        return min(found, key=lambda parts: parts[0])[1] if found else None


def moved(caption: Caption, offset: int) -> Caption:
    """Count a caption's words from another place."""
    span = range(caption.span.start + offset, caption.span.stop + offset)
    return caption._replace(span=span, shortenings=tuple(each.moved(offset) for each in caption.shortenings))


def _passages(tidied: Tidied) -> list[list[Word]]:
    """Part the words at long silences, around sung lines, and around sound labels that stand alone."""
    silences = (
        bisect_left(tidied.origins, at)
        for at, (left, right) in enumerate(pairwise(tidied.spoken), 1)
        if right.start - left.end >= LONG_SILENCE
    )
    edges = sorted({0, *silences, *sound_label_edges(tidied.words), *sung_edges(tidied), len(tidied.words)})
    labels = label_words(tidied.words)
    edges = [edge for edge in edges if edge - 1 not in labels]
    return [tidied.words[start:stop] for start, stop in pairwise(edges)]


def _search(
    words: list[Word], gaps: Gaps, settings: Settings, language: Language, onsets: list[int]
) -> Search:
    """Set up a passage's search. A sung line that must be split leaves room for the notes of its parts."""
    gaps = with_labels_tied(gaps, words)
    search = Search(words, gaps, settings, language, onsets)
    if not any(opening_note(word.text) for word in words) or search.in_parts([]):
        return search
    narrower = settings.guide.overridden(max_cpl=settings.guide.max_cpl - NOTE_WIDTH)
    return Search(words, gaps, replace(settings, guide=narrower), language, onsets)


def score_all(
    texts: Sequence[Tidied], settings: Settings, models: ModelStore, progress: Progress
) -> list[CaptionSearch]:
    """Score the gaps of many texts, which the model reads together."""
    language, parted = rules_for(settings), [_passages(tidied) for tidied in texts]
    passages = [words for own in parted for words in own]
    segmenter = models.segmenter(settings.segmenter, progress)
    scores = iter(segmenter.score(passages, settings.guide.max_cpl, language, progress))

    def searches(tidied: Tidied, own: list[list[Word]]) -> list[Search]:
        onsets = map(tidied.onset, range(len(tidied.words)))
        return [
            _search(words, next(scores), settings, language, list(islice(onsets, len(words))))
            for words in own
        ]

    return [
        CaptionSearch(tidied, settings, language, searches(tidied, own))
        for tidied, own in zip(texts, parted, strict=True)
    ]


def score_breaks(tidied: Tidied, settings: Settings, models: ModelStore, progress: Progress) -> CaptionSearch:
    """Score every gap between the words, as a place to end a line or a caption."""
    return score_all([tidied], settings, models, progress)[0]


def score_as_written(
    words: Sequence[Word], settings: Settings, models: ModelStore, wording: Wording = "verbatim"
) -> CaptionSearch:
    """Score the words of existing cues, whose sound labels and style are somebody's choice."""
    settings = replace(settings, wording=wording, strip_notes=False)
    return score_breaks(cleaned(words, settings, models, silent), settings, models, silent)
