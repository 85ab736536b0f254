"""Finding who speaks each word of a document's transcript. Importing this loads no torch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from subtool.core.edits.asides import set_aside, with_transcript
from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Word
from subtool.core.model.document import NO_MODEL, Document
from subtool.core.progress import Progress
from subtool.engine.language import rules_for
from subtool.engine.ml.store import ModelStore
from subtool.engine.speech.early_states import EarlyStates
from subtool.engine.voices.cues import voiced_words, with_voices_of
from subtool.engine.voices.following import find_voices
from subtool.engine.voices.naming import as_written, with_speakers
from subtool.engine.voices.prints import word_prints
from subtool.engine.voices.signs import chances_of_change
from subtool.media.probe import probe


def _wanted(document: Document) -> str:
    """Settle the setting: "auto", "off" or a number."""
    by_default = document.transcript.recognised or document.settings.guide.sdh
    return document.settings.speakers or ("auto" if by_default else "off")


def _can_be_heard(document: Document) -> bool:
    """Whether the recording is at hand, and says the words at their times."""
    transcript = document.transcript
    is_timed = bool(transcript.words) and transcript.timing == "word" and transcript.matches is not False
    return is_timed and Path(document.media).is_file() and probe(document.media).has_audio


def _with_words(document: Document, words: Sequence[Word], voices: str) -> Document:
    """Put the words in the transcript. Hand work that has no speaker gets that of its words."""
    by_start = {word.start: word for word in words}
    cues = [
        cue if cue.locked or any(cue.speakers) else with_voices_of(cue, voiced_words(cue, by_start))
        for cue in document.cues
    ]
    transcript = replace(document.transcript, words=tuple(words), voices=voices)
    return with_transcript(document.with_cues(cues), transcript)


def with_voices(
    document: Document,
    early: EarlyStates,
    models: ModelStore,
    progress: Progress,
    former: Sequence[Word] = (),
) -> Document:
    """Tell the transcript's voices apart, if the settings ask for that and it has not been done.

    A voice keeps the id that it had in the `former` words, which are the first of the same transcript.
    """
    transcript, wanted = document.transcript, _wanted(document)
    was_heard = transcript.voices not in ("", NO_MODEL)
    # The user may have corrected what was found, so only a setting of theirs replaces it.
    if was_heard and document.settings.speakers in ("", transcript.voices):
        return document
    words = as_written(transcript) if was_heard else transcript.words
    if wanted == "off":
        return _with_words(document, words, "") if transcript.voices else document
    has_all_speakers = all(word.speaker for word in words) and not set_aside(transcript, "speaker")
    if (has_all_speakers and not was_heard) or not _can_be_heard(document):
        return document
    try:
        prints = word_prints(document, early, models, progress)
    except SubtoolError:
        if document.settings.speakers:
            raise
        return _with_words(document, words, NO_MODEL)  # nobody asked for voices, so the captions go on
    changes = chances_of_change(words, rules_for(document.settings))
    clips = early.clips_at([(word.start + word.end) // 2 for word in words], progress)
    count = int(wanted) if wanted.isdecimal() else None
    found = find_voices(prints, clips, changes, count, partial(progress, "Listening", 1))
    ids = [word.speaker for word in former or (transcript.words if was_heard else ())]
    is_expected = bool(count) or any(speaker.name for speaker in document.speakers)
    return _with_words(document, with_speakers(words, found, ids, always=is_expected), wanted)
