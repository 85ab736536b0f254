"""Saying what listening to a recording found, beyond its words."""

from collections.abc import Iterator

from subtool.core.edits.sounds import is_proposal, unlabelled
from subtool.core.model.document import NO_MODEL, Document, Transcript
from subtool.core.model.sound import Sound
from subtool.core.timecode import format_clock
from subtool.rules.heard_languages import every_language

_MOST_LISTED = 8


def language_name(code: str) -> str:
    """Name a language, by its code where Subtool has no name for it."""
    return every_language().get(code, f"“{code}”")


def describe_hearing(transcript: Transcript) -> Iterator[str]:
    """Tell of channels that differ, of passages in another language, and of speech that has no words."""
    if transcript.channels_differ:
        yield "The left and right channels carry different speech. The left was heard; --channel chooses."
    if transcript.voices == NO_MODEL:
        yield "Voices were not told apart, since their model could not be loaded. --speakers auto says why."
    for passage in transcript.foreign:
        times = f"{format_clock(passage.start)} to {format_clock(passage.end)}"
        yield f"Spoken in {language_name(passage.language)}, and not translated: {times}"
    for start, end in transcript.unwritten:
        yield f"Speech that the transcript lacks: {format_clock(start)} to {format_clock(end)}"


def _place(sound: Sound) -> str:
    from subtool.rules.languages import load_language  # slow to import, and converting needs none

    guess = load_language("en").sounds.get(sound.kind)
    return f"{format_clock(sound.start)} ({guess}?)" if guess else format_clock(sound.start)


def describe_sounds(document: Document) -> Iterator[str]:
    """Tell of the labels that nobody has accepted, and of the sounds that have none."""
    if proposed := sum(map(is_proposal, document.cues)):
        yield f"Sound labels that are proposed, and unsure until they are accepted in the editor: {proposed}"
    if marks := unlabelled(document):
        places = ", ".join(map(_place, marks[:_MOST_LISTED]))
        more = f" and {len(marks) - _MOST_LISTED} more" if len(marks) > _MOST_LISTED else ""
        yield f"Sounds with no label, being unsure or having no room: {places}{more}"
    if document.cues and document.settings.sounds == "on" and not document.media:
        yield "No sound was labelled, since that needs the video or audio."
