"""What a decoder is to show, and when. It has one caption, so cues that overlap share it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document
from subtool.core.model.place import extra, together
from subtool.core.timecode import format_clock, frame_at, frames_lasting
from subtool.formats.subtitles.drafts import is_untouched
from subtool.formats.subtitles.frames import on_frames
from subtool.formats.subtitles.scc import codes
from subtool.formats.subtitles.scc.decoder import PLACES
from subtool.formats.subtitles.scc.rows import Row, column_of, pairs_of, rows_of

_BRIEF = 30  # frames. Nobody reads a screen that lasts less, and the next could not be loaded behind it.
_MID_PHRASE = 3  # rows of difference between two parts, which a break at punctuation is worth
_GIVEN_UP = 3  # a part may lose one in so many of its frames


class Screen(NamedTuple):
    start: int  # frames
    end: int
    cues: tuple[int, ...]  # indices
    pairs: list[int]
    is_part: bool  # of more rows than can be shown at once
    soonest: int  # the frame on which it may start instead, so that the next has longer to load

    @property
    def untabbed(self) -> list[int]:
        """Its pairs, with each row up to three columns further left, which saves a frame."""
        return [pair for pair in self.pairs if pair not in codes.TABS]


class _Placed(NamedTuple):
    """A row, and the cue that it is of."""

    row: Row
    cue: Cue


def _frames(document: Document) -> Iterator[tuple[int, int]]:
    """Round to frames as the guide would have it, but never by a whole frame."""

    def near(frame: int, time: int) -> int:
        return max(min(frame, frames_lasting(time, codes.FPS)), frame_at(time, codes.FPS), 0)

    for cue, (start, end) in zip(document.cues, on_frames(document, codes.FPS, codes.FPS), strict=True):
        yield near(start, cue.start), max(near(end, cue.end), near(start, cue.start) + 1)


def _own_places(shown: Sequence[_Placed]) -> list[tuple[int, int]]:
    """The row and column of each line in the SCC file that a lone cue came from, if it is unchanged."""
    cue = shown[0].cue
    numbers = [int(number) for number in extra(cue, PLACES).split()]
    places = list(zip(numbers[::2], numbers[1::2], strict=False))
    return places if len(places) == len(shown) and shown[-1].cue is cue and is_untouched(cue) else []


def _pairs(shown: Sequence[_Placed]) -> list[int]:
    """Encode rows that are shown together, from the top down."""
    pairs = []
    if places := _own_places(shown):
        for (row, _), (number, column) in zip(shown, places, strict=True):
            pairs += pairs_of(row, number, column_of(row, 0, column))
        return pairs
    for level in (2, 1, 0):
        rows = [placed for placed in shown if (placed.cue.position - 1) // 3 == level]
        first = 1 + (codes.ROWS - len(rows)) * (2 - level) // 2
        for number, (row, cue) in enumerate(rows, first):
            pairs += pairs_of(row, number, column_of(row, (cue.position - 1) % 3))
    return pairs


def _parts(start: int, end: int, shown: list[_Placed]) -> Iterator[tuple[int, int, list[_Placed]]]:
    """Share a stretch among parts of at most four rows. They meet at punctuation if they can."""
    if len(shown) <= codes.MOST_ROWS:
        yield start, end, shown
        return
    texts = [placed.row.text for placed in shown]
    penalties = [_MID_PHRASE if text[-1].isalnum() else 0 for text in texts]
    edges = [0, *accumulate(map(len, texts))]
    frames = [start + (end - start) * edge // edges[-1] for edge in edges]

    def cost(at: int) -> int:
        """The second part is loaded behind the first, which must stay long enough for that."""
        late = len(_pairs(shown[at : at + codes.MOST_ROWS])) - (frames[at] - start)
        return abs(2 * at - len(texts)) + penalties[at - 1] + max(late, 0)

    cut = min(range(1, len(texts)), key=cost)
    yield from _parts(start, frames[cut], shown[:cut])
    yield from _parts(frames[cut], end, shown[cut:])


def screens_of(document: Document) -> Iterator[Screen]:
    """Yield each stretch in which the same text is shown. A cue that briefly overlaps the next ends early."""
    rows = [[_Placed(row, cue) for row in rows_of(cue)] for cue in document.cues]
    frames = [own if rows[at] else (0, 0) for at, own in enumerate(_frames(document))]
    for at, ((start, end), (next_start, next_end)) in enumerate(pairwise(frames)):
        if start < next_start < end < min(next_start + _BRIEF, next_end):
            frames[at] = start, next_start
    for start, end, indices in together(frames):
        if len(indices) > codes.MOST_ROWS:
            time = format_clock(document.cues[indices[-1]].start)
            raise SubtoolError(
                f"SCC shows {codes.MOST_ROWS} rows, and at {time} there are {len(indices)} cues at once. "
                "Keep them from overlapping."
            )
        shown = [placed for at in indices for placed in rows[at]]
        # A cue's start lies between two frames, and may take either. When its parts change is our own choice.
        soonest = max(min(start, frame_at(document.cues[indices[-1]].start, codes.FPS)), 0)
        if start != frames[indices[-1]][0]:  # another cue ends here
            soonest = start
        for first, last, part in _parts(start, end, shown):
            yield Screen(first, last, indices, _pairs(part), len(part) < len(shown), soonest)
            soonest = last - (last - first) // _GIVEN_UP
