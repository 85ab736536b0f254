"""What every segmenter gives the search."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.progress import Progress

STAGE = "Scoring breaks"


@dataclass(frozen=True)
class Gaps:
    """The worth of a break after each word of a passage; higher is better."""

    line: list[float]
    caption: list[float]
    phrase: list[float]  # as a line break whatever the lines' lengths, for captions whose words change
    likely: list[bool]  # worth trying even where the line limit does not force it
    shape: list[list[float]]  # by the length of the first line, then of the second or 0
    line_faults: list[float]  # the chance that a subtitler would mend it, or more where a rule forbids it
    caption_faults: list[float]
    tight: list[float]  # the log odds that it lies inside a tight phrase, where the segmenter knows them

    @property
    def tidy(self) -> bool:
        """Whether scraps, stubs and words alone on a line are faults too."""
        return bool(self.tight)


class Segmenter(Protocol):
    def score(
        self, passages: Sequence[Sequence[Word]], cpl: int, language: Language, progress: Progress
    ) -> list[Gaps]:
        """Score every gap. A passage is never empty, and no caption runs from one into the next."""
        ...
