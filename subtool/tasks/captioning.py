"""Generate, and the other jobs that listen to the recording. The engine is imported on first use."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from subtool.core.edits.ties import keep_ties
from subtool.core.edits.uncolouring import with_turns_for_colours
from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Cue
from subtool.core.model.document import CUTTING, Document
from subtool.core.progress import Progress
from subtool.tasks.opening import ready_for_work, with_shots

if TYPE_CHECKING:
    from subtool.engine.ml.store import ModelStore


def hand_work(document: Document) -> list[Cue]:
    """List the cues that Generate keeps and starting afresh replaces."""
    return [cue for cue in document.cues if cue.edited and not cue.locked]


def _refuse_translation(document: Document) -> None:
    if document.template:
        raise SubtoolError("This track is a translation. Captions of the speech are made in its template.")


def caption(
    document: Document,
    models: "ModelStore",
    progress: Progress,
    *,
    wording_named: bool = False,
    afresh: bool = False,
    plain: bool = False,
    ready: Callable[[Document], None] | None = None,
) -> Document:
    """Generate captions, keeping the hand work unless `afresh`.

    A recording alone is transcribed, and `ready` is given the captions so far as that goes on. Its words
    need proofreading before any is cut, so they are only cleaned, unless the wording was named for this job.
    With `plain`, they are subtitles for viewers who hear, whatever the guide asks for.
    """
    from subtool.engine.generate import generate
    from subtool.engine.strip import made_plain, with_plain_guide

    _refuse_translation(document)
    if not document.transcript.words and document.settings.wording in CUTTING and not wording_named:
        document = document.with_settings(wording="clean")
    ready_document = ready_for_work(with_plain_guide(document) if plain else document)
    ready_document = with_turns_for_colours(ready_document)
    captioned = generate(with_shots(ready_document, progress), models, progress, afresh, ready)
    return keep_ties(document, made_plain(captioned) if plain else captioned)


def transcribe_stretch(
    document: Document, models: "ModelStore", progress: Progress, *, stretch: tuple[int, int]
) -> Document:
    """Add words and captions for a stretch of speech that the transcript lacks."""
    from subtool.engine.transcribe_stretch import transcribe_stretch

    _refuse_translation(document)
    return transcribe_stretch(ready_for_work(document), *stretch, models, progress)


def time_words(document: Document, models: "ModelStore", progress: Progress) -> Document:
    """Time each word of the transcript by the recording, whatever times its file had."""
    from subtool.engine.generate import timed_transcript

    if document.transcript.timing == "word":
        document = replace(document, transcript=replace(document.transcript, timing="passage"))
    return timed_transcript(ready_for_work(document), models, progress)
