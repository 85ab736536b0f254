"""Giving each caption its start and end. All is in whole steps of one size: milliseconds, or frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

NEVER = 10**12


class Demand(NamedTuple):
    """When a caption's speech starts and ends, and the time that it takes to read."""

    start: int
    end: int
    need: int
    onset: int = NEVER  # if the speech begins sooner, with words that are not shown


@dataclass(frozen=True, slots=True)
class Limits:
    gap: int
    lead: int  # how long before its speech a caption may start
    lag: int  # and how long after
    earliest: int
    latest: int
    shortest: int
    longest: int
    linger: int  # how long after its speech it may stay
    hold: int  # how long it does stay, where there is room
    glimpse: int  # the least that it gets, even where the words' times leave it nothing
    flicker: int  # a shorter gap is closed

    def deadline(self, start: int, speech_end: int) -> int:
        """Return the latest end of a caption that appears at `start`, whatever follows it."""
        lingering = max(speech_end + self.linger, start + self.shortest)
        return min(lingering, start + self.longest, self.latest)


def _soonest(demands: Sequence[Demand], limits: Limits) -> tuple[list[int], list[int]]:
    """Start every caption as early as it may, and find how much of its need each can then be granted."""
    starts: list[int] = []
    grants: list[int] = []
    free = limits.earliest
    for demand in demands:
        start = max(free, min(demand.start, demand.onset) - limits.lead)
        start = max(min(start, demand.start + limits.lag), limits.earliest)
        if starts:
            start = max(start, starts[-1] + limits.glimpse + limits.gap)
            grants[-1] = min(grants[-1], start - limits.gap - starts[-1])
        starts.append(start)
        grants.append(max(min(demand.need, limits.deadline(start, demand.end) - start), limits.glimpse))
        free = start + grants[-1] + limits.gap
    return starts, grants


def _latest(demands: Sequence[Demand], grants: Sequence[int], limits: Limits) -> list[int]:
    """Find each caption's latest start that still leaves the later ones their grants."""
    starts = [NEVER]
    for demand, grant in zip(reversed(demands), reversed(grants), strict=True):
        end = min(starts[-1] - limits.gap, limits.deadline(demand.start + limits.lag, demand.end))
        starts.append(min(demand.start + limits.lag, end - grant))
    return starts[:0:-1]


def _end(demand: Demand, start: int, grant: int, following: int, limits: Limits) -> int:
    end, deadline = max(start + grant, demand.end + limits.hold), limits.deadline(start, demand.end)
    if following - end < limits.flicker and following - limits.gap <= deadline:
        end = following
    return max(min(end, following - limits.gap, deadline), start + grant)


def place(demands: Sequence[Demand], limits: Limits) -> list[tuple[int, int]]:
    """Start each caption on its first word, unless moving it gives it or a neighbour time to be read."""
    soonest, grants = _soonest(demands, limits)
    starts: list[int] = []
    free = limits.earliest
    for demand, first, last, grant in zip(
        demands, soonest, _latest(demands, grants, limits), grants, strict=True
    ):
        starts.append(max(min(demand.start, last), first, free))
        free = starts[-1] + grant + limits.gap
    return [
        (start, _end(demand, start, grant, following, limits))
        for demand, start, grant, following in zip(
            demands, starts, grants, [*starts[1:], NEVER], strict=False
        )
    ]
