"""Re-sync: moving subtitles onto their speech, or onto other subtitles that are in sync."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from subtool.core.edits.conforming import Method, Sync, conform, remove_cues
from subtool.core.edits.retiming import TimeMap
from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Cue, Word
from subtool.core.model.document import Document
from subtool.core.progress import Progress
from subtool.engine.sync.fit import Fit, fits_for, rival_odds, time_map
from subtool.engine.sync.pins import Values
from subtool.engine.sync.rhythm import SUBTITLES, VOICES, Habits, Rhythm
from subtool.engine.sync.spans import is_speech, joined, outside, times_of
from subtool.engine.sync.words import HeardWords

if TYPE_CHECKING:
    from subtool.engine.ml.store import ModelStore
    from subtool.engine.speech.align import Alignment

AlignCues = Callable[[Document], tuple[Sequence[Sequence[Word]], "Alignment"]]

_IN_SYNC = {"words": 40, "voices": 200, "reference": 0}  # ms: a shift that the method cannot tell from none
_LEAST_HEARD, _LEAST_HEARD_OF_PART = 0.37, 0.6  # of the letters
_LONG = 5 * 60_000
_MARGIN = 400  # ms around a cue, in which speech is taken for that cue's
_PAUSE, _SHORTEST_SPEECH = 1000, 1200  # ms: what parts stretches of speech with no cue; the least to mark


def _movable(document: Document) -> list[Cue]:
    cues = [cue for cue in document.cues if not cue.locked]
    if not any(map(is_speech, cues)):
        raise SubtoolError("There is nothing to re-sync by: every cue is locked, empty or a sound note.")
    return cues


def _uncaptioned(speech: Values, cues: Sequence[Cue]) -> tuple[tuple[int, int], ...]:
    """Find the stretches of this speech that have no cue."""
    shown = times_of(cues)
    stretches = outside(joined(outside(speech, shown), _PAUSE), shown)
    clear = outside(stretches, np.add(shown, (-_MARGIN, _MARGIN)))
    long = clear[np.diff(clear)[:, 0] >= _SHORTEST_SPEECH]
    marked = stretches[np.unique(np.searchsorted(stretches[:, 0], long[:, 0], "right") - 1)]
    return tuple((round(start), round(end)) for start, end in marked)


def _synced(
    document: Document, method: Method, evidence: HeardWords | Rhythm, fit: Fit, speech: Values
) -> Sync:
    """Move the document by a fit, and find what is left to look at."""
    cues, move = _movable(document), time_map(fit, evidence)
    if move.rate == 1 and not move.splices and abs(move(0)) <= _IN_SYNC[method]:
        move = TimeMap()
    placeless, doubtful = set(), set()
    for cue, unplaced, doubted in zip(cues, np.isnan(fit.offsets), evidence.doubtful(fit), strict=True):
        middle = (cue.start + cue.end) // 2
        if unplaced and (move.drops(middle) or not 0 <= move(middle) <= evidence.end):
            placeless.add(cue.id)
        if doubted or (unplaced and is_speech(cue) and cue.id not in placeless):
            doubtful.add(cue.id)
    moved, gone = conform(document, move, placeless, evidence.end), placeless - doubtful
    uncaptioned = _uncaptioned(speech, [cue for cue in moved.cues if cue.id not in placeless])
    moved = replace(moved, transcript=replace(moved.transcript, unwritten=uncaptioned))
    live = np.array([is_speech(cue) and cue.id not in placeless for cue in cues])
    moves = [
        move(cue.start) - cue.start for cue in cues if cue.id not in placeless and not move.drops(cue.start)
    ]
    return Sync(
        moved,
        method,
        fit=float(evidence.borne_out(fit)[live].mean()),
        rate=float(move.rate),
        moves=(min(moves, default=0), max(moves, default=0)),
        splices=tuple(move(splice.start) for splice in move.splices),
        gone=tuple(cue for cue in moved.cues if cue.id in gone),
        doubtful=tuple(cue for cue in moved.cues if cue.id in doubtful),
        uncaptioned=uncaptioned,
    )


def by_words(document: Document, aligned: AlignCues, progress: Progress) -> Sync | None:
    """Re-sync by where each cue's words are said. None if no fit explains enough of them."""
    speech, whole = aligned(document)
    said = [words for cue, words in zip(document.cues, speech, strict=True) if not cue.locked]
    evidence = HeardWords(_movable(document), said, _end(document))
    if not evidence.heard.any() or not evidence.accepts(fit := fits_for(evidence, progress)[0]):
        return None
    synced = _synced(document, "words", evidence, fit, np.reshape(whole.unwritten, (-1, 2)))
    # In a language that is not the aligner's, any words can be found at about their pace. So the text
    # must also be heard as a whole; and more clearly, if that is so only without the cues that are gone.
    if whole.heard >= _LEAST_HEARD:
        return synced
    _, rest = aligned(remove_cues(document, synced.gone)) if synced.gone else (speech, whole)
    return synced if rest.heard >= _LEAST_HEARD_OF_PART else None


def _end(document: Document) -> float:
    return document.media_facts.duration or np.inf


def by_rhythm(document: Document, spans: Values, habits: Habits, progress: Progress) -> Sync | None:
    """Re-sync by when there is speech. None if no fit is clearly right."""
    evidence = Rhythm(_movable(document), spans, _end(document), habits)
    fits = fits_for(evidence, progress)
    if not evidence.accepts(fits[0], rival_odds(fits, evidence)):
        return None
    return _synced(document, "voices" if habits is VOICES else "reference", evidence, fits[0], spans)


def resync(document: Document, models: "ModelStore", progress: Progress) -> Sync:
    """Move the cues onto their words, or else onto the voices. A bad fit is refused."""
    from subtool.engine.speech.sound import channel_heard
    from subtool.engine.speech.timing import align_cues, are_cues_said
    from subtool.engine.sync.voices import voices

    _movable(document)
    heard = replace(document, channel=channel_heard(document, models, progress))
    name, spans = Path(document.media).name, voices(heard, progress)
    by_voices = by_rhythm(document, spans, VOICES, progress) if len(spans) else None
    # Listening for the words takes far longer than all the rest, so a long translation is spared it.
    if by_voices and _end(document) > _LONG and not are_cues_said(by_voices.document, models, progress):
        return by_voices
    aligned = partial(align_cues, models=models, progress=progress)
    if synced := by_words(document, aligned, progress) or by_voices:
        return synced
    if not len(spans):
        raise SubtoolError(f"No speech was heard in {name}, so there is nothing to re-sync to.")
    raise SubtoolError(
        f"The subtitles do not match the speech in {name}: neither their words nor their timing fit it, "
        "so nothing was moved. Check that they belong together. If they are a translation, re-sync them "
        "to other subtitles that are in sync."
    )


def resync_to(document: Document, reference: Sequence[Cue], name: str, progress: Progress) -> Sync:
    """Move the cues onto those of a file that is in sync, in any language. A bad fit is refused."""
    if not len(spans := times_of([cue for cue in reference if is_speech(cue)])):
        raise SubtoolError(f"{name} has no spoken cues to re-sync to.")
    if synced := by_rhythm(document, spans, SUBTITLES, progress):
        return synced
    raise SubtoolError(
        f"The subtitles do not match those of {name}: no shift or drift clearly fits their timing, "
        "so nothing was moved. Check that they are of the same programme."
    )
