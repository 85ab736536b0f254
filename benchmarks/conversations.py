"""Recordings with the true turns of their speakers: real ones, and conversations assembled over music."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import DATA
from inputs import write_wave
from recording import Sound

from subtool.engine.speech.clips import STEP, VOICED
from subtool.engine.speech.voice import VoiceDetector
from subtool.media.audio import SAMPLE_RATE, between, duration_of, read_audio

SEVERAL_VOICES = ("en-friday-video", "en-phone-dialogue", "en-sintel-trailer")  # of data/media
_ENDS = {"en-parliament-video": 68_800}  # ms: the chair then speaks, which its transcript lacks
_PAUSE, _MARGIN = 200, 100  # ms that part two phrases; ms kept around one
_TURNS_EACH, _DECIBELS = 5, 10  # of the speech over the music
_EXCHANGES, _QUICK_TURNS, _LEAST_PHRASE = 40, 4, 600  # the last in ms


class Turn(NamedTuple):
    start: int
    end: int
    speaker: str


class Recording(NamedTuple):
    name: str
    media: Path
    turns: list[Turn]


def _media(folder: Path) -> Path:
    return next(path for path in folder.iterdir() if path.stem in ("audio", "video"))


def real(folder: Path) -> Recording:
    rows = [line.split() for line in (folder / "speakers.rttm").read_text("utf-8").splitlines()]
    times = [(round(1000 * float(row[3])), round(1000 * float(row[4])), row[7]) for row in rows]
    return Recording(folder.name, _media(folder), [Turn(at, at + length, who) for at, length, who in times])


def meetings() -> list[Recording]:
    return [real(folder) for folder in sorted(DATA.glob("speakers/en-ami-*"))]


def _of_one(name: str, sound: Sound, folder: Path) -> Recording:
    write_wave(folder / f"{name}.wav", sound)
    return Recording(name, folder / f"{name}.wav", [Turn(0, duration_of(sound), "one")])


def one_voice_clips(folder: Path) -> list[Recording]:
    clips = [it for it in sorted(DATA.glob("media/*/")) if it.name not in SEVERAL_VOICES]
    sounds = {it.name: between(read_audio(_media(it)), 0, _ENDS.get(it.name, 1 << 30)) for it in clips}
    return [_of_one(name, sound, folder) for name, sound in sounds.items()]


def _beds() -> dict[str, Sound]:
    sounds = DATA / "sounds" / "other"
    loops = [read_audio(file) for file in sorted(sounds.glob("music/*.opus"))]
    return {
        "film": read_audio(sounds / "film-without-speech" / "big-buck-bunny.opus"),
        "loops": np.concatenate([(loop / loop.std() * 1500).astype(np.int16) for loop in loops]),
    }


def _over(music: Sound, speech: Sound, rng: random.Random) -> Sound:
    bed = np.resize(np.roll(music, rng.randrange(len(music))), len(speech))
    mixed = speech + bed * (speech.std() / bed.std() / 10 ** (_DECIBELS / 20))
    return mixed.clip(-32_000, 32_000).astype(np.int16)


def _readers() -> dict[str, Sequence[Path]]:
    files = sorted(DATA.glob("voices/test-other/*.opus"))
    return {who: list(own) for who, own in groupby(files, lambda file: file.stem.split("-")[0])}


def _studio_voices() -> dict[str, Sequence[Path]]:
    return {it.name: [it / "audio.flac"] for it in DATA.glob("words/en-timit-*")}


def readers_alone(folder: Path) -> list[Recording]:
    """Put all that each reader of test-other says over changing music."""
    rng, music = random.Random(0), np.concatenate(list(_beds().values()))
    said = {who: np.concatenate([read_audio(file) for file in own]) for who, own in _readers().items()}
    return [_of_one(f"reader-{who}", _over(music, speech, rng), folder) for who, speech in said.items()]


def _phrases(file: Path, detector: VoiceDetector) -> Iterator[Sound]:
    """Cut a recording at its pauses."""
    sound = read_audio(file)
    voiced = np.flatnonzero(detector.chances(sound) > VOICED) * STEP
    for run in np.split(voiced, np.flatnonzero(np.diff(voiced) > _PAUSE + STEP) + 1):
        phrase = between(sound, run[0] - _MARGIN, run[-1] + STEP + _MARGIN)
        yield (phrase / phrase.std() * 1500).astype(np.int16)


def _conversation(
    voices: dict[str, list[Sound]], music: Sound, rng: random.Random
) -> tuple[Sound, list[Turn]]:
    """Let the voices speak in a random order, for one to three phrases each time, while they have any."""
    parts, turns, time = [], list[Turn](), 0
    for _ in range(_TURNS_EACH * len(voices)):
        free = [who for who, left in voices.items() if left and not (turns and who == turns[-1].speaker)]
        if not free:
            break
        who, count, start = rng.choice(free), rng.choice((1, 1, 2, 3)), time
        for phrase in voices[who][:count]:
            parts.append(np.pad(phrase, (0, rng.randrange(400) * SAMPLE_RATE // 1000)))
            time += duration_of(parts[-1])
        del voices[who][:count]
        turns.append(Turn(start, time, who))
    return _over(music, np.concatenate(parts), rng), turns


def _phrases_of(files: Mapping[str, Sequence[Path]]) -> dict[str, list[Sound]]:
    detector = VoiceDetector()
    return {who: [it for file in own for it in _phrases(file, detector)] for who, own in files.items()}


def assembled(name: str, files: Mapping[str, Sequence[Path]], folder: Path, seed: int) -> list[Recording]:
    """Make two conversations each of 2 to 6 of these voices: one over a film's score, one over loops."""
    rng, beds, phrases = random.Random(seed), _beds(), _phrases_of(files)
    made = []
    for count in range(2, 7):
        for kind, music in beds.items():
            firsts = {who: rng.randrange(len(phrases[who])) for who in rng.sample(sorted(phrases), count)}
            voices = {who: phrases[who][first:] + phrases[who][:first] for who, first in firsts.items()}
            sound, turns = _conversation(voices, music, rng)
            made.append(Recording(f"{name}-{count}-{kind}", folder / f"{name}-{count}-{kind}.wav", turns))
            write_wave(made[-1].media, sound)
    return made


def of_readers(folder: Path, seed: int) -> list[Recording]:
    """Assemble conversations of LibriSpeech's test-other, whose readers each have a room of their own."""
    return assembled("readers", _readers(), folder, seed)


def of_one_studio(folder: Path, seed: int) -> list[Recording]:
    """Assemble conversations of TIMIT's speakers, who share a microphone."""
    return assembled("studio", _studio_voices(), folder, seed)


def _briefest(files: Mapping[str, Sequence[Path]]) -> dict[str, list[Sound]]:
    """Give the shortest phrases of each voice that has enough, leaving out what is hardly a word."""
    phrases = {
        who: sorted((it for it in own if duration_of(it) >= _LEAST_PHRASE), key=len)[: 2 * _QUICK_TURNS]
        for who, own in sorted(_phrases_of(files).items())
    }
    return {who: own for who, own in phrases.items() if len(own) >= _QUICK_TURNS}


def exchanges(folder: Path, seed: int, count: int) -> list[Recording]:
    """Make scenes of a few seconds, as a film has: four short phrases on end, by one voice or by two."""
    rng, music, made = random.Random(seed), _beds()["film"], []
    for phrases in [_briefest(_studio_voices()), _briefest(_readers())] * (_EXCHANGES // 2):
        lines = {who: rng.sample(phrases[who], _QUICK_TURNS) for who in rng.sample(list(phrases), count)}
        order = (list(lines) * _QUICK_TURNS)[:_QUICK_TURNS]
        said = [lines[who].pop() for who in order]
        edges = pairwise(accumulate(map(duration_of, said), initial=0))
        turns = [Turn(*edge, who) for edge, who in zip(edges, order, strict=True)]
        name = f"exchange-{count}-{len(made)}"
        made.append(Recording(name, folder / f"{name}.wav", turns))
        write_wave(made[-1].media, _over(music, np.concatenate(said), rng))
    return made
