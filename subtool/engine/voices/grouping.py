"""Grouping pieces of speech by their voice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

_ALIKE, _ALIKE_IN_TURN = 0.66, 0.82  # the likeness of one voice: in groups that never meet; that often do
_FEW_HANDOVERS = 1.5  # at which it is halfway between those
_HALF_HEARD = 14  # frames, in which what was said weighs as much in a print as who said it
_ROUNDS = 4  # in which two halves settle


class Prints(NamedTuple):
    """Some pieces of speech. The print of two together is the sum of theirs."""

    sums: Floats  # [piece, dimension]
    frames: Floats  # how many went into each

    def take(self, chosen: Indices) -> "Prints":
        return Prints(self.sums[chosen], self.frames[chosen])

    def pooled(self, groups: Indices) -> "Prints":
        """Add up the pieces of each group."""
        sums = np.zeros((groups.max() + 1, self.sums.shape[1]))
        np.add.at(sums, groups, self.sums)
        return Prints(sums, np.bincount(groups, self.frames).astype(float))


def renumbered(groups: Indices) -> Indices:
    """Number groups from 0, in the order in which they first come."""
    _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
    return firsts.argsort().argsort()[places]


def units(sums: Floats) -> Floats:
    """Bring prints to a length of one, but for those that have none."""
    return sums / np.maximum(np.linalg.norm(sums, axis=-1, keepdims=True), 1e-9)


def without_bleed(words: Prints, clips: Indices, share: float) -> Prints:
    """Take a share of its clip's print out of each word's. A clip of one voice keeps its print.

    The encoder hears the whole clip in every frame, so a short reply sounds like whoever speaks around it.
    """
    whole = words.pooled(clips)
    around = (whole.sums / whole.frames.clip(1)[:, None])[clips] * words.frames[:, None]
    return Prints((words.sums - share * around) / (1 - share), words.frames)


def _is_of_one_half(pieces: Prints) -> NDArray[np.bool_]:
    """Part some pieces along the direction in which they differ most, then move each to the liker half."""
    own = units(pieces.sums)
    apart = own - units(pieces.sums.sum(0))
    weighted = apart * (pieces.frames / np.sqrt(pieces.frames + _HALF_HEARD))[:, None]
    half = apart @ np.linalg.eigh(weighted.T @ weighted)[1][:, -1] > 0
    for _ in range(_ROUNDS):
        half = own @ (units(pieces.sums[half].sum(0)) - units(pieces.sums[~half].sum(0))) > 0
    return half


def halved(words: Prints, groups: Indices, pieces: Indices) -> Indices:
    """Part each group of words in two, keeping its pieces whole."""
    halves = 2 * groups
    for group in np.unique(groups):
        own = np.flatnonzero(groups == group)
        places = renumbered(pieces[own])
        halves[own] += _is_of_one_half(words.take(own).pooled(places))[places]
    return renumbered(halves)


def _handovers(groups: Indices) -> Floats:
    """Count how often each group takes over from each other, either way round."""
    counts = np.zeros((groups.max() + 1,) * 2)
    np.add.at(counts, (groups[:-1], groups[1:]), 1)
    return counts + counts.T


def _joined(table: Floats, one: int, other: int) -> Floats:
    """Add a later row and column of a square table to an earlier one."""
    table[one] += table[other]
    table[:, one] += table[:, other]
    return np.delete(np.delete(table, other, 0), other, 1)


def merged(words: Prints, groups: Indices, stricter: float, fewest: int = 1) -> Indices:
    """Join the groups of words that are one voice, each time the two that lose least by it.

    Likeness is the cosine of two prints, raised to make up for how little was heard of them. Groups that take
    over from each other are heard under the same conditions, so they must be more alike than others.
    """
    sums, frames = words.pooled(groups)
    products, handovers, joined = sums @ sums.T, _handovers(groups), np.arange(len(frames))
    while len(frames) > fewest:
        squares = products.diagonal()
        lengths = np.sqrt(squares.clip(0))
        of_voice = np.maximum(lengths * np.sqrt(frames / (frames + _HALF_HEARD)), 1e-9)
        needed = _ALIKE + stricter + (_ALIKE_IN_TURN - _ALIKE) * handovers / (handovers + _FEW_HANDOVERS)
        losses = lengths + lengths[:, None] - np.sqrt(np.abs(squares + squares[:, None] + 2 * products))
        losses[products < needed * np.outer(of_voice, of_voice)] = np.inf
        np.fill_diagonal(losses, np.inf)
        one, other = sorted(divmod(int(losses.argmin()), len(frames)))
        if np.isinf(losses[one, other]):
            break
        products, handovers = _joined(products, one, other), _joined(handovers, one, other)
        frames[one] += frames[other]
        frames = np.delete(frames, other)
        joined[joined == other] = one
        joined[joined > other] -= 1
    return joined[groups]
