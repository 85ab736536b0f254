"""What the models make of existing cues. Asking about many at once is several times quicker."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from subtool.core.model.cue import Word
from subtool.core.model.document import CUTTING, Settings, Wording
from subtool.core.progress import Progress
from subtool.core.text.sentence_ends import sentences
from subtool.engine.judge.verdicts import Known
from subtool.engine.language import rules_for
from subtool.engine.ml.store import ModelStore
from subtool.engine.rewriting.downloads import has_proofreader
from subtool.engine.search.caption_search import CaptionSearch, score_all
from subtool.engine.search.verify import Verifier
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.engine.wording.shortenings import find_shortenings, shortenings_within
from subtool.engine.wording.tidy import cleaned

Words = tuple[Word, ...]


class Amid(NamedTuple):
    """Words whose sentences may begin and end in other cues, which must not change."""

    before: Words
    words: Words
    after: Words


class Scores:
    """Asks the models, and keeps their answers. With `bold`, the cuts include far less likely ones.

    Those are then read by the proofreader too, if that needs no download.
    """

    def __init__(
        self, settings: Settings, models: ModelStore, progress: Progress, bold: bool = False
    ) -> None:
        self.models, self.language = models, rules_for(settings)
        self._progress = progress
        self._reported: tuple[str, float] | None = None
        self._settings, self._bold = replace(settings, strip_notes=False), bold
        self._verifiers: dict[tuple[Amid, bool], Verifier] = {}
        self._proofreads = bold and has_proofreader(models.settings)
        self._known: Known = {}
        self._searches: dict[tuple[Words, Wording], CaptionSearch] = {}
        self._shortenings: dict[tuple[Amid, Wording], list[Shortening]] = {}

    def report(self, stage: str, done: float) -> None:
        """Tell how far a job over many cues is. From then on, that stands for the models' fleeting stages."""
        self._reported = stage, done
        self._progress(stage, done)

    def progress(self, stage: str, done: float) -> None:
        """Pass on the models' progress, which is also where a job can be cancelled."""
        if self._reported and not self.models.loading:
            stage, done = self._reported
        self._progress(stage, done)

    def score_breaks(self, texts: Iterable[Words], wording: Wording) -> None:
        """Score the breaks of these texts, cleaned unless the wording is verbatim."""
        settings = replace(self._settings, wording=wording)
        if new := [text for text in dict.fromkeys(texts) if (text, wording) not in self._searches]:
            tidied = [cleaned(text, settings, self.models, self.progress) for text in new]
            for text, search in zip(
                new, score_all(tidied, settings, self.models, self.progress), strict=True
            ):
                self._searches[text, wording] = search

    def search(self, words: Words, wording: Wording = "verbatim") -> CaptionSearch:
        """Get the search for one text."""
        self.score_breaks([words], wording)
        return self._searches[words, wording]

    def find_shortenings(self, texts: Iterable[Amid], wording: Wording) -> None:
        """Find what may shorten these texts. Each stands behind a full stop that shields it from the last."""
        new = [text for text in dict.fromkeys(texts) if (text, wording) not in self._shortenings]
        words: list[Word] = []
        places, touched = [], []
        for text in new:
            first, whole = len(words) + 1, [*text.before, *text.words, *text.after]
            words += [Word(".", turn=True), *whole]
            own = range(first + len(text.before), len(words) - len(text.after))
            spans = (range(first + span.start, first + span.stop) for span in sentences(whole, self.language))
            touched += [span for span in spans if span.start < own.stop and span.stop > own.start]
            places.append((range(first, len(words)), own))
        found, settings = [], replace(self._settings, wording=wording)
        if wording in CUTTING:
            found = find_shortenings(
                words, touched, settings, self.language, self.models, self.progress, self._bold
            )
        for text, (around, own) in zip(new, places, strict=True):
            near, offset = words[around.start : around.stop], len(text.before)
            span = range(offset, offset + len(own))
            self._shortenings[text, wording] = [
                each
                for each in shortenings_within(found, own.start, own.stop)
                if apply_edits(near, span, [each.moved(offset)], self.language)
            ]

    def shortenings(self, text: Amid, wording: Wording) -> list[Shortening]:
        """Get the shortenings of one text."""
        self.find_shortenings([text], wording)
        return self._shortenings[text, wording]

    def verifier(self, text: Amid, by_hand: bool) -> Verifier:
        """Get the verifier of one text, which remembers what it has passed."""
        if (text, by_hand) not in self._verifiers:
            self._verifiers[text, by_hand] = Verifier(
                text.words,
                self.language,
                self.models,
                self.progress,
                text.before,
                text.after,
                by_hand,
                self._proofreads,
                self._known,
            )
        return self._verifiers[text, by_hand]

    def revise(self, text: Amid, wording: Wording, tried: list[Shortening], left: list[Shortening]) -> None:
        """Keep what verifying has left of the shortenings that were tried, so that none fails twice."""
        if known := self._shortenings.get((text, wording)):
            untried = [each for each in known if each not in tried]
            self._shortenings[text, wording] = sorted([*untried, *left], key=lambda each: each.start)
