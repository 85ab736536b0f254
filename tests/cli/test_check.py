import json
import subprocess
import sys
from pathlib import Path

import pytest


def test_violations_are_listed_and_set_the_status(subtool, cases):
    result = subtool("check", cases / "counting.srt")
    assert (result.status, result.out) == (1, "cue 3 at 00:00:11.000: line 1 has 43 characters (limit 42)\n")
    assert "guide general" in result.err
    assert subtool("check", cases / "counting.srt", "--max-cpl", 43)[:2] == (0, "")


def test_json_names_a_backwards_cue(subtool, cases):
    report = json.loads(subtool("check", cases / "end-before-start.srt", "--json").out)
    assert report["cues"] == 3
    assert [(found["cue"], found["kind"]) for found in report["violations"]] == [(2, "reversed")]


def test_a_failing_speed_is_never_shown_as_the_limit(subtool):
    Path("close.srt").write_text(f"1\n00:00:00,000 --> 00:00:01,995\n{'x' * 34}\n")
    assert "17.1 characters a second (limit 17)" in subtool("check", "close.srt").out


def test_a_start_timecode_puts_the_report_in_timecode(subtool, cases):
    assert "cue 3 at 10:00:11:00" in subtool("check", cases / "counting.srt", "--start-tc", "10:00:00:00").out


@pytest.mark.parametrize(
    "arguments", ["--help", "caption --help", "check counting.srt", "convert counting.srt -o -"]
)
def test_quick_commands_load_neither_torch_nor_qt(cases, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "subtool", *arguments.split()]
    result = subprocess.run(command, cwd=cases, capture_output=True, text=True, check=False)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.stdout and "subtool.cli.main" in loaded
    assert not loaded & {"torch", "transformers", "PySide6", "numpy"}
