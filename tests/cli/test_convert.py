import json
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from subtool.core.errors import Cancelled
from subtool.core.model.document import Document
from subtool.formats.inputs import read_input
from subtool.formats.project.project_file import save_project
from subtool.tasks.saving import Target, write_all

SUBS = "1\n00:00:01,000 --> 00:00:02,000\n<i>It's 100%:</i> [a], 'b';\n\n"
NAME = "-it's [a], b;c=%d.mp4"


@pytest.fixture
def film(subtool, make_media):
    Path("subs.srt").write_text(SUBS)
    shutil.copy(make_media("black.mp4", "-f lavfi -i color=s=320x180:r=10:d=3 -f lavfi -i sine=d=3"), NAME)
    return f"./{NAME}"


def times(path):
    return [(cue.start, cue.end) for cue in read_input(path).cues]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--shift 1.5", (2500, 3500)),
        ("--shift -00:00:00.250", (750, 1750)),
        ("--shift -40ms", (960, 1960)),
        ("--fps-from 25 --fps-to 23.976", (1043, 2085)),
    ],
)
def test_retiming(subtool, film, options, expected):
    assert subtool("convert", "subs.srt", "-o", "out.vtt", *options.split()) == (0, "", "")
    assert times("out.vtt") == [expected]


def test_through_every_format_to_standard_output(subtool, film):
    names = ["subs.srt", "a.vtt", "a.ass", "a.ttml", "a.stl", "a.subtool", "a.xml"]
    for before, after in pairwise(names):
        assert subtool("convert", before, "-o", after).status == 0
    assert subtool("convert", "a.xml", "-o", "-").out == SUBS


def test_losses_are_told_and_the_preset_is_used(subtool, film):
    result = subtool("convert", "subs.srt", "-o", "out.stl", "--preset", "teletext-10h", "--lang", "en")
    assert result.err == "subtool: note: out.stl: Italics cannot be kept (cue 1).\n"
    back = read_input("out.stl")
    assert (back.start_timecode, back.language, times("out.stl")) == (36_000_000, "en", [(1000, 2000)])


@pytest.mark.parametrize("output", ["out.mp4", "out.mkv", "out.mov"])
def test_a_muxed_track_comes_back_out(subtool, film, output):
    assert subtool("convert", "subs.srt", film, "-o", output, "--lang", "fr").status == 0
    media = read_input(output)
    assert media.has_video and media.has_audio and media.subtitle_tracks[0].language in ("fre", "fra")
    assert subtool("convert", output, "-o", "back.srt").status == 0
    [cue] = read_input("back.srt").cues
    assert (cue.text, cue.spans) == (
        read_input("subs.srt").cues[0].text,
        read_input("subs.srt").cues[0].spans,
    )
    assert (cue.start - media.start_offset, cue.duration) == (1000, 1000)


def test_burnt_in_text_shows_low_and_only_in_its_time(subtool, film):
    result = subtool("convert", "subs.srt", film, "-o", "out.mp4", "--burn")
    assert (result.status, result.err) == (0, "Burning in…\n")
    raw = subprocess.check_output(
        ["ffmpeg", "-v", "error", "-i", "out.mp4", "-f", "rawvideo", "-pix_fmt", "gray", "-"]
    )
    bright = np.frombuffer(raw, np.uint8).reshape(-1, 180, 320) > 100
    assert np.flatnonzero(bright.any((1, 2))).tolist() == list(range(10, 20))
    assert not bright[:, :140].any() and read_input("out.mp4").has_audio


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", (25, "10:00:00:00", "en")),
        ("--fps 24", (24, "10:00:00:00", "en")),
        ("--fps-from 25 --fps-to 24", (24, "10:00:00:00", "en")),
        ("--start-tc 00:00:00:00", (25, "", "en")),
        ("--start-tc 01:00:00:00 --lang fr", (25, "01:00:00:00", "fr")),
    ],
)
def test_options_overrule_an_stl_header(subtool, film, options, expected):
    subtool("convert", "subs.srt", "-o", "in.stl", "--preset", "teletext-10h", "--lang", "en")
    assert subtool("convert", "in.stl", "-o", "out.stl", *options.split()).status == 0
    back = read_input("out.stl")
    assert (back.fps, back.preset.start, back.language) == expected


def test_the_start_timecode_holds_at_the_new_rate(subtool, film):
    subtool(
        *[
            "convert",
            "subs.srt",
            "-o",
            "out.stl",
            "--start-tc",
            "10:00:00:00",
            "--fps-from",
            "25",
            "--fps-to",
            "23.976",
        ]
    )
    assert read_input("out.stl").preset.start == "10:00:00:00"


def test_the_given_start_timecode_overrules_the_videos(subtool, make_media):
    Path("subs.srt").write_text(SUBS.replace("00:00:", "10:00:"))
    master = make_media("one-hour.mov", "-f lavfi -i color=s=32x32:d=1 -timecode 01:00:00:00")
    assert subtool("convert", "subs.srt", master, "-o", "-", "--start-tc", "10:00:00:00").out == SUBS


def test_two_voices_in_a_cue_are_kept(subtool):
    Path("two.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:03.000\n<v Anna>Coming?\n<v Ben>No.\n")
    assert subtool("convert", "two.vtt", "-o", "-", "--format", "txt").out == "Anna: Coming?\nBen: No.\n"
    assert ",Anna | Ben," in subtool("convert", "two.vtt", "-o", "-", "--format", "ass").out


def test_a_cancelled_video_leaves_nothing(subtool, film):
    def cancel(stage, done):
        if done:
            raise Cancelled

    subtool("convert", "subs.srt", film, "-o", "job.subtool")
    before = sorted(Path().iterdir())
    with pytest.raises(Cancelled):
        write_all([Target("out.mp4", burn=True).prepare(read_input("job.subtool"))], cancel)
    assert sorted(Path().iterdir()) == before


def test_check_knows_the_shots_when_it_has_the_video(subtool, film, make_media):
    scenes = "-f lavfi -i smptebars=s=160x90:d=0.8 -f lavfi -i rgbtestsrc=s=160x90:d=3 -filter_complex concat"
    Path("subs.srt").write_text("1\n00:00:01,000 --> 00:00:03,000\nGood evening to you all.\n")
    alone = json.loads(subtool("check", "subs.srt", "--guide", "netflix", "--json").out)
    assert not alone["violations"] and "Shot changes, which need the video" in alone["unchecked"]
    result = subtool(
        "check", "subs.srt", make_media("cut.mp4", scenes), "--guide", "netflix", "--html", "r.html"
    )
    assert result.status == 1 and "20 CPS, for en" in result.err
    assert "starts 200 ms from a shot change" in result.out and "starts 200 ms" in Path("r.html").read_text(
        "utf-8"
    )


def test_the_start_timecode_is_read_at_the_videos_rate(subtool, film, make_media):
    Path("late.srt").write_text(SUBS.replace("00:00:", "10:00:"))
    ntsc = make_media("ntsc.mov", "-f lavfi -i color=s=32x32:d=1:r=30000/1001")
    start = "--start-tc", "10:00:00:27"
    assert "00:00:00,100 -->" in subtool("convert", "late.srt", ntsc, "-o", "-", *start).out
    assert "not a timecode at 25 fps" in subtool("convert", "late.srt", "-o", "-", *start).err


def test_a_project_with_no_cues_gives_no_empty_file(subtool, settings):
    save_project(Document.of(settings), "bare.subtool")
    result = subtool("convert", "bare.subtool", "-o", "out.srt")
    assert result.status == 2 and "no cues" in result.err and not Path("out.srt").exists()
