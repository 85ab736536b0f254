import shutil
import subprocess
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from subtool.core.errors import Cancelled, SubtoolError
from subtool.formats.sample import sample_paths
from subtool.media import running
from subtool.media.audio import SAMPLE_RATE, read_audio
from subtool.media.peaks import PEAKS_PER_SECOND, read_peaks
from subtool.media.probe import probe

PICTURE = "-f lavfi -i color=s=64x48:r=30000/1001:d=3"
TONE = "-f lavfi -i sine=d=1"


def test_the_sample_is_a_small_video_with_sound():
    video, _ = sample_paths()
    media = probe(video)
    assert media.has_video and media.has_audio and media.fps == 25
    assert video.stat().st_size < 2_000_000


def test_frame_rate_and_start_timecode(make_media):
    media = probe(make_media("master.mov", f"{PICTURE} -timecode 10:00:00;00"))
    assert media.fps == Fraction(30000, 1001)
    assert media.start_timecode == pytest.approx(36_000_000, abs=40)


def test_sound_that_starts_late_keeps_its_time(make_media):
    film = make_media("late.mkv", f"{PICTURE} -itsoffset 1 {TONE} -c:a pcm_s16le")
    assert np.flatnonzero(read_audio(film))[0] / SAMPLE_RATE == pytest.approx(1, abs=0.01)
    peaks = read_peaks(film)
    assert peaks[: PEAKS_PER_SECOND - 2].max() == 0 and peaks.max() == 1


def test_an_awkward_name_is_only_a_name(make_media, tmp_path, monkeypatch):
    make_media("tone.wav", TONE).replace(tmp_path / "-i it's [é], 100%d.wav")
    monkeypatch.chdir(tmp_path)
    assert len(read_audio("-i it's [é], 100%d.wav")) == SAMPLE_RATE


def test_reading_can_be_cancelled(make_media):
    def cancel(stage, done):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_audio(make_media("long.wav", "-f lavfi -i sine=d=40:r=8000"), cancel)


def test_refusals(make_media):
    with pytest.raises(SubtoolError, match=r"mute\.mp4 has no audio"):
        read_audio(make_media("mute.mp4", PICTURE))
    with pytest.raises(SubtoolError, match=r"still\.png is not video or audio"):
        probe(make_media("still.png", f"{PICTURE} -frames:v 1"))


def test_neither_program_opens_a_console_on_windows(tmp_path, monkeypatch):
    started, start, no_window = {}, subprocess.Popen, 0x08000000

    def watch(command, creationflags, **options):
        started[command[0]] = creationflags
        return start(command, **options)

    monkeypatch.setattr(running, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", no_window, raising=False)
    monkeypatch.setattr(subprocess, "Popen", watch)
    read_audio(shutil.copy(sample_paths()[0], tmp_path))
    assert started == {"ffprobe": no_window, "ffmpeg": no_window}
