"""The Python API, beside the command line that it must agree with."""

import json
import re
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

import subtool as api
from subtool.cli import caption, fix
from subtool.tasks.options import Options

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
# Name lookups count too. A library may open a socket to ask about the machine, but not aim it anywhere.
WATCH = """
import os, sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto", "socket.sendmsg"):
        print("network:", event, arguments, file=sys.stderr, flush=True)
        os._exit(9)
sys.addaudithook(watch)
"""


def test_the_page_runs_off_the_network_and_agrees_with_the_commands(subtool, models, monkeypatch):
    assert subtool("models", "fetch", "breaks", "cuts", "alignment").status == subtool("sample").status == 0
    script = (
        WATCH + "\n".join(re.findall(r"(?s)```python\n(.*?)```", PAGE)) + 'subtool.save(fixed, "fixed.srt")'
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    assert "Every evening" in result.stdout and "missing.srt: there is no such file" in result.stdout
    assert "Loading models" not in result.stdout  # `fix` reports its stages, and has those of `caption`
    for command in (caption, fix):
        monkeypatch.setattr(command, "open_models", lambda args: models)
    subtool("caption", "sample.mp4", "sample.txt", "-o", "command.srt")
    subtool("fix", "sample.srt", "-o", "command-fixed.srt", "--guide", "french-tv")
    assert Path("sample.srt").read_bytes() == Path("command.srt").read_bytes()
    assert Path("fixed.srt").read_bytes() == Path("command-fixed.srt").read_bytes()
    assert api.load("fixed.stl").start_timecode == 10 * 3_600_000


def test_the_page_names_every_option():
    assert [name for name in (*Options.__annotations__, *api.__all__) if f"`{name}" not in PAGE] == []


def test_importing_and_checking_load_neither_torch_nor_qt(cases):
    script = (
        "import sys, subtool; assert 'subtool.api' not in sys.modules;"
        "assert subtool.check(subtool.load('counting.srt'));"
        "assert not {'torch', 'transformers', 'PySide6', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=cases, check=True)


def test_violations_are_those_of_the_command(subtool, cases):
    listed = json.loads(subtool("check", cases / "counting.srt", "--json", "--max-cpl", 30).out)["violations"]
    assert listed and list(map(asdict, api.check(api.load(cases / "counting.srt"), max_cpl=30))) == listed


def test_a_loss_is_logged(cases, tmp_path, caplog):
    api.save(api.load(cases / "dialogue.srt"), tmp_path / "out.txt")
    assert "out.txt" in caplog.text and "left?" in (tmp_path / "out.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda cues, words: api.load(), "Name a file"),
        (lambda cues, words: api.check(cues, gide="bbc"), "“gide” is not an option"),
        (lambda cues, words: api.check(cues, max_cpl="42"), "must be a whole number"),
        (lambda cues, words: api.check("talk.srt"), "not a document"),
        (lambda cues, words: api.check(words), "no cues yet"),
        (lambda cues, words: api.caption(words, wording="short"), "not one of verbatim"),
        (lambda cues, words: api.caption(words, device="gpu"), "not one of auto"),
        (lambda cues, words: api.save(words, "out.srt"), "no cues yet"),
        (lambda cues, words: api.save(cues, "out.srt", format="sub"), "not one of srt"),
        (lambda cues, words: api.save(cues, "out.srt", burn=True), "makes a video"),
    ],
)
def test_a_mistake_is_named(cases, tmp_path, monkeypatch, call, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(api.SubtoolError, match=message):
        call(api.load(cases / "counting.srt"), api.load(cases / "long-word.txt"))
    assert not list(tmp_path.iterdir())
