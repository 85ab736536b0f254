"""The best path of a text through a speech model's frames, in memory that does not grow with either.

Each word is a gap state, then its letters with a blank between each two. A gap may swallow speech that the
text lacks, and the path may jump from one sentence's gap to a later one's over text that was never said.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Frames = NDArray[np.float32]

# Scores are log-probabilities against the frame's best token.
_KNEE, _SLOPE = -5.0, 0.35  # below the knee, so that one misheard letter cannot outweigh the rest of its word
LETTER = 3.0  # earned by each letter that is placed
UNWRITTEN = -2.6  # each frame of speech that a gap swallows
JUMP = -30.0
# For each frame, so that a word stays in one piece and a sentence's words stay together.
_IN_WORD, _IN_SENTENCE = -0.1, -0.05
_BLOCK_FRAMES, _KEPT_FRAMES, _BLOCK_STATES = 4000, 3000, 6000
_NEVER = -1e9


class Place(NamedTuple):
    start: int
    stop: int
    misfit: float = 0.0  # how far the sound is from the word's letters: 0 where they are just what is heard


class Path:
    def __init__(
        self, spelt: Sequence[Sequence[int]], openers: Collection[int], blank: int, space: int, tokens: int
    ) -> None:
        """`openers` are the words before which the speaker may well stop. Every word has letters."""
        self._blank, self._space = blank, space
        in_word, in_sentence, between = range(tokens, tokens + 3)
        columns: list[int] = []
        self._firsts: list[int] = []
        for index, letters in enumerate(spelt):
            columns.append(between if index in openers else in_sentence)
            self._firsts.append(len(columns))
            columns += [column for letter in letters for column in (in_word, letter)][1:]
        self._columns = np.array([*columns, between])
        self._lasts = [
            first + 2 * len(letters) - 2 for first, letters in zip(self._firsts, spelt, strict=True)
        ]
        is_letter = self._columns < tokens
        self._step = np.float32(LETTER) * is_letter
        doubled = (self._columns == np.roll(self._columns, 2)) & (np.roll(self._columns, 1) == in_word)
        self._hop = np.where(is_letter & ~doubled, self._step, _NEVER)
        self._gates = self._columns == between

    def _emissions(self, heard: Frames) -> Frames:
        heard = np.maximum(heard, _KNEE + _SLOPE * (heard - _KNEE))
        quiet = np.maximum(heard[:, self._blank], heard[:, self._space])
        gap = np.maximum(quiet, UNWRITTEN)
        return np.column_stack([heard, quiet + _IN_WORD, gap + _IN_SENTENCE, gap])

    def _block(self, heard: Frames, first: int, stop: int, jump: float, finish: bool) -> NDArray[np.int64]:
        """The state at each frame, from state `first` and below `stop`."""
        columns, step, hop = self._columns[first:stop], self._step[first:stop], self._hop[first:stop]
        gates = np.flatnonzero(self._gates[first:stop])
        # Row n holds the scores before frame n, behind two states that nothing reaches.
        scores = np.full((len(heard) + 1, len(columns) + 2), _NEVER, np.float32)
        scores[0, 2] = 0
        spare = np.empty(len(columns), np.float32)
        for emission, before, now in zip(self._emissions(heard), scores, scores[1:, 2:], strict=False):
            np.maximum(before[2:], np.add(before[1:-1], step, out=spare), out=now)
            np.maximum(now, np.add(before[:-2], hop, out=spare), out=now)
            now[gates] = np.maximum(now[gates], np.maximum.accumulate(before[gates + 2]) + jump)
            now += emission.take(columns)
        ends = scores[-1, 2:]
        state = (
            len(ends) - 2 + int(ends[-2:].argmax())
            if finish and ends[-2:].max() > _NEVER / 2
            else int(ends.argmax())
        )
        states = np.empty(len(heard), np.int64)
        for frame in reversed(range(len(heard))):
            states[frame], before = state, scores[frame]
            options = {
                state: before[state + 2],
                state - 1: before[state + 1] + step[state],
                state - 2: before[state] + hop[state],
            }
            if self._gates[first + state] and len(earlier := gates[gates < state - 2]):
                source = int(earlier[before[earlier + 2].argmax()])
                options[source] = before[source + 2] + jump
            state = max(options, key=options.__getitem__)
        return states + first

    def frames(self, heard: Frames, forced: bool, tick: Callable[[], None]) -> list[Place | None]:
        """Where each word is, or None if the path goes past it."""
        states = np.zeros(len(heard), np.int64)
        misfit = np.zeros(len(heard) + 1)
        frame = state = 0
        while frame < len(heard):
            tick()
            stop = min(state + _BLOCK_STATES, len(self._columns))
            last = frame + _BLOCK_FRAMES >= len(heard)
            finish = forced and last and stop == len(self._columns)
            block = self._block(
                heard[frame : frame + _BLOCK_FRAMES], state, stop, _NEVER if forced else JUMP, finish
            )
            # The end of a block has not heard what follows, so the next one goes over it again.
            kept = block if last else block[:_KEPT_FRAMES]
            states[frame : frame + len(kept)] = kept
            along = self._emissions(heard[frame : frame + len(kept)])[range(len(kept)), self._columns[kept]]
            misfit[frame + 1 : frame + len(kept) + 1] = misfit[frame] - along.cumsum()
            frame, state = frame + len(kept), int(kept[-1])
        starts, stops = np.searchsorted(states, self._firsts), np.searchsorted(states, self._lasts, "right")
        return [
            Place(int(start), int(stop), float(misfit[stop] - misfit[start])) if start < stop else None
            for start, stop in zip(starts, stops, strict=True)
        ]
