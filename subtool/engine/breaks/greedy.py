"""The sliding-window segmentation of Ponce et al. 2023, and its CountChars baseline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.core.text.characters import count_characters
from subtool.core.text.sentence_ends import sentences
from subtool.core.text.words import join_words
from subtool.engine.breaks.gaps import STAGE, Gaps

MIN_CHARACTERS = 15
# Text with no full stops is one endless sentence; this much of it stays in view.
_MOST_WORDS_IN_VIEW = 80
_SENTENCES_AT_ONCE = 32
_CHOSEN = 3.0

Candidate = tuple[str, str]  # the paper's α, which would be the line, and β, the rest of the sentence
# Picks one candidate from each list. It calls the function that it is given between batches.
Chooser = Callable[[list[list[Candidate]], Callable[[], None]], list[int]]


def longest(windows: list[list[Candidate]], tick: Callable[[], None]) -> list[int]:
    """CountChars: fill the line."""
    return [len(window) - 1 for window in windows]


@dataclass
class _Sentence:
    words: Sequence[Word]
    span: range
    stops: list[int] = field(default_factory=list)  # the word after each break so far

    @property
    def start(self) -> int:
        return self.stops[-1] if self.stops else self.span.start

    def window(self, cpl: int) -> list[int]:
        """Where the next line may stop: nowhere if the rest fits, else between the minimum and the limit."""
        fitting: list[tuple[int, int]] = []
        length = 0
        for index in range(self.start, self.span.stop):
            if fitting and not self.words[index].glued:
                length += 1
            length += count_characters(self.words[index].text)
            if length > cpl and fitting:
                return [stop for stop, size in fitting if size >= MIN_CHARACTERS] or [fitting[-1][0]]
            fitting.append((index + 1, length))
        return []

    def candidate(self, stop: int) -> Candidate:
        end = min(self.span.stop, self.start + _MOST_WORDS_IN_VIEW)
        return join_words(self.words[self.start : stop]), join_words(self.words[stop:end])


def _gaps(passage: list[_Sentence], count: int, shape: list[list[float]]) -> Gaps:
    line, caption = [-_CHOSEN] * count, [-_CHOSEN] * count
    for sentence in passage:
        for stop in sentence.stops[::2]:
            line[stop - 1] = _CHOSEN
        for stop in [*sentence.stops[1::2], sentence.span.stop]:
            caption[stop - 1] = _CHOSEN
    either = list(map(max, line, caption))
    phrase = [min(value, 0.0) for value in either]
    faults = [0.0] * count
    return Gaps(line, caption, phrase, [value > 0 for value in either], shape, faults, faults, tight=[])


class GreedySegmenter:
    """Takes the best line, then the best line of what is left; every second break ends a caption."""

    def __init__(self, choose: Chooser) -> None:
        self._choose = choose

    def score(
        self, passages: Sequence[Sequence[Word]], cpl: int, language: Language, progress: Progress
    ) -> list[Gaps]:
        """What a break is worth at each gap: much where the method breaks, and little elsewhere."""
        split = [[_Sentence(words, span) for span in sentences(words, language)] for words in passages]
        every = [sentence for passage in split for sentence in passage]
        for first in range(0, len(every), _SENTENCES_AT_ONCE):
            self._break(
                every[first : first + _SENTENCES_AT_ONCE], cpl, partial(progress, STAGE, first / len(every))
            )
        flat = [[0.0] * (cpl + 1)] * (cpl + 1)
        return [_gaps(passage, len(words), flat) for words, passage in zip(passages, split, strict=True)]

    def _break(self, pending: list[_Sentence], cpl: int, tick: Callable[[], None]) -> None:
        while unfinished := [(sentence, stops) for sentence in pending if (stops := sentence.window(cpl))]:
            tick()
            windows = [[sentence.candidate(stop) for stop in stops] for sentence, stops in unfinished]
            for (sentence, stops), best in zip(unfinished, self._choose(windows, tick), strict=True):
                sentence.stops.append(stops[best])
            pending = [sentence for sentence, _ in unfinished]
