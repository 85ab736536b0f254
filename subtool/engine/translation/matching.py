"""Which sentences of a translation say which of its source: a best path, in order, by meaning and length.

The path is first found for ever larger runs of sentences, and each finer search keeps near the coarser one.
So time and memory grow with the length of the texts, and not with its square.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

# How many sentences of the source may go with how many of the translation.
_SHAPES = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (1, 4), (4, 1), (1, 5), (5, 1))
_LOST, _ADDED = len(_SHAPES), len(_SHAPES) + 1  # a sentence of either with nothing to go with it
_FEW = 64  # sentences, among which every pair is tried
_NEAR = 8  # sentences on each side of the coarser path

_ALIKE = 0.2  # the cosine above which sentences are better matched than left alone
_JOINED = 0.08  # the cost of each sentence beyond one on each side
_UNEVEN = 0.03  # of a squared standard deviation between their lengths
_SPREAD, _SLACK = 2.0, 0.02  # the variance of that difference, for each character and for its square
_WEIGHT = 0.25  # the power of its length by which a sentence counts in a run: a short one is still heard
_SURE = 0.4  # the cosine below which a person should look
_INTRUDER = 0.04  # and the rise in it, when one sentence is left out, above which that one is in doubt
_MOST_UNEVEN = 6  # beyond which a part of one text is likely missing
_MOST_LEFTOVERS = 4  # sentences


class Match(NamedTuple):
    """Sentences that say the same. One side is empty where the other has no counterpart."""

    source: range
    target: range
    is_sure: bool = False


class Side(NamedTuple):
    """The sentences of one text."""

    vectors: Vectors
    lengths: Vectors  # in characters of the source's language

    @classmethod
    def of(cls, words: Sequence[Vectors], lengths: Sequence[float]) -> "Side":
        """Sum up each sentence, from the vectors of its words."""
        means = unit(np.stack([own.mean(0) for own in words]))
        sizes = np.array(lengths, np.float32)
        return cls(means * sizes[:, None] ** _WEIGHT, sizes)

    def halved(self) -> "Side":
        pairs = np.arange(0, len(self.lengths), 2)
        vectors = np.add.reduceat(self.vectors, pairs)
        return Side(vectors - vectors.mean(0), np.add.reduceat(self.lengths, pairs))

    def runs(self, size: int) -> "Side":
        """For each number of sentences so far, the last `size` of them as one."""
        vectors, lengths = (np.zeros((len(own) + 1, *own.shape[1:]), np.float32) for own in self)
        for back in range(min(size, len(self.lengths))):
            vectors[back + 1 :] += self.vectors[: len(self.lengths) - back]
            lengths[back + 1 :] += self.lengths[: len(self.lengths) - back]
        return Side(unit(vectors), lengths)


def unit(vectors: Vectors) -> Vectors:
    """Scale each vector to a length of one."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)


def _bands(source: Side, target: Side) -> list[range]:
    """For each number of source sentences, the numbers of target sentences that may have gone with them."""
    rows, columns = len(source.lengths), len(target.lengths)
    if min(rows, columns) <= _FEW:
        return [range(columns + 1)] * (rows + 1)
    first, last = np.full(rows + 1, columns), np.zeros(rows + 1, int)
    for match in _path(source.halved(), target.halved()):
        near = slice(max(2 * match.source.start - _NEAR, 0), 2 * match.source.stop + _NEAR + 1)
        first[near] = np.minimum(first[near], max(2 * match.target.start - _NEAR, 0))
        last[near] = np.maximum(last[near], min(2 * match.target.stop + _NEAR, columns))
    return [range(start, stop + 1) for start, stop in zip(first.tolist(), last.tolist(), strict=True)]


def _shifted(totals: Vectors, band: range, wanted: range, by: int) -> Vectors:
    """Give the totals of an earlier row, `by` columns to the left of each of those that are wanted."""
    shifted = np.full(len(wanted), -np.inf, np.float32)
    start, stop = max(wanted.start, band.start + by), min(wanted.stop, band.stop + by)
    if start < stop:
        shifted[start - wanted.start : stop - wanted.start] = totals[
            start - by - band.start : stop - by - band.start
        ]
    return shifted


def unevenness(own: Vectors, other: Vectors) -> Vectors:
    """Measure how far apart two lengths are, in standard deviations squared."""
    mean = (own + other) / 2
    return (own - other) ** 2 / (_SPREAD * mean + _SLACK * mean**2 + 1)


def _gains(source: Side, row: int, target: Side, band: range, size: int) -> Vectors:
    """What matching a run of source sentences gains, with each run of the target's that ends in the band."""
    likeness = target.vectors[band.start : band.stop] @ source.vectors[row]
    uneven = unevenness(source.lengths[row], target.lengths[band.start : band.stop])
    return (likeness - _ALIKE) * (size / 2) ** 0.5 - _JOINED * (size - 2) - _UNEVEN * uneven


def _path(source: Side, target: Side) -> list[Match]:
    bands = _bands(source, target)
    sizes = {size for shape in _SHAPES for size in shape}
    sources, targets = ({size: side.runs(size) for size in sizes} for side in (source, target))
    totals, steps = [np.zeros(len(bands[0]), np.float32)], [np.full(len(bands[0]), _ADDED)]
    for row, band in enumerate(bands[1:], 1):
        ways = np.full((_LOST + 1, len(band)), -np.inf, np.float32)
        ways[_LOST] = _shifted(totals[-1], bands[row - 1], band, 0)
        for way, (own, other) in enumerate(_SHAPES):
            if own <= row:
                before = _shifted(totals[row - own], bands[row - own], band, other)
                ways[way] = before + _gains(sources[own], row, targets[other], band, own + other)
        best = ways.max(0)
        totals.append(np.maximum.accumulate(best))
        steps.append(np.where(best < totals[-1], _ADDED, ways.argmax(0)))
    row, column, path = len(source.lengths), len(target.lengths), []
    while row or column:
        own, other = (*_SHAPES, (1, 0), (0, 1))[steps[row][column - bands[row].start]]
        path.append(Match(range(row - own, row), range(column - other, column)))
        row, column = row - own, column - other
    return path[::-1]


def _is_sure(source: Side, target: Side, match: Match) -> bool:
    """Whether two runs are alike in sense and length, and no sentence in either is an intruder."""
    if not (match.source and match.target):
        return False
    if unevenness(source.lengths[match.source].sum(), target.lengths[match.target].sum()) > _MOST_UNEVEN:
        return False
    own, other = source.vectors[match.source], target.vectors[match.target]
    likeness = unit(own.sum(0)) @ unit(other.sum(0))
    without = (unit(one.sum(0) - one) @ unit(two.sum(0)) for one, two in ((own, other), (other, own)))
    return bool(likeness >= _SURE and max(map(np.max, without)) < likeness + _INTRUDER)


def _with_leftovers_paired(path: Sequence[Match]) -> Iterator[Match]:
    """A few sentences of each text that are left over in one place are likely a very free translation."""
    for is_left_over, found in groupby(path, lambda match: not (match.source and match.target)):
        run = list(found)
        source = range(run[0].source.start, run[-1].source.stop)
        target = range(run[0].target.start, run[-1].target.stop)
        if is_left_over and max(len(source), len(target)) <= _MOST_LEFTOVERS:
            yield Match(source, target)
        else:
            yield from run


def match_sentences(source: Side, target: Side) -> list[Match]:
    """Match two texts. The matches are in order, and hold each sentence of both once."""
    scale = source.lengths.mean() / target.lengths.mean()  # which a missing part of either does not upset
    target = target._replace(lengths=target.lengths * scale)
    judged = [match._replace(is_sure=_is_sure(source, target, match)) for match in _path(source, target)]
    return list(_with_leftovers_paired(judged))
