"""The default segmenter: one pass of a small encoder, then the lattice's marginals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import torch

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.core.text.sentence_ends import sentences
from subtool.engine.breaks.faults import Scores, break_faults, chance
from subtool.engine.breaks.gaps import STAGE, Gaps
from subtool.engine.breaks.lattice import BALANCE, KNOTS, SINGLE, Lattice, shape_table
from subtool.engine.breaks.network import KINDS, TIGHT, BreakNetwork
from subtool.engine.ml.chunks import even_parts
from subtool.engine.ml.runtime import batches
from subtool.engine.pauses import pauses

_WINDOW, _PACKED = 64, 32  # words that a pass scores: of one sentence, and of several
_CONTEXT, _PEEK = 6, 3  # words that it also reads: of its own sentence, and of the next
_LATTICE_WORDS, _LATTICE_BATCH = 120, 4000

# Chosen on pharo-mooc and matignon, whose subtitlers like a second line and a pyramid more than the shipped
# model's data does. A house's own model is left as it was trained.
_LEAN = (0.4, -0.7)  # added to the line score and the caption score
_SHORT_SINGLE, _BOTTOM_HEAVY = -2.0, 1.0
_OTHER_KIND = 0.5  # credit for a break in the right place but of the other kind
_THRESHOLD = 0.42
_PAUSE = (1.0, 7.0, -2.5)  # what a second of silence adds to each score
_TURN = 10  # added to the caption score where another speaker takes over
_SHUNNED = 12  # taken off the scores for each fault that a rule finds
_SAFE = 0.05  # a gap whose chance of being a fault is below this is always worth trying
_LIKELY = 0.002  # the chance of a break that makes its gap worth trying
# The path's own score breaks ties, and ranks the layouts that timing forces, whose marginals are all near 0.
_PATH_WEIGHT = 0.07


def _windows(words: Sequence[Word], language: Language) -> Iterator[tuple[range, range]]:
    """The words that each pass scores, and those that it reads. Short sentences share a pass."""
    scored: list[range] = []
    starts = set()
    for sentence in sentences(words, language):
        starts.add(sentence.start)
        if scored and len(scored[-1]) + len(sentence) <= _PACKED:
            scored[-1] = range(scored[-1].start, sentence.stop)
        else:
            scored += even_parts(sentence, _WINDOW)
    for part in scored:
        before = 0 if part.start in starts else _CONTEXT
        after = _PEEK if part.stop in starts else _CONTEXT
        yield part, range(part.start - before, min(part.stop + after, len(words)))


def _lattice_parts(scores: Scores) -> Iterator[range]:
    """Stretches of bounded length, parted at the surest caption breaks."""
    start = 0
    while len(scores) - start > _LATTICE_WORDS:
        least = start + _LATTICE_WORDS // 3
        stop = least + int(scores[least : start + _LATTICE_WORDS, 1].argmax()) + 1
        yield range(start, stop)
        start = stop
    if start < len(scores):
        yield range(start, len(scores))


def _with_speech(scores: Scores, words: Sequence[Word]) -> Scores:
    """The scores, with breaks made likelier at pauses and where another speaker takes over."""
    raised = scores.copy()
    meant = pauses(words) * chance(-scores[:-1, TIGHT])  # inside a phrase, a pause is a hesitation
    raised[:-1] += np.outer(meant, _PAUSE)
    raised[[index - 1 for index, word in enumerate(words) if word.turn and index], 1] += _TURN
    return raised


def _gaps(scores: Scores, chances: Scores, faults: Scores, tight: Scores, shape: list[list[float]]) -> Gaps:
    # Expected agreement with a subtitler: about a point of Sigma better than the likeliest path.
    agreement = chances + _OTHER_KIND * chances[:, ::-1] - _THRESHOLD
    path = _PATH_WEIGHT * scores
    line, caption = (agreement + path).T.tolist()
    likely = (chances.sum(1) > _LIKELY) | (faults[:, 0] < _SAFE)
    line_faults, caption_faults = faults.T.tolist()
    return Gaps(
        line,
        caption,
        path[:, 0].tolist(),
        likely.tolist(),
        shape,
        line_faults,
        caption_faults,
        tight.tolist(),
    )


class LearnedSegmenter:
    """Scores breaks with a trained network."""

    def __init__(self, network: BreakNetwork, shipped: bool) -> None:
        self._network, self._shipped = network, shipped
        self._lean = np.zeros(2, np.float32)
        self._curves = network.curves.cpu().clone()
        if shipped:
            self._lean += _LEAN
            self._curves[SINGLE] += torch.linspace(_SHORT_SINGLE, 0, KNOTS)
            self._curves[BALANCE] += torch.linspace(_BOTTOM_HEAVY, -_BOTTOM_HEAVY, KNOTS)

    def score(
        self, passages: Sequence[Sequence[Word]], cpl: int, language: Language, progress: Progress
    ) -> list[Gaps]:
        """What a break is worth at each gap of each passage."""
        if not self._shipped:  # a house may like to end its lines on "and"
            language = replace(language, fixed_phrases=frozenset())
        shape = shape_table(self._curves, cpl, cpl + 2)
        read = self.read(passages, language, progress)
        spoken = list(map(_with_speech, read, passages))
        scores, tight = [own[:, KINDS] + self._lean for own in spoken], [own[:, TIGHT] for own in spoken]
        faults = [break_faults(own, words, language) for own, words in zip(tight, passages, strict=True)]
        ruled = [values - _SHUNNED * np.floor(found) for values, found in zip(scores, faults, strict=True)]
        chances = self._marginals(passages, ruled, cpl, shape)
        path_shape = (shape * _PATH_WEIGHT).tolist()
        return [_gaps(*passage, path_shape) for passage in zip(scores, chances, faults, tight, strict=True)]

    def read(
        self, passages: Sequence[Sequence[Word]], language: Language, progress: Progress
    ) -> list[Scores]:
        """The network's own scores for each passage."""
        scores = [np.zeros((len(words), 3), np.float32) for words in passages]
        windows = [(at, *window) for at, words in enumerate(passages) for window in _windows(words, language)]
        texts = [[passages[at][index].text for index in read] for at, _, read in windows]
        for index, row in self._network.over(texts, self._network, partial(progress, STAGE)):
            at, scored, read = windows[index]
            own = slice(scored.start - read.start, scored.stop - read.start)
            scores[at][scored.start : scored.stop] = row[own].numpy()
        return scores

    def _marginals(
        self, passages: Sequence[Sequence[Word]], scores: list[Scores], cpl: int, shape: torch.Tensor
    ) -> list[Scores]:
        chances = [np.zeros_like(values) for values in scores]
        parts = [
            (at, slice(part.start, part.stop))
            for at, values in enumerate(scores)
            for part in _lattice_parts(values)
        ]
        for group in batches([part.stop - part.start for _, part in parts], _LATTICE_BATCH):
            chosen = [parts[index] for index in group]
            texts = [passages[at][part] for at, part in chosen]
            lattice = Lattice(texts, [cpl] * len(texts), shape.expand(len(texts), -1, -1))
            padded = torch.nn.utils.rnn.pad_sequence(
                [torch.from_numpy(scores[at][part]) for at, part in chosen], batch_first=True
            )
            for (at, part), row in zip(chosen, lattice.marginals(padded).numpy(), strict=True):
                chances[at][part] = row[: part.stop - part.start]
        return chances
