"""Following the voices from word to word, by a hidden Markov model whose states are the voices."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from subtool.engine.voices.grouping import (
    Floats,
    Indices,
    Prints,
    halved,
    merged,
    renumbered,
    units,
    without_bleed,
)

_MAY_CHANGE, _LONGEST_PIECE = 0.05, 24  # the chance of a change at which a piece ends; frames
_BLOCK = 1000  # words, whose pieces are compared each with each
_LEAST_VOICE = 8  # frames
_WEIGHT = 7.0  # the log odds that a frame gives to a voice just like it, over one quite unlike it
_MOST_WEIGHT = 14.0  # that a word gives, so that one alone cannot break into a sentence
_SURE = 0.8  # the chance that a voice must reach to take over
_LIKELY, _POSSIBLE = 0.7, 0.15  # chances of a change, between which it is marked
_IN_DOUBT, _STRICTER = 0.1, (0, 0.05, 0.1, 0.15)  # added to the likeness that makes one voice
# The share of its clip that is taken out of a word's print. To count voices it is less, since what is left of
# one voice then differs more from line to line.
_BLEED, _BLEED_IN_COUNTING = 0.35, 0.2

Tick = Callable[[], None]


class Voices(NamedTuple):
    voices: list[int]  # of each word, from 0 in the order in which they first speak
    unsure: list[bool]  # whether there is a change at the word is in doubt


class _Words(NamedTuple):
    prints: Prints  # by which voices are counted
    sharp: Prints  # by which each word is given to one of them
    changes: Floats

    def take(self, chosen: Indices) -> "_Words":
        return _Words(self.prints.take(chosen), self.sharp.take(chosen), self.changes[chosen])


def _pieces(frames: Floats, changes: Floats) -> Indices:
    """Number the runs of words that are likely to have one voice."""
    runs = np.cumsum(np.append(False, changes[1:] >= _MAY_CHANGE))
    lengths = np.bincount(runs, frames)
    middles = np.cumsum(frames) - frames / 2 - (np.cumsum(lengths) - lengths)[runs]
    parts = middles / np.maximum(lengths, 1)[runs] * np.ceil(lengths / _LONGEST_PIECE)[runs]
    return np.cumsum((np.diff(runs, prepend=0) > 0) | (np.diff(parts.astype(int), prepend=0) > 0))


def _chances(scores: Floats, changes: Floats) -> tuple[Floats, Floats]:
    """Give the chance of each voice at each word, and of a change there, having heard all."""
    count, others = len(scores), max(scores.shape[1] - 1, 1)
    heard = np.exp((scores - scores.max(1, keepdims=True)).clip(-_MOST_WEIGHT))
    forward, backward = heard.copy(), np.ones_like(heard)
    forward[0] /= forward[0].sum()
    for at in range(1, count):
        before = forward[at - 1]
        forward[at] *= before * (1 - changes[at]) + (1 - before) * changes[at] / others
        forward[at] /= forward[at].sum()
    changed = np.zeros(count)
    for at in range(count - 1, 0, -1):
        after = heard[at] * backward[at]
        leaves = (after.sum() - after) * changes[at] / others
        either = after * (1 - changes[at]) + leaves
        changed[at] = forward[at - 1] @ leaves / (forward[at - 1] @ either)
        backward[at - 1] = either / either.sum()
    both = forward * backward
    return both / both.sum(1, keepdims=True), changed


def _settled(chances: Floats) -> Indices:
    """Take the likeliest voice of each word, but let none take over that is never sure."""
    voices = chances.argmax(1)
    for start, stop in pairwise([*np.flatnonzero(np.diff(voices)) + 1, len(voices)]):
        if chances[start:stop].max() < _SURE:
            voices[start:stop] = voices[start - 1]
    return renumbered(voices)


def _followed(words: _Words, groups: Indices) -> tuple[Indices, Floats]:
    """Share the words anew among the groups that are large enough, and give the chance of each change."""
    found = words.sharp.pooled(groups)
    sums = found.sums[found.frames >= min(_LEAST_VOICE, found.frames.max())]
    chances, changed = _chances(_WEIGHT * words.sharp.sums @ units(sums).T, words.changes)
    return _settled(chances), changed


def _of_block(words: _Words, stricter: float) -> Indices:
    """Join pieces into voices. Two short ones may join wrongly, so each voice is halved and tried again."""
    pieces = _pieces(words.prints.frames, words.changes)
    voices, _ = _followed(words, merged(words.prints, pieces, stricter))
    return _followed(words, merged(words.prints, halved(words.prints, voices, pieces), stricter))[0]


def _found(words: _Words, stricter: float, tick: Tick) -> tuple[Indices, Floats]:
    """Find the voices of each block of words, and then of all, so that the work grows with the length."""
    voices = np.zeros(len(words.changes), np.int64)
    for block in np.array_split(np.arange(len(voices)), -(-len(voices) // _BLOCK)):
        tick()
        voices[block] = block[0] + _of_block(words.take(block), stricter)
    voices, _ = _followed(words, merged(words.prints, renumbered(voices), stricter))
    return _followed(words, merged(words.prints, voices, stricter))


def _so_many(words: _Words, count: int, tick: Tick) -> tuple[Indices, Floats]:
    """Find at least so many voices, as strictly as that takes, and join any beyond."""
    for stricter in _STRICTER:
        voices, _ = _found(words, stricter, tick)
        if voices.max() + 1 >= count:
            break
    return _followed(words, merged(words.prints, voices, -np.inf, fewest=count))


def find_voices(
    prints: Prints, clips: Indices, changes: Floats, count: int | None = None, tick: Tick = lambda: None
) -> Voices:
    """Find the voice of each word, from its print, its clip's number and the chance of a change there."""
    words = _Words(
        without_bleed(prints, clips, _BLEED_IN_COUNTING), without_bleed(prints, clips, _BLEED), changes
    )
    voices, changed = _so_many(words, count, tick) if count else _found(words, 0, tick)
    turns = np.diff(voices, prepend=0) != 0
    unsure = np.where(turns, changed < _LIKELY, changed > _POSSIBLE)
    if not count:  # two voices that are nearly far enough apart stay one, and their turns are marked
        others, _ = _found(words, _IN_DOUBT, tick)
        is_near_a_turn = np.convolve(turns, np.ones(3))[1:-1] > 0
        unsure |= (np.diff(others, prepend=0) != 0) & ~is_near_a_turn
    return Voices(voices.tolist(), unsure.tolist())
