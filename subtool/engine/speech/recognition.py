"""A document's transcript from its recording, and the user's corrections to it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from subtool.core.cue import Word
from subtool.core.document import Document, Transcript
from subtool.core.errors import SubtoolError
from subtool.core.progress import Progress
from subtool.core.spoken import shown_words
from subtool.engine.language import rules_for
from subtool.engine.models import Models
from subtool.media.audio import SAMPLE_RATE, read_audio


def recognise(
    document: Document, models: Models, progress: Progress, start: int = 0, end: int | None = None
) -> Iterator[Transcript]:
    """Ever longer transcripts of the recording, or of a stretch of it. What is still to come is unwritten."""
    samples = read_audio(document.media, progress, document.audio_track)[
        start * SAMPLE_RATE // 1000 : end and end * SAMPLE_RATE // 1000
    ]
    from subtool.engine.speech.transcribe import Transcriber

    settings, end = document.settings, start + len(samples) * 1000 // SAMPLE_RATE
    ear, whisper = models.acoustic(rules_for(settings), progress), models.recogniser(progress)
    transcript = Transcript(timing="word", name=Path(document.media).name, recognised=True)
    for batch in Transcriber(samples, ear, whisper, settings.language, settings.terms).batches(progress):
        transcript = replace(
            transcript,
            words=(
                *transcript.words,
                *(replace(word, start=word.start + start, end=word.end + start) for word in batch.words),
            ),
            language=batch.language,
            unwritten=(
                *transcript.unwritten,
                *((first + start, last + start) for first, last in batch.unwritten),
            ),
        )
        rest = [(start + batch.reached, end)] if end - start - batch.reached > 100 else []
        yield replace(transcript, unwritten=(*transcript.unwritten, *rest))
    if not transcript.words:
        raise SubtoolError(f"No speech was heard in {Path(document.media).name}.")


def with_corrections(document: Document) -> Transcript:
    """A recognised transcript is only a guess, so what the user typed over it is what was said."""
    transcript = document.transcript
    edited = [cue for cue in document.cues if cue.edited and cue.spoken] if transcript.recognised else []
    typed: dict[Word, list[Word]] = {word: [] for cue in edited for word in cue.spoken}
    for cue in edited:
        words = shown_words(cue)
        typed[cue.spoken[0]] = [
            replace(word, turn=word.turn or cue.spoken[0].turn) for word in words[:1]
        ] + words[1:]
    return replace(
        transcript, words=tuple(new for word in transcript.words for new in typed.get(word, (word,)))
    )
