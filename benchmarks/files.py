"""Time `check` and `convert` as whole processes, beside pysubs2 converting the same file.

python benchmarks/files.py    (needs: pip install ".[benchmarks]")
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from subtool.core.cue import Cue
from subtool.core.document import Document
from subtool.core.spans import Span
from subtool.formats.output import write_subtitles
from subtool.formats.rules import default_settings

CUES = 2000
WORDS = ["the", "harbour", "café", "was", "quiet", "until", "boats", "came", "home,", "and", "then", "Zoë"]
FORMATS = ("srt", "vtt", "ass", "ttml", "stl")
RUNS = 5


def programme(count: int) -> Document:
    chance, cues = random.Random(1), []
    for number in range(count):
        text = "\n".join(" ".join(chance.choices(WORDS, k=5)) for _ in range(chance.randint(1, 2)))
        spans = (Span(0, len(text), "italic"),) * (number % 10 == 0)
        cues.append(Cue(number * 3600 + chance.randrange(300), number * 3600 + 3500, text, spans=spans))
    return Document(default_settings(), tuple(cues))


def seconds(*arguments: object) -> float:
    """The best of several runs, which is the one least disturbed."""
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        result = subprocess.run(
            [sys.executable, "-m", *map(str, arguments)], capture_output=True, check=False
        )
        times.append(time.perf_counter() - start)
        if result.returncode > 1 or b"No module" in result.stderr:
            sys.exit(result.stderr.decode())
    return min(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for count in (CUES, CUES * 10):
            for format in FORMATS:
                write_subtitles(programme(count), folder / f"{count}.{format}")
        peer = seconds("pysubs2", "--to", "vtt", "-o", folder / "peer", folder / f"{CUES}.srt")
        print(f"pysubs2, SRT to WebVTT, {CUES:,} cues: {peer:.2f} s\n")
        print(f"| Command | {CUES:,} cues, s | Times pysubs2 | For ten times the cues |\n|---|--:|--:|--:|")
        jobs = [("check", format, "") for format in FORMATS]
        jobs += [("convert", "srt", format) for format in FORMATS[1:]]
        jobs += [("convert", format, "srt") for format in FORMATS[1:]]
        for command, source, target in jobs:
            output = ("-o", folder / f"out.{target}") if target else ()
            small, large = (
                seconds("subtool", command, folder / f"{n}.{source}", *output) for n in (CUES, CUES * 10)
            )
            title = f"`{command}` {source}" + f" to {target}" * bool(target)
            print(f"| {title} | {small:.2f} | {small / peer:.1f} | {large / small:.1f} |", flush=True)


if __name__ == "__main__":
    main()
