"""Sharing the words of a translated sentence among the cues of its source, by meaning, length and breaks."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from subtool.core.model.cue import Word
from subtool.core.text.words import has_final_mark, spaced_edges, spaced_length
from subtool.engine.translation.matching import Vectors, unevenness, unit

_SHARPNESS = 20.0  # of the choice among source words that a word may translate
_MEANING = 2.0  # what it gains a word to be in the cue of its counterpart
_LENGTH = 0.5  # the cost of a squared standard deviation from a part's share of the characters
_SPREAD = 3.0  # the variance of that length, for each character
_BREAK = 2.0  # what the break model's scores weigh
_SAME_MARK = 1.5  # the gain for ending a part as its source does: with a sentence, or with a clause
_EMPTY = 3.0  # the cost of leaving a part no words
# That a part is missing, against a rise in the cosine without it: what a squared standard deviation of length
# weighs, and a cosine by which its words find worse counterparts than the others; and how much is enough.
_EVENER, _UNECHOED, _MISSING = 0.02, 0.3, 0.06
_CLAUSE_MARKS = (",", ";", ":", "–", "—", "、", "，", "،")


def _ending(word: Word) -> int:
    """Rank how a word ends: plainly, a clause, or a sentence."""
    return 2 if has_final_mark(word.text) else int(word.text.endswith(_CLAUSE_MARKS))


def _belonging(parts: Sequence[Sequence[Word]], source: Vectors, target: Vectors) -> Vectors:
    """The chance [part, word] that a word of the translation says something of each part of the source."""
    likeness = unit(source - source.mean(0)) @ unit(target - target.mean(0)).T
    starts = [0, *accumulate(map(len, parts[:-1]))]
    weights = np.exp(_SHARPNESS * np.maximum.reduceat(likeness, starts))
    return weights / weights.sum(0)


def lacks_a_part(parts: Sequence[Sequence[Word]], length: float, vectors: tuple[Vectors, Vectors]) -> bool:
    """Whether a translation suits its source better without one of these parts, in sense and in length.

    Its words may then be spread over cues that they do not belong to. `length` is in the source's characters.
    """
    if len(parts) == 1:
        return False
    (source, target), counts = vectors, np.array(list(map(len, parts)))
    starts, sense = counts.cumsum() - counts, unit(target.sum(0))
    rise = (unit(source.sum(0) - np.add.reduceat(source, starts)) - unit(source.sum(0))) @ sense
    lengths, own = np.array(list(map(spaced_length, parts)), np.float32), np.array(length, np.float32)
    evener = unevenness(lengths.sum(), own) - unevenness(lengths.sum() - lengths, own)
    echoes = np.add.reduceat((unit(source) @ unit(target).T).max(1), starts)
    unechoed = (echoes.sum() - echoes) / (counts.sum() - counts) - echoes / counts
    return bool((rise + _EVENER * evener + _UNECHOED * unechoed).max() > _MISSING)


def share_words(
    parts: Sequence[Sequence[Word]],
    words: Sequence[Word],
    vectors: tuple[Vectors, Vectors],
    breaks: Sequence[float],
) -> list[int]:
    """Count the words that go with each part of the source, in order.

    `vectors` are the meanings of the source's words and of these. `breaks` is the worth of one after each.
    """
    if len(parts) == 1:
        return [len(words)]
    edges = np.array(spaced_edges(words), np.float32)
    lengths = edges[None, :] - edges[:, None]  # [first word, stop]
    belonging = np.pad(_belonging(parts, *vectors).cumsum(1), ((0, 0), (1, 0)))
    endings = np.array([0, *map(_ending, words)])
    worth = _BREAK * np.array([0, *breaks[:-1], 0])
    scale = edges[-1] / sum(map(spaced_length, parts))
    totals, choices = np.where(edges == 0, 0, -np.inf), []
    for part, belongs in zip(parts, belonging, strict=True):
        expected = spaced_length(part) * scale
        gains = _MEANING * (belongs[None, :] - belongs[:, None])
        gains -= _LENGTH * (lengths - expected) ** 2 / (_SPREAD * (expected + np.abs(lengths)) / 2 + 10)
        gains += worth + _SAME_MARK * np.minimum(endings, _ending(part[-1]))
        gains = np.where(lengths > 0, gains, np.where(lengths == 0, -_EMPTY, -np.inf)) + totals[:, None]
        totals = gains.max(0)
        choices.append(gains.argmax(0))
    stop, counts = len(words), []
    for firsts in reversed(choices):
        counts.append(stop - int(firsts[stop]))
        stop -= counts[-1]
    return counts[::-1]
