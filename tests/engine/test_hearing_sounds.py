"""Sounds from a recording to their labels, with the real models."""

import json
import wave

import numpy as np
import pytest

from subtool import api
from subtool.core.edits.sounds import accept, is_proposal
from subtool.core.errors import SubtoolError
from subtool.core.progress import silent
from subtool.engine.sounds.listening import listen
from subtool.engine.sounds.pieces import Piece
from subtool.media.audio import SAMPLE_RATE, read_audio
from subtool.tasks.captioning import caption
from subtool.tasks.options import configure
from subtool.tasks.sounds import label_sounds
from subtool.training.sounds.made_up import room_noise

LINES = "1\n00:00:00,500 --> 00:00:02,000\nIs that so?\n\n2\n00:00:09,000 --> 00:00:11,000\nIt is.\n"


def write(path, *parts):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(np.concatenate(parts).astype(np.int16).tobytes())
    return path


@pytest.fixture(scope="module")
def speech(shared):
    return read_audio(shared / "data/media/en-jfk/audio.flac")[: 2 * SAMPLE_RATE]


@pytest.fixture(scope="module")
def clip(shared):
    return lambda name: np.pad(read_audio(shared / f"data/sounds/other/{name}.opus"), (8000, 104_000))[
        :112_000
    ]


@pytest.fixture
def labelled(tmp_path, speech, models):
    """Label subtitles whose recording has seven seconds of this sound between two lines."""

    def label(sound, **options):
        (tmp_path / "lines.srt").write_text(LINES)
        document = api.load(tmp_path / "lines.srt", write(tmp_path / "sound.wav", speech, sound, speech))
        return label_sounds(
            configure({"guide": "netflix-sdh", "lang": "en"} | options, document), models, silent
        )

    return label


def proposals(document):
    return [(cue.text, round(cue.start / 500) / 2) for cue in document.cues if is_proposal(cue)]


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("laughter/Laugh-male2", "[laughter]"),
        ("music/Medieval1", "[music]"),
    ],
)
def test_a_sound_is_labelled_once_where_it_starts(labelled, clip, name, label):
    assert proposals(labelled(clip(name))) == [(label, 2.5)]


def test_a_piece_is_named_alike_alone_and_beside_a_longer_one(clip, models):
    laugh, music = clip("laughter/Laugh-male2")[8000:24_000], clip("music/Medieval1")[8000:56_000]
    alone, beside = (
        dict(models.sounds(silent).chances(pieces, lambda _: None))[0] for pieces in ([laugh], [laugh, music])
    )
    assert alone == pytest.approx(beside, abs=0.1)


@pytest.mark.parametrize(("level", "kind"), [(0, "music"), (8, "laughter")])
def test_the_end_of_plain_music_is_heard_only_if_it_leaps(tmp_path, monkeypatch, clip, models, level, kind):
    monkeypatch.setenv("SUBTOOL_CACHE", str(tmp_path))
    sound = np.append(clip("music/Medieval1")[8000:56_000], clip("laughter/Laugh-male2")[8000:32_000])
    pieces = [Piece(0, 3000, (0, 4500), 0), Piece(3000, 4500, (0, 4500), level)]
    heard = listen(api.load(write(tmp_path / "tune.wav", sound)), pieces, sound, models, silent)
    assert [each.kind for each in heard] == ["music", kind]


@pytest.mark.parametrize("level", [0, 1000])
def test_silence_and_room_noise_get_no_label(labelled, level):
    assert proposals(labelled(np.resize(room_noise(np.random.default_rng(3)), 112_000) * level)) == []


def test_speech_with_no_cue_gets_none(labelled, shared):
    assert (
        proposals(labelled(read_audio(shared / "data/media/en-lj-printing/audio.flac", span=(0, 7000)))) == []
    )


@pytest.mark.parametrize(
    ("options", "count"),
    [({"guide": "general"}, 0), ({"guide": "general", "sounds": "on"}, 1), ({"sounds": "off"}, 0)],
)
def test_the_option_outranks_the_guide(labelled, clip, options, count):
    assert len(proposals(labelled(clip("laughter/Laugh-male2"), **options))) == count


def test_a_recording_with_no_words_is_captioned_by_its_sounds(tmp_path, clip, models):
    document = configure({"guide": "bbc"}, api.load(write(tmp_path / "tune.wav", clip("music/Medieval1"))))
    assert [cue.text for cue in caption(document, models, silent).cues] == ["MUSIC"]


def test_with_no_sounds_either_it_is_refused(tmp_path, models):
    document = configure({"guide": "bbc"}, api.load(write(tmp_path / "hush.wav", np.zeros(32_000))))
    with pytest.raises(SubtoolError, match="No speech"):
        caption(document, models, silent)


def test_generate_keeps_an_accepted_label_and_adds_no_second(tmp_path, speech, clip, models):
    words = [{"word": " Well.", "start": 0.5, "end": 2.0}, {"word": " Yes.", "start": 9.0, "end": 11.0}]
    segment = {"start": 0.5, "end": 11.0, "text": " Well. Yes.", "words": words}
    (tmp_path / "said.json").write_text(json.dumps({"language": "en", "segments": [segment]}))
    recording = write(tmp_path / "said.wav", speech, clip("laughter/Laugh-male2"), speech)
    first = caption(configure({"sounds": "on"}, api.load(tmp_path / "said.json", recording)), models, silent)
    again = caption(accept(first, first.cues[1:2]), models, silent)
    assert [(cue.text, cue.edited) for cue in again.cues] == [
        ("Well.", False),
        ("[laughter]", True),
        ("Yes.", False),
    ]
