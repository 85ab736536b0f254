"""A change that may mend a cue, before it is checked."""

from collections.abc import Sequence
from typing import NamedTuple

from subtool.core.model.cue import Cue
from subtool.core.model.document import Document


class Repair(NamedTuple):
    label: str
    span: range  # the cues that it replaces: the one that fails, and any neighbours
    cues: tuple[Cue, ...]
    risk: float = 0.0  # the chance that it is wrong, if it has a shortening that Generate would not dare
    loose: bool = False  # it may start cues further from their speech than Generate would

    @property
    def changes_words(self) -> bool:
        return self.label in ("Shorten", "Reword")


def in_place_of(label: str, index: int, cues: Sequence[Cue]) -> Repair:
    """Make a repair that leaves the neighbours alone."""
    return Repair(label, range(index, index + 1), tuple(cues))


def trimmed(repair: Repair, document: Document, index: int) -> Repair:
    """Leave out of a repair the neighbours that it does not change."""
    span, cues = repair.span, repair.cues
    while span.start < index and len(cues) > 1 and cues[0] == document.cues[span.start]:
        span, cues = span[1:], cues[1:]
    while span[-1] > index and len(cues) > 1 and cues[-1] == document.cues[span[-1]]:
        span, cues = span[:-1], cues[:-1]
    return repair._replace(span=span, cues=cues)
