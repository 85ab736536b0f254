"""Naming the pieces of a recording, with as little listening as will do."""

import hashlib
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from subtool.core.errors import SubtoolError
from subtool.core.model.document import Document
from subtool.core.progress import Progress
from subtool.engine.ml.description import WEIGHTS, shipped_models
from subtool.engine.ml.store import ModelStore
from subtool.engine.sounds.choosing import Heard, likeliest
from subtool.engine.sounds.kinds import KINDS, LASTING, NOTHING, UNKNOWN
from subtool.engine.sounds.pieces import Piece
from subtool.media.audio import Samples, between
from subtool.media.cache import cached

_STAGE = "Listening for sounds"
_EDITION = 2  # in the cache's keys: raise it when the same weights would give other chances
_MOST_SKIPPED = 3
_LEAP = 4  # dB
_PLAIN = 0.7  # the chance at which a sound is taken to go on to its end

Chances = NDArray[np.float32]  # [piece, kind]


def _outposts(pieces: Sequence[Piece]) -> list[int]:
    """Choose the pieces to hear first: where a sound starts, stops or leaps, and every few within it."""
    chosen: list[int] = []
    for at, piece in enumerate(pieces):
        is_inside = 0 < at < len(pieces) - 1 and (pieces[at - 1].end, pieces[at + 1].start) == piece[:2]
        if not is_inside or piece.level > pieces[at - 1].level + _LEAP or at - chosen[-1] > _MOST_SKIPPED:
            chosen.append(at)
    return chosen


def _tails(pieces: Sequence[Piece], outposts: Sequence[int]) -> list[int]:
    """Find the outposts that only go on from the one before, with no leap, until the sound stops."""
    starts = {piece.start for piece in pieces}
    return [
        at
        for before, at in pairwise(outposts)
        if pieces[before].end == pieces[at].start
        and pieces[at].end not in starts
        and pieces[at].level <= pieces[before].level + _LEAP
    ]


def _goes_on(before: Chances, after: Chances) -> bool:
    """Whether two pieces are of the same background, so that those between them are too."""
    kind = likeliest(before)[0]
    return kind == likeliest(after)[0] and kind in (*LASTING, *NOTHING, UNKNOWN, "singing")


def _chances(pieces: Sequence[Piece], samples: Samples, models: ModelStore, progress: Progress) -> Chances:
    try:
        network = models.sounds(progress)
    except SubtoolError as error:
        raise SubtoolError(f"{error} It is needed only to label sounds, which can be turned off.") from error
    chances = np.zeros((len(pieces), len(KINDS)), np.float32)

    def hear(indices: list[int], before: float, share: float) -> None:
        sounds = [between(samples, pieces[at].start, pieces[at].end) for at in indices]
        for at, own in network.chances(sounds, lambda done: progress(_STAGE, before + share * done)):
            chances[indices[at]] = own

    outposts, skipped = _outposts(pieces), list[int]()
    tails = _tails(pieces, outposts)
    first_share = (len(outposts) - len(tails)) / len(pieces)
    hear(sorted({*outposts} - {*tails}), 0, first_share)
    for at in tails:
        if chances[at - 1].max() >= _PLAIN:
            chances[at] = chances[at - 1]
        else:
            skipped.append(at)
    for before, after in pairwise(outposts):
        if _goes_on(chances[before], chances[after]):
            chances[before + 1 : after] = np.minimum(chances[before], chances[after])
        else:
            skipped += range(before + 1, after)
    hear(skipped, first_share, 1 - first_share)
    return chances


def listen(
    document: Document, pieces: Sequence[Piece], samples: Samples, models: ModelStore, progress: Progress
) -> list[Heard]:
    """Give each piece its likeliest kind. The same pieces of a recording are heard only once."""
    if not pieces:
        return []
    weights = hashlib.sha256((shipped_models() / "sounds" / WEIGHTS).read_bytes()).hexdigest()
    places = [piece[:2] for piece in pieces]
    key = f"sounds {_EDITION} {weights} {document.audio_track} {document.channel} {places}"
    chances = cached(document.media, key, lambda: _chances(pieces, samples, models, progress))
    return [Heard(piece, *likeliest(own)) for piece, own in zip(pieces, chances, strict=True)]
