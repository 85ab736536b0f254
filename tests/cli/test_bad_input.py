"""One message that names the file or the cause, exit status 2, and nothing lost."""

import os
import shutil
from pathlib import Path

import pytest

from subtool.formats.sample import sample_paths


@pytest.fixture
def job(subtool, cases, make_media):
    Path("words.txt").write_text("Hello there.")
    Path("empty.txt").touch()
    Path("noise.bin").write_bytes(bytes(range(256)) * 40)
    Path("page.txt").write_text("<!DOCTYPE html><html><p>Hello</p></html>")
    Path("out.srt").write_text("yesterday's work")
    shutil.copy(cases / "dialogue.srt", "subs.srt")
    shutil.copy(make_media("mute.mp4", "-f lavfi -i color=s=32x32:d=0.2"), "mute.mp4")
    shutil.copy(sample_paths()[0], "film.mp4")


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("caption gone.txt -o out.srt", "gone.txt: there is no such file"),
        ("caption empty.txt -o out.srt", "empty.txt is empty"),
        ("caption noise.bin -o out.srt", "noise.bin is not video or audio"),
        ("caption page.txt -o out.srt", "page.txt is an XML or HTML file"),
        ("caption . -o out.srt", "-o must name a folder"),
        ("check .", "cannot be read"),
        ("caption mute.mp4 words.txt -o out.srt", "mute.mp4 has no audio"),
        ("caption film.mp4 words.txt -o out.srt --audio-track 2", "film.mp4 has 1 track"),
        ("align words.txt -o out.json", "needs both"),
        ("align film.mp4 words.txt -o out.srt", "word times go in a .json"),
        ("convert subs.srt -o out.srt --shift -0:05", "outside the programme"),
        ("convert subs.srt -o out.srt --shift soon", "not a time"),
        ("convert subs.srt -o out.srt --fps-from 25", "--fps-to"),
        ("convert subs.srt -o out.srt --preset teletext", "--preset is for STL"),
        ("convert subs.srt -o out.stl --preset nobody", "no preset “nobody”"),
        ("convert subs.srt -o out.srt --burn", "--burn makes a video"),
        ("convert subs.srt -o out.mp4", "none to put the subtitles in"),
        ("convert subs.srt film.mp4 -o film.mp4", "film.mp4 is also an input"),
        ("convert subs.srt film.mp4 -o out.webm", ".mkv takes any"),
        ("check subs.srt --html subs.srt", "subs.srt is also an input"),
        ("check subs.srt --html -", "--html takes a file's name"),
        pytest.param(f"convert subs.srt -o {'x' * 300}.srt", "cannot be written", id="long result"),
        pytest.param(f"check subs.srt --guide {'x' * 300}", "x" * 300, id="long guide"),
        ("caption words.txt subs.srt -o out.srt", "words.txt and subs.srt"),
        ("caption words.txt -o nowhere/out.srt", "nowhere/out.srt cannot be written"),
        ("caption words.txt -o out.pdf", "out.pdf"),
        ("caption words.txt -o words.txt", "words.txt is also an input"),
        ("caption words.txt -o film.mp4 --format srt", "film.mp4"),
        ("caption words.txt -o out.srt --format vtt", "--format vtt"),
        ("caption words.txt -o out.srt --guide nobody", "no guide “nobody”"),
        ("caption words.txt -o out.srt --genre opera", "no genre “opera”"),
        ("caption words.txt -o out.srt --segmenter guess", "no segmenter “guess”"),
        ("caption words.txt -o out.srt --max-cpl 0", "--max-cpl"),
        ("caption words.txt -o out.srt --fps fast", "not a frame rate"),
        ("caption words.txt -o out.srt --lang klingon", "--lang"),
        ("check words.txt", "words.txt is a transcript"),
        ("check film.mp4", "film.mp4 is video or audio"),
        ("check subs.srt --encoding morse", "“morse” is not an encoding"),
        ("fix words.txt -o out.srt", "words.txt is a transcript"),
        ("segment subs.srt", "subs.srt is not plain text"),
        ("segment noise.bin", "noise.bin is not a text file"),
        ("condense words.txt --ratio 85", "--ratio"),
        ("evaluate empty.txt words.txt", "empty.txt is empty"),
        ("captoin words.txt", "captoin: there is no such file or command"),
    ],
)
def test_refusal(subtool, job, command, message):
    before = contents()
    result = subtool(*command.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err.splitlines()[-1] and result.err.count("subtool:") == 1
    assert contents() == before


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="pipes have no names here")
def test_a_pipe_is_not_read_without_its_start(subtool):
    reading, writing = os.pipe()
    os.write(writing, b"00:00:01,000 --> 00:00:02,000\nHello.\n\n" * 300)
    os.close(writing)
    result = subtool("convert", f"/dev/fd/{reading}", "-o", "-")
    os.close(reading)
    assert (result.status, result.out) == (2, "") and "is a pipe" in result.err


def test_missing_ffmpeg(subtool, job, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = subtool("caption", "film.mp4", "words.txt", "-o", "out.srt")
    assert result.status == 2 and "film.mp4 needs ffmpeg" in result.err
    assert Path("out.srt").read_text() == "yesterday's work"
