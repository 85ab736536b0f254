"""Time every feature through every interface: python benchmarks/speed.py [PART…] [--seconds N]

A part is the name of a job or of a comparison. Each figure is a process of its own, with an empty cache.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from common import header, row, timed

import subtool


class Job(NamedTuple):
    source: str  # "text": an hour, and ten; "speech": so many seconds, and ten times that
    suffixes: str  # of the files that it reads
    command: str
    options: dict[str, str]
    action: str = ""  # the window's, where it has one


JOBS = {
    "check": Job("text", "srt", "check", {}, "open"),
    "convert": Job("text", "srt", "convert", {}, "export"),
    "segment": Job("text", "txt", "segment", {}),
    "condense": Job("text", "txt", "condense", {"ratio": "0.85"}),
    "fix": Job("text", "srt", "fix", {}, "fix_all"),
    "caption": Job("text", "json", "caption", {}, "generate"),
    "rewrite": Job("text", "json", "caption", {"wording": "rewrite"}, "generate"),
    "align-and-caption": Job("speech", "wav txt", "caption", {}, "generate"),
    "re-sync": Job("speech", "wav srt", "align", {}, "resync"),
    "transcribe": Job("speech", "wav", "caption", {}, "generate"),
    "closed-captions": Job("speech", "wav txt", "caption", {"guide": "netflix-sdh"}, "generate"),
}
IN_PYTHON = ("check", "convert", "fix", "caption", "align")
COMPARISONS = ("files", "break_speed", "waits", "speech_speed", "voices", "translation", "compare", "window")


def through_python(job: Job, files: list[str], output: str) -> float:
    def work(*files: object) -> None:
        document = subtool.load(*files)
        if job.command == "check":
            subtool.check(document)
        else:
            change = getattr(subtool, job.command, lambda document: document)
            subtool.save(change(document, **job.options), output)

    work(*(Path(path).with_stem(f"{job.source}-warm") for path in files))
    return timed(work, *files)[1]


def through_window(job: Job, files: list[str], output: str) -> float:
    from window import open_window, start_application, wait

    from subtool.engine.ml.store import ModelStore
    from subtool.formats.output import write_subtitles
    from subtool.rules.guides import load_guide

    start_application()
    window = open_window(Path(output).parent, ModelStore())
    session = window.session

    def settle() -> None:
        counted: list[bool] = []
        wait(lambda: not any(runner.job for runner in window.runners))
        session.when_counted(lambda: counted.append(True))
        wait(lambda: counted)

    def work(*files: object) -> None:
        window.opener.open([Path(str(path)) for path in files])
        settle()
        if "wording" in job.options:
            window.captioning.change_setting("wording", job.options["wording"])
        if "guide" in job.options:
            window.captioning.change_setting("guide", load_guide(job.options["guide"]))
        if job.action == "export":
            write_subtitles(session.document, output)
        elif job.action != "open":
            window.commands[job.action].trigger()
            settle()
        assert session.document.cues
        session.mark_safe(None)

    work(*(Path(path).with_stem(f"{job.source}-warm") for path in files))
    session.reset(subtool.Document.of(session.document.settings))
    return timed(work, *files)[1]


def measure(interface: str, name: str, stem: Path) -> tuple[float, float]:
    """Seconds and peak gigabytes. The command line's time is its whole process's; the others are warm."""
    job = JOBS[name]
    files = [str(stem.with_suffix(f".{suffix}")) for suffix in job.suffixes.split()]
    with tempfile.TemporaryDirectory() as scratch:
        output = str(Path(scratch) / "out.vtt")
        command = [__file__, "--inside", interface, name, output, *files]
        if interface == "Command line":
            command = ["-m", "subtool", job.command, *files, *(f"--{k}={v}" for k, v in job.options.items())]
            command += ["-o", output] * (job.command not in ("check", "segment", "condense"))
        variables = {"SUBTOOL_CACHE": scratch, "PYTHONDONTWRITEBYTECODE": "", "QT_QPA_PLATFORM": "offscreen"}
        with Path(scratch, "log").open("w+") as log:
            start = time.perf_counter()
            process = subprocess.Popen(
                [sys.executable, *command], stdout=log, stderr=log, env=os.environ | variables
            )
            _, status, usage = os.wait4(process.pid, 0)
            took = time.perf_counter() - start
            log.seek(0)
            said = log.read()
    if os.waitstatus_to_exitcode(status) != (job.command == "check" and interface == "Command line"):
        sys.exit(f"{name} failed through the {interface}:\n{said[-2000:]}")
    return took if interface == "Command line" else float(said.split()[-1]), usage.ru_maxrss / 1e6


def time_jobs(names: list[str], folder: Path, seconds: int) -> None:
    # In a process of its own, since a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, Path(__file__).with_name("inputs.py"), folder, str(seconds)], check=True)
    header(["Job", "Through", "Small, s", "Ten times as large, s", "Ratio", "Peak memory, GB"])
    for name in names:
        job = JOBS[name]
        interfaces = [
            "Command line",
            *["Window"] * bool(job.action),
            *["Python"] * (job.command in IN_PYTHON),
        ]
        for interface in interfaces:
            small, _ = measure(interface, name, folder / f"{job.source}-small")
            large, memory = measure(interface, name, folder / f"{job.source}-large")
            row(name, interface, f"{small:.2f}", f"{large:.2f}", large / small, memory)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--seconds", type=int, default=360, help="of the small recording")
    args = parser.parse_args(arguments)
    parts = args.parts
    if unknown := set(parts) - {*JOBS, *COMPARISONS}:
        sys.exit(f"No such part: {', '.join(unknown)}. There are {', '.join([*JOBS, *COMPARISONS])}.")
    if names := [name for name in JOBS if name in parts or not parts]:
        with tempfile.TemporaryDirectory() as folder:
            time_jobs(names, Path(folder), args.seconds)
    for name in (name for name in COMPARISONS if name in parts or not parts):
        subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--inside"]:
        interface, name, output, *files = sys.argv[2:]
        print(
            (through_window if interface == "Window" else through_python)(JOBS[name], files, output),
            flush=True,
        )
        os._exit(0)  # the window is not asked to close
    main(sys.argv[1:])
