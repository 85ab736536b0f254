"""The chance that a subtitler would mend a break."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.sentence_ends import sentences
from subtool.engine.breaks.rules import ruled_out
from subtool.engine.search.costs import CAPTION_ODDS, LINE_ODDS

Scores = NDArray[np.float32]  # [gap, column]


def chance(log_odds: Scores) -> Scores:
    """The probabilities that these log odds stand for."""
    return (0.5 + 0.5 * np.tanh(log_odds / 2)).astype(np.float32)


def break_faults(tightness: Scores, words: Sequence[Word], language: Language) -> Scores:
    """The faults that a line break and a caption break count for: by the gap's tightness, then by rule."""
    base, tight = np.array([LINE_ODDS, CAPTION_ODDS], np.float32).T
    faults = chance(base + tight * tightness[:, None])
    faults[[sentence.stop - 1 for sentence in sentences(words, language)]] = 0
    faults += np.array(ruled_out(words, language))[:, None]
    return faults
