"""Violations of the guide: always computed, never stored."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from subtool.core.characters import count_characters
from subtool.core.cue import Cue
from subtool.core.document import Document
from subtool.core.guide import Guide

Kind = Literal["cpl", "cps", "lines", "too-short", "too-long", "gap", "overlap", "reversed", "empty"]

_MESSAGES: dict[Kind, str] = {
    "cpl": "line {line} has {value} characters (limit {limit})",
    "cps": "{value} characters a second (limit {limit})",
    "lines": "{value} lines (limit {limit})",
    "too-short": "on screen for {value} ms (at least {limit})",
    "too-long": "on screen for {value} ms (at most {limit})",
    "gap": "{value} ms before the next cue (at least {limit})",
    "overlap": "overlaps the next cue by {value} ms",
    "reversed": "does not end after it starts",
    "empty": "has no text",
}


@dataclass(frozen=True, slots=True)
class Violation:
    kind: Kind
    value: float = 0
    limit: float = 0
    line: int = 0  # from 1, for "cpl"

    @property
    def message(self) -> str:
        return self.worded(lambda template: template)

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(_MESSAGES[self.kind]).format(
            value=f"{self.value:.10g}", limit=f"{self.limit:.10g}", line=self.line
        )


def shown_cps(cue: Cue) -> float:
    """Reading speed to one decimal, rounded up so that 17.04 never fails as "17.0"."""
    return cue.cps if math.isinf(cue.cps) else math.ceil(round(cue.cps * 10, 6)) / 10


def check_cue(cue: Cue, following: Cue | None, guide: Guide, fps: Fraction) -> list[Violation]:
    """A gap or an overlap is the earlier cue's violation."""
    found = [
        Violation("cpl", length, guide.max_cpl, number)
        for number, length in enumerate(map(count_characters, cue.lines), 1)
        if length > guide.max_cpl
    ]
    if not cue.text.strip():
        found.append(Violation("empty"))
    if len(cue.lines) > guide.max_lines:
        found.append(Violation("lines", len(cue.lines), guide.max_lines))
    if cue.duration <= 0:
        return [*found, Violation("reversed")]
    if cue.cps > guide.max_cps:
        found.append(Violation("cps", shown_cps(cue), guide.max_cps))
    if cue.duration < guide.min_duration:
        found.append(Violation("too-short", cue.duration, guide.min_duration))
    if cue.duration > guide.max_duration:
        found.append(Violation("too-long", cue.duration, guide.max_duration))
    if following:
        # Rounded down: two frames at 29.97 fps are 66 or 67 ms apart, depending on where they fall.
        gap, least = following.start - cue.end, guide.min_gap_frames * 1000 * fps.denominator // fps.numerator
        if gap < 0:
            found.append(
                Violation("overlap", min(cue.end, max(following.end, following.start + 1)) - following.start)
            )
        elif gap < least:
            found.append(Violation("gap", gap, least))
    return found


def violations_at(document: Document, index: int) -> list[Violation]:
    following = document.cues[index + 1] if index + 1 < len(document.cues) else None
    return check_cue(document.cues[index], following, document.settings.guide, document.fps)


def check_document(document: Document) -> list[list[Violation]]:
    """Each cue's violations."""
    return [violations_at(document, index) for index in range(len(document.cues))]
