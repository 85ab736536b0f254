"""Who speaks each word: python benchmarks/voices.py [accuracy] [speed] [hour] [growth] [SEED]

The constants were set on all the real recordings here, on the clips of data/media, and on the conversations
of seeds 0, 2 and 3. Those of seed 1, which are scored, and of any other seed set none, but have the same
voices. No weight was fitted to any.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import conversations
import numpy as np
from common import DATA, header, row, settings_for
from conversations import Recording
from inputs import write_wave
from recognition import FILM
from speech_speed import cpu_seconds, ten_minutes
from voice_scores import Score, score, speaks_alone, total, true_speakers

from subtool.core.model.cue import Word
from subtool.core.model.document import Document, Transcript
from subtool.core.progress import silent
from subtool.core.text.words import split_words
from subtool.engine.generate import timed_transcript
from subtool.engine.language import with_language
from subtool.engine.ml.store import ModelStore
from subtool.engine.speech.early_states import EarlyStates
from subtool.engine.speech.recognition import recognise
from subtool.engine.voices.finding import with_voices
from subtool.engine.voices.following import find_voices
from subtool.engine.voices.prints import word_prints
from subtool.engine.voices.signs import chances_of_change
from subtool.formats.inputs import read_input
from subtool.media.audio import SAMPLE_RATE, duration_of, read_audio
from subtool.media.cache import empty_cache
from subtool.rules.languages import load_language
from subtool.tasks.captioning import caption
from subtool.tasks.options import Options, configure

_SEED = next((int(argument) for argument in sys.argv[1:] if argument.isdecimal()), 1)
_SALES, _NEWS, _PHONE = (
    DATA / name
    for name in ("speakers/en-sales-call", "speakers/pyaudioanalysis-1", "media/en-phone-dialogue")
)
_LABELLED = _SALES / "transcript.txt", _PHONE / "transcript-speakers.txt"
_COLUMNS = [
    "Words",
    "Wrong voice, %",
    "As all one voice, %",
    "Changes",
    "Found, %",
    "Real, %",
    "Marked unsure",
]
_PLAIN: Options = {"guide": "netflix-sdh", "speakers": "off", "sounds": "off"}
_CLOSED: Options = {"guide": "netflix-sdh"}

Scored = tuple[Score, int]  # with the number of places that were marked as unsure


def recognised(media: Path, models: ModelStore) -> Document:
    """Transcribe a recording and find its voices, with no number given."""
    document = Document.of(settings_for(""), media=str(media))
    early = EarlyStates(document, models)
    *_, transcript = recognise(document, models, silent, early=early)
    return with_voices(with_language(replace(document, transcript=transcript)), early, models, silent)


def _scored(words: Sequence[Word], truth: Sequence[str]) -> Scored:
    return score([word.speaker for word in words], truth), sum(word.unsure_turn for word in words)


def _from_sound(recordings: Sequence[Recording], models: ModelStore, alone: bool = False) -> Iterator[Scored]:
    for recording in recordings:
        words = recognised(recording.media, models).transcript.words
        if counted := [word for word in words if not alone or speaks_alone(word, recording.turns)]:
            yield _scored(counted, true_speakers(counted, recording.turns))


def _from_transcript(path: Path, models: ModelStore) -> Scored:
    """Take the names and turns out of a transcript, and find them again."""
    labelled = read_input(path).words
    bare = Transcript(tuple(replace(word, speaker="", turn=False) for word in labelled), trusted=True)
    media = str(conversations.real(path.parent).media)
    document = Document.of(settings_for("en", speakers="auto"), transcript=bare, media=media)
    document = with_voices(
        timed_transcript(document, models, silent), EarlyStates(document, models), models, silent
    )
    return _scored(document.transcript.words, [word.speaker for word in labelled])


def _report(name: str, results: Sequence[Scored]) -> None:
    whole = total([each for each, _ in results])
    wrong = 100 * whole.wrong / whole.words, 100 * whole.wrong_as_one / whole.words
    found = 100 * whole.found / whole.changes, 100 * whole.found / max(whole.claimed, 1)
    row(name, whole.words, *wrong, whole.changes, *found, sum(unsure for _, unsure in results))


def accuracy(folder: Path, models: ModelStore) -> None:
    header(["Recognised", *_COLUMNS])
    sets = {place.name: [conversations.real(place)] for place in (_SALES, _NEWS, _PHONE)}
    sets["Conversations of readers"] = conversations.of_readers(folder, _SEED)
    sets["Conversations in one studio"] = conversations.of_one_studio(folder, _SEED)
    results = {name: list(_from_sound(recordings, models)) for name, recordings in sets.items()}
    for name, own in results.items():
        _report(name, own)
    _report("All those", [each for own in results.values() for each in own])
    _report("Quick exchanges", list(_from_sound(conversations.exchanges(folder, _SEED, 2), models)))
    _report("Meetings", list(_from_sound(conversations.meetings(), models)))
    _report("Meetings, where one speaks", list(_from_sound(conversations.meetings(), models, alone=True)))
    header(["With a transcript", *_COLUMNS])
    for path in _LABELLED:
        _report(path.parent.name, [_from_transcript(path, models)])
    header(["One voice", "Recordings", "Given one voice", "Words", "Marked unsure"])
    alone = {
        "Clips": conversations.one_voice_clips(folder),
        "Readers over music": conversations.readers_alone(folder),
        "Quick phrases": conversations.exchanges(folder, _SEED, 1),
    }
    for name, recordings in alone.items():
        documents = [recognised(recording.media, models) for recording in recordings]
        words = [word for document in documents for word in document.transcript.words]
        right = sum(not document.speakers for document in documents)
        row(name, len(documents), right, len(words), sum(word.unsure_turn for word in words))


def _seconds(document: Document, options: Options, models: ModelStore) -> float:
    """Time a whole job in CPU seconds, with nothing cached."""
    empty_cache()
    start = cpu_seconds()
    caption(configure(options, document), models, silent)
    return cpu_seconds() - start


def speed(folder: Path, models: ModelStore) -> None:
    """Time recordings from their sound alone, as plain subtitles and with voices and sounds."""
    call, film = read_audio(_SALES / "audio.opus", span=(0, 300_000)), read_audio(FILM)
    sounds = {
        "Five minutes of a call": call,
        "Half speech, half a film's score": np.append(call[: len(film)], film),
    }
    trailer = DATA / "media" / "en-sintel-trailer" / "video.mp4"
    _seconds(Document.of(settings_for("en"), media=str(trailer)), _CLOSED, models)  # which loads the models
    header(["Recording", "CPU seconds, plain", "With voices and sounds", "Added, %"])
    for name, sound in sounds.items():
        write_wave(folder / "timed.wav", sound)
        document = Document.of(settings_for("en"), media=str(folder / "timed.wav"))
        plain, closed = (_seconds(document, options, models) for options in (_PLAIN, _CLOSED))
        row(name, plain, closed, 100 * (closed / plain - 1))


def hour(folder: Path, models: ModelStore) -> None:
    """Time an hour with its transcript, with voices and sounds. The models' loading counts."""
    speech, file = ten_minutes(), folder / "hour.wav"
    repeats = round(3600 * SAMPLE_RATE / len(speech.sound))
    write_wave(file, np.tile(speech.sound, repeats))
    transcript = Transcript(tuple(split_words(" ".join([speech.text] * repeats))))
    document, start = (
        Document.of(settings_for("en"), transcript=transcript, media=str(file)),
        time.perf_counter(),
    )
    cpu, seconds = _seconds(document, _CLOSED, models), time.perf_counter() - start
    length = repeats * duration_of(speech.sound) / 1000
    header(["Minutes", "CPU seconds", "Seconds", "× real time, by the clock"])
    row(length / 60, cpu, seconds, length / seconds)


def growth(folder: Path, models: ModelStore) -> None:
    """Time the grouping alone, on the prints of the sales call said over and over."""
    call = recognised(_SALES / "audio.opus", models)
    words, early = call.transcript.words, EarlyStates(call, models)
    prints, changes = word_prints(call, early, models, silent), chances_of_change(words, load_language("en"))
    clips = early.clips_at([word.start for word in words], silent)
    header(["Hours", "Words", "Voices", "CPU seconds"])
    for hours in (1, 3):
        rounds, again = np.divmod(np.arange(len(words) * hours * 3_600_000 // words[-1].end), len(words))
        start = cpu_seconds()
        found = find_voices(prints.take(again), clips[again] + rounds * (clips[-1] + 1), changes[again])
        row(hours, len(again), len(set(found.voices)), cpu_seconds() - start)


if __name__ == "__main__":
    parts = {"accuracy": accuracy, "speed": speed, "hour": hour, "growth": growth}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SUBTOOL_CACHE"] = scratch
        for part in [argument for argument in sys.argv[1:] if not argument.isdecimal()] or parts:
            parts[part](Path(scratch), ModelStore())
