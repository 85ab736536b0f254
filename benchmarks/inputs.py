"""The programmes that speed.py times: python benchmarks/inputs.py FOLDER SECONDS"""

import gzip
import json
import sys
import wave
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from common import DATA, settings_for
from recording import clips

from subtool.core.model.cue import Cue, Word
from subtool.core.model.document import Document, Transcript
from subtool.core.text.sentence_ends import sentences
from subtool.core.text.words import join_words, split_words, spread_times
from subtool.formats.output import write_subtitles
from subtool.formats.transcripts import whisper
from subtool.media.audio import SAMPLE_RATE
from subtool.rules.languages import load_language


def _lessons(words: int) -> Iterator[Cue]:
    """A fast talker's screencasts, end to end. Ten thousand words are about an hour."""
    offset, path = 0, DATA / "breaks" / "eval-only" / "wes-bos-cues.en.jsonl.gz"
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for cues in (json.loads(line)["cues"] for line in lines):
            for start, end, text in cues:
                if (words := words - len(text.split())) < 0:
                    return
                yield Cue(offset + start, offset + end, text)
            offset += cues[-1][1] + 1000


def write_texts(stem: Path, count: int) -> None:
    """The same speech as subtitles (.srt), a timed transcript (.json) and one sentence a line (.txt)."""
    cues = tuple(_lessons(count))
    words = tuple(word for cue in cues for word in spread_times(split_words(cue.text), cue.start, cue.end))
    lines = (join_words(words[span.start : span.stop]) for span in sentences(words, load_language("en")))
    write_subtitles(Document.of(settings_for("en"), cues), stem.with_suffix(".srt"))
    stem.with_suffix(".json").write_text(whisper.write(Transcript(words, "word"), "en"), "utf-8")
    stem.with_suffix(".txt").write_text("\n".join(lines), "utf-8")


def write_wave(path: Path, sound: np.ndarray) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(sound.tobytes())


def write_speech(stem: Path, seconds: int, times: int) -> None:
    """English clips, so many times over: the sound (.wav), its text, and subtitles that are 7 s late."""
    sounds, cues, length = [], [], 0
    for clip in [clip for clip in clips() if clip.name.startswith("en")] * 3:
        if not sounds or length + len(clip.sound) <= seconds * SAMPLE_RATE:
            sounds.append(clip)
            length += len(clip.sound)
    words: list[Word] = []
    start = 7000
    for clip in sounds * times:
        end = start + len(clip.sound) * 1000 // SAMPLE_RATE
        words += spread_times(clip.words, start, end)
        start = end
    for first in range(0, len(words), 8):
        some = words[first : first + 8]
        cues.append(Cue(some[0].start, some[-1].end, join_words(some)))
    write_wave(stem.with_suffix(".wav"), np.concatenate([clip.sound for clip in sounds] * times))
    write_subtitles(Document.of(settings_for("en"), tuple(cues)), stem.with_suffix(".srt"))
    stem.with_suffix(".txt").write_text(join_words(words), "utf-8")


if __name__ == "__main__":
    for size, count, seconds, times in (
        ("warm", 600, 1, 1),
        ("small", 10_000, int(sys.argv[2]), 1),
        ("large", 100_000, int(sys.argv[2]), 10),
    ):
        write_texts(Path(sys.argv[1], f"text-{size}"), count)
        write_speech(Path(sys.argv[1], f"speech-{size}"), seconds, times)
