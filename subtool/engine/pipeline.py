"""Generate: from a transcript, and its recording if there is one, to captions."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from subtool.core.cue import Word
from subtool.core.document import Document, Transcript
from subtool.core.errors import SubtoolError
from subtool.core.landing import lay_around
from subtool.core.progress import Progress
from subtool.core.words import join_words, split_words
from subtool.engine.captioner import Captioner
from subtool.engine.clock import Clock
from subtool.engine.language import with_language
from subtool.engine.models import Models
from subtool.engine.speech.pace import at_reading_pace
from subtool.formats.languages import load_language
from subtool.media.audio import read_audio
from subtool.media.probe import probe

# Of a transcript's letters. True ones, even in French or under music, reach 0.55; wrong ones stay near 0.15.
_LEAST_HEARD = 0.33
_ENOUGH_TO_JUDGE = 80  # characters
_FASTEST_SPEECH = 45  # characters a second
_STRAY = 2000  # speech this far outside a cue is not that cue's


def generate(document: Document, models: Models, progress: Progress, keep_edited: bool = False) -> Document:
    """New captions in place of the old ones. Locked cues stay, and with `keep_edited` so do edited ones."""
    if not document.transcript.words:
        raise SubtoolError("There is no transcript to make captions from.")
    document = with_language(document)
    transcript = _timed(document, models, progress)
    settings, clock = document.settings, Clock.of(document)
    if transcript.timing == "estimated" and settings.wording == "condense":
        settings = replace(settings, wording="clean")  # nothing is cut for the sake of a guess
    if document.media and Path(document.media).is_file():
        duration = probe(document.media).duration
        clock = replace(clock, latest=duration) if duration > transcript.words[-1].start else clock
    cues = Captioner(transcript.words, settings, models, progress).cues(clock)
    kept = [cue for cue in document.cues if cue.locked or (keep_edited and cue.edited)]
    return replace(document, transcript=transcript).with_cues(lay_around(cues, kept, (), clock.gap))


def _timed(document: Document, models: Models, progress: Progress) -> Transcript:
    transcript = document.transcript
    if transcript.timing == "word" or (transcript.timing == "passage" and not document.media):
        return transcript
    if not document.media:
        paced = at_reading_pace(
            transcript.words, Clock.of(document), load_language(document.settings.language)
        )
        return replace(transcript, words=tuple(paced), timing="estimated")
    if words := _aligned(transcript.words, document, models, progress):
        return replace(transcript, words=tuple(words), timing="word")
    if transcript.timing == "passage":  # a translation, perhaps, and it has times of its own
        return transcript
    raise SubtoolError(
        f"{transcript.name or 'The transcript'} does not match the speech in {Path(document.media).name}. "
        f"Check that they belong together, and that the language is “{document.settings.language}”."
    )


def _aligned(words: Sequence[Word], document: Document, models: Models, progress: Progress) -> list[Word]:
    """The words with their times, or none if they are not what the recording says."""
    length = len(text := join_words(words))
    judged = length >= _ENOUGH_TO_JUDGE
    if judged and length > _FASTEST_SPEECH * probe(document.media).duration / 1000 > 0:
        return []
    samples = read_audio(document.media, progress)
    from subtool.engine.speech.align import align

    model = models.acoustic(progress)
    timed, heard = align(
        words, model.listen(samples, progress), load_language(document.settings.language), model, progress
    )
    # Where the script is not the model's, little is heard even of the right text.
    familiar = sum(character in model.letters for character in text.lower()) * 2 > length
    return (
        [] if (judged and familiar and heard < _LEAST_HEARD) or (not heard and not samples.any()) else timed
    )


def attach_speech(document: Document, models: Models, progress: Progress) -> Document:
    """Give imported cues the times of their words, where the recording bears the cue out."""
    if not document.media or all(cue.spoken for cue in document.cues):
        return document
    document = with_language(document)
    texts = [split_words(cue.text, cue.spans) for cue in document.cues]
    timed = iter(_aligned([word for text in texts for word in text], document, models, progress))
    cues = []
    for cue, text in zip(document.cues, texts, strict=True):
        spoken = tuple(islice(timed, len(text)))
        near = spoken and cue.start - _STRAY <= spoken[0].start < spoken[-1].end <= cue.end + _STRAY
        cues.append(replace(cue, spoken=spoken) if near and not cue.spoken else cue)
    return document.with_cues(cues)
