"""Each word's place in its sentence, and how the gap before it compares with those nearby."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.sentence_ends import sentences
from subtool.core.text.words import spaced_edges
from subtool.engine.breaks.faults import Scores, chance
from subtool.engine.breaks.gaps import Gaps
from subtool.engine.search import costs

_REACH = 6  # words


class Stub(NamedTuple):
    """A few words between a gap and a much better one. A break at the worse gap strands them."""

    chance: float = 0.0
    other: int = 0  # the place of the word after the better gap


class Role(NamedTuple):
    """A word's place in the text."""

    sentence: int
    place: int
    alone: float = 0.0  # the faults of the word on a line of its own
    goes_on: bool = False  # whether its sentence began before it
    bound: float = 0.0  # the chance that the gap before it is at best passable
    begun: Stub = Stub()  # the words before that gap
    left: Stub = Stub()  # the words after it


def _stubs(tight: Scores, shares: Scores, way: int) -> Iterator[Stub]:
    """For each gap, its likeliest stub: behind it where `way` is -1, and ahead where it is 1."""
    places = np.arange(len(tight))
    others = np.clip(places[:, None] + way * np.arange(1, _REACH + 1), 0, len(tight) - 1)
    is_better = chance(tight[:, None] - tight[others] - costs.MUCH_BETTER)
    is_good = chance(costs.PASSABLE - tight[others])
    is_near = np.interp(np.abs(shares[others] - shares[:, None]), costs.STUB, (1, 0))
    chances = is_better * is_good * is_near * (others != places[:, None])
    best = chances.argmax(1)
    return map(Stub, chances[places, best].tolist(), others[places, best].tolist())


def roles(words: Sequence[Word], gaps: Gaps, language: Language, cpl: int) -> list[Role]:
    """Give each word's role, then that of what follows them. Only tidy gaps make a role bring faults."""
    spans = sentences(words, language)
    numbers = [*(number for number, span in enumerate(spans) for _ in span), len(spans)]
    if not gaps.tidy:
        return [Role(number, place) for place, number in enumerate(numbers)]
    tight = np.array([-costs.SURE, *gaps.tight], np.float32).clip(-costs.SURE, costs.SURE)
    tight[[span.stop for span in spans]] = -costs.SURE
    shares = (np.array(spaced_edges(words)) / cpl).astype(np.float32)
    alone, goes_on = [0.0] * len(numbers), [False] * len(numbers)
    for span in spans:
        goes_on[span.start + 1 : span.stop] = [True] * (len(span) - 1)
        # A word may stand alone if it is a whole sentence, or a phrase of a script without spaces.
        for at in span if len(span) > 1 else ():
            if not words[max(at, span.start + 1)].glued:
                alone[at] = costs.ORPHAN * costs.short_word(len(words[at].text) / cpl)
    bound = chance(tight - costs.PASSABLE).tolist()
    stubs = _stubs(tight, shares, -1), _stubs(tight, shares, 1)
    return list(map(Role, numbers, range(len(numbers)), alone, goes_on, bound, *stubs))
