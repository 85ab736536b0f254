"""Containers, tracks, shots and the cache."""

import os
import shutil
import subprocess

import numpy as np
import pytest

from subtool.core.errors import SubtoolError
from subtool.formats.inputs import read_embedded, read_input
from subtool.media import cache
from subtool.media.audio import SAMPLE_RATE, read_audio
from subtool.media.probe import probe
from subtool.media.shots import find_shots

PICTURE = "-f lavfi -i color=s=352x288:r=25:d=2"
BEEP = "-f lavfi -i aevalsrc=sin(3000*t)*gte(t\\,1)/2:s=48000:d=2"


def beep_at(samples):
    return np.flatnonzero(np.abs(samples) > 2000)[0] / SAMPLE_RATE


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "mov", "webm", "mxf", "ts", "wav", "mp3", "flac"])
def test_sound_keeps_its_time_in_every_container(make_media, suffix):
    video = suffix not in ("wav", "mp3", "flac")
    media = read_input(make_media(f"beep.{suffix}", f"{PICTURE * video} {BEEP}"))
    assert media.has_video == video
    assert beep_at(read_audio(media.path)) - media.start_offset / 1000 == pytest.approx(1, abs=0.015)


def test_the_second_track_and_the_centre_of_surround(make_media):
    layout = "-filter_complex [1]pan=5.1|FC=c0[centre] -map 0 -map [centre] -metadata:s:a:1 language=fra"
    film = make_media("two.mkv", f"-f lavfi -i anullsrc=d=2 {BEEP} {layout} -c:a flac")
    assert list(map(str, probe(film).audio_tracks)) == ["stereo, flac", "fra, 5.1, flac"]
    assert not read_audio(film).any() and beep_at(read_audio(film, track=1)) == pytest.approx(1, abs=0.005)
    with pytest.raises(SubtoolError, match="no audio track 3"):
        read_audio(film, track=2)


@pytest.mark.skipif(os.name != "posix", reason="Windows forbids these names")
@pytest.mark.parametrize("name", ['concat:a|b "c".wav', "pipe:0", "映画 שלום.wav"])
def test_a_name_is_never_a_protocol(make_media, tmp_path, monkeypatch, name):
    shutil.copy(make_media("beep.wav", BEEP), tmp_path / name)
    monkeypatch.chdir(tmp_path)
    assert len(read_audio(name)) == 2 * SAMPLE_RATE


def test_a_turned_phone_video_is_upright(make_media):
    wide = make_media("wide.mp4", PICTURE)
    try:
        turned = make_media("turned.mp4", f"-display_rotation 90 -i {wide} -c copy")
    except subprocess.CalledProcessError:  # before ffmpeg 6
        turned = make_media("turned.mp4", f"-i {wide} -c copy -metadata:s:v rotate=90")
    assert probe(turned).aspect == pytest.approx(288 / 352)


@pytest.mark.parametrize(
    ("name", "options"), [("cuts.mp4", ""), ("cuts.ts", ""), ("uneven.mkv", "-fps_mode vfr")]
)
def test_shots_are_found_on_their_first_frame(make_media, name, options):
    scenes = " ".join(
        f"-f lavfi -i {source}=s=160x90:r=25:d=1.2" for source in ("testsrc2", "smptebars", "rgbtestsrc")
    )
    dropping = ",select=not(between(n\\,35\\,50))" * bool(options)
    assert find_shots(make_media(name, f"{scenes} -filter_complex concat=3{dropping} -q:v 2 {options}")) == (
        1200,
        2400,
    )


@pytest.mark.parametrize(
    ("name", "codec"), [("subs.mp4", "mov_text"), ("subs.mkv", "srt"), ("ass.mkv", "ass")]
)
def test_an_embedded_track_is_imported(make_media, cases, name, codec):
    film = make_media(name, f"{PICTURE} -i {cases / 'number-only-text.srt'} -c:s {codec}")
    found = read_embedded(probe(film), 0).cues
    assert [(cue.start, cue.end, cue.text) for cue in found] == [
        (cue.start, cue.end, cue.text) for cue in read_input(cases / "number-only-text.srt").cues
    ]


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """Ask the cache about a file's content. It gives the number of the call that computed the answer."""
    monkeypatch.setenv("SUBTOOL_CACHE", str(tmp_path / "cache"))
    calls = iter(range(1, 100))

    def ask(content, key="key", size=10):
        (path := tmp_path / os.urandom(4).hex()).write_bytes(content)
        return cache.cached(path, key, lambda: np.full(size, next(calls), np.uint8))[0]

    return ask


def test_the_cache_goes_by_content_and_key(kept):
    assert [kept(b"a"), kept(b"a"), kept(b"b"), kept(b"a", "other")] == [1, 1, 2, 3]


def test_a_damaged_or_unwritable_cache_is_harmless(kept, tmp_path):
    kept(b"a", size=5000)
    [entry] = (tmp_path / "cache").rglob("*.npz")
    entry.write_bytes(entry.read_bytes().replace(b"\1" * 9, b"\7" * 9))
    assert [kept(b"a"), kept(b"a")] == [2, 2]
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").touch()
    assert [kept(b"a"), kept(b"a")] == [3, 4]


def test_the_cache_stays_under_its_cap(kept, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_MEGABYTES", 1)
    for content in (b"a", b"b", b"c"):
        kept(content, size=400_000)
    assert len(list((tmp_path / "cache").rglob("*.npz"))) == 2
