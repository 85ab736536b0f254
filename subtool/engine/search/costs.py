"""Every cost that the search weighs. The unit is one break: a sure one is worth ½ and an unlikely one -½.

Faults are counted apart. A fault is something that a subtitler would stop and mend, and a doubtful break is a
fraction of one. What a fault costs rises with what a fast caption costs, so that it never buys reading speed.
"""

import math
from typing import NamedTuple

FAULT = 1.5  # what one costs where time plays no part
_FAULT_IN_FAST_CAPTIONS = 4.0  # and how many fast captions it is worse than
FAULT_IN_TIMED_LINES = 16.0  # where time chose a caption's words, the preferences say less about its lines


class Odds(NamedTuple):
    """The log odds that a break is a fault: a base, and the weight of the network's that its gap is tight."""

    base: float
    tight: float


# On the network's scale of tightness: where a gap becomes at best passable, a clear difference, and the ends.
PASSABLE, MUCH_BETTER, SURE = -4.3, 3.5, 9.0

# After the fit of benchmarks/break_odds.py. Its captions have too few scraps to fit SCRAP.
LINE_ODDS = Odds(-2.2, 1.1)
CAPTION_ODDS = Odds(1.9, 1.45)
ORPHAN = 0.3  # a short word alone on a line
# A line or caption that has the first few words of a phrase, or the last few, beside other words.
BEGUN_LINE, BEGUN_CAPTION = 0.04, 0.55
LEFT_LINE, LEFT_CAPTION = 0.2, 0.12
SHORT_LINE, SHORT_CAPTION = 0.04, 0.2  # a short one that is bound to its neighbour
SCRAP = 0.3  # a caption with a few letters of a longer sentence
RUN_ON_LINE, RUN_ON_CAPTION = 0.55, 0.2  # one that finishes an earlier sentence, and goes on to another

# Each is surely short at the first of these shares of a line, and no longer at the second.
STUB = (0.3, 0.75)
_SHORT_WORD, _SHORT_LINE, _SHORT_CAPTION, _SCRAP = (0.15, 0.4), (0.2, 0.45), (0.3, 0.7), (0.15, 0.4)

# Faults by rule. They are finite so that a name longer than a line can still be broken.
TOO_LONG = 30.0  # more than any other, since the guide's maximum duration is a hard limit
INSEPARABLE = 8.0  # a break inside a name, a term or a number
LOPSIDED = 5.0  # lines whose lengths differ by more than the guide allows
DANGLING = 3.0  # a break after an article or a preposition
FIXED_PHRASE = 1.0  # a break inside one that the language lists
HANGING = 1.0  # a line or caption that ends one sentence and leaves the next one unfinished
BARELY_BEGUN = 1.5  # the same with only a word or two of the next
HANGING_AT_COMMA = 0.5
BESIDE_CUT = 0.1  # a break where words were cut, which the network did not see

# Preferences
SHARED_CAPTION = 0.8  # two speakers get a caption each unless time is short
TOP_HEAVY = 0.06  # for each character by which the first line is the longer, where the guide wants a pyramid
WHOLE_SENTENCE = {"stock": 0.15, "online": 0.0}  # the gain for a caption that ends where a sentence does

# What a caption over the reading speed costs. With all the words it is low, so that the search flags a
# caption rather than mangle its breaks; where it may cut, it tries much harder.
FLAGGED, MUST_FIT = 2.0, 16.0
MUST_FIT_BY_HAND = 5 * MUST_FIT  # somebody reads each offer of Fix, so it may cut more than Generate would

# Time
LATE = {"stock": 0.8, "online": 0.2}  # for each second that a caption starts after its speech
_USUAL_NEED = 3000  # ms, for the caption that those costs are of
_SHORT_BY = 1.5  # for each second of reading time that a caption lacks
_BEARABLE, _FLASH = 0.35, 10.0  # the share of its time that it may lack, and how steeply more counts


def fault(too_fast: float) -> float:
    """The cost of one fault, in a search where a fast caption costs `too_fast`."""
    return FAULT + _FAULT_IN_FAST_CAPTIONS * too_fast


def preference(too_fast: float) -> float:
    """What a preferred break weighs in such a search. It rises too, or the least doubt would drown it."""
    return math.sqrt(max(too_fast / FLAGGED, 1.0))


def scrap(share: float, bound: float) -> float:
    """The faults of a caption that has part of a sentence, filling this share of one line."""
    return SCRAP * _falling(share, *_SCRAP) + SHORT_CAPTION * bound * _falling(share, *_SHORT_CAPTION)


def short_line(share: float, bound: float) -> float:
    """The faults of two lines, of which the shorter fills this share of the limit."""
    return SHORT_LINE * bound * _falling(share, *_SHORT_LINE)


def short_word(share: float) -> float:
    """The chance that a word which fills this share of a line looks lost on one of its own."""
    return _falling(share, *_SHORT_WORD)


def _falling(share: float, sure: float, never: float) -> float:
    return min(max((never - share) / (never - sure), 0.0), 1.0)


def rushed(short: int, need: int, too_fast: float) -> float:
    """The cost of a caption that is `short` of the time it needs. One flash is worse than two a bit fast.

    A long one counts for more, or fast speech would be crammed into as few captions as could hold it.
    """
    unreadable = max(short / need - _BEARABLE, 0)
    return too_fast * (math.sqrt(min(need / _USUAL_NEED, 2)) + _FLASH * unreadable) + _SHORT_BY * short / 1000
