"""Captions to read blind: python benchmarks/signable.py FOLDER [--seed N] [--against PYTHON]… [--count]

It writes 300 captions of each set, in runs, each beside what was said. `--against` names the interpreter of
another installation, whose captions of the same stretches are shuffled in. A reader marks each caption by
../shared/signable.md in FOLDER/marks-SET.tsv: its number, a tab and the mark. `--count` then adds the marks
up. Text with no times is paced at about 17 characters a second.
"""

import argparse
import gzip
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

from common import DATA, READ_IN_TUNING, header, row

# Each set's guide, and its programmes: timed transcripts, or the names of untimed texts.
_SETS = {
    "en": (
        "general",
        ("amazon-transcribe/ted-talk.json", "amazon-transcribe/podcast-speakers.json", "eptic.en"),
    ),
    "en-unpunctuated": ("general", ("ctm/earnings21-4386541.ctm",)),
    "fr": ("french-tv", ("eptic.fr", "matignon.fr")),
}
_MARKS = ("meaning", "grammar", "caption-break", "line-break", "stumble", "style")
_CAPTIONS, _RUN, _SENTENCES, _PACE = 300, 25, 110, 17
# It uses only what every release has.
_CAPTION = """
import json, sys, subtool
made = []
for path in sys.argv[2:]:
    document = subtool.caption(subtool.load(path), guide=sys.argv[1])
    fast = {each.cue for each in subtool.check(document) if each.kind == "cps"}
    made.append([
        dict(time=cue.spoken[0].start, text=cue.text, fast=number in fast,
             said=" ".join(word.text for word in cue.spoken))
        for number, cue in enumerate(document.cues, 1)
    ])
print(json.dumps(made))
"""


def paced(name: str, folder: Path, rng: random.Random) -> Path:
    """Write a stretch of untimed text as a timed transcript, each sentence at a pace of its own."""
    with gzip.open(
        DATA / "condense/eval-only/unpaired" / f"{name}.jsonl.gz", "rt", encoding="utf-8"
    ) as lines:
        sentences = [json.loads(line)["text"] for line in lines][READ_IN_TUNING.get(name, 0) :]
    first, time, segments = rng.randint(0, max(len(sentences) - _SENTENCES, 0)), 1.0, []
    for sentence in sentences[first : first + _SENTENCES]:
        pace, start, words = _PACE * rng.uniform(0.85, 1.15), time, []
        for word in sentence.split():
            words.append({"word": f" {word}", "start": time, "end": (time := time + (len(word) + 1) / pace)})
            if word.endswith(","):
                time += rng.uniform(0, 0.3)
        segments.append({"start": start, "end": time, "text": f" {sentence}", "words": words})
        time += rng.uniform(0.2, 0.9)
    (path := folder / f"{name}.json").write_text(json.dumps({"language": name[-2:], "segments": segments}))
    return path


def captioned(python: str, guide: str, sources: list[Path], folder: Path) -> list[list[dict]]:
    command = [python, "-c", _CAPTION, guide, *map(str, sources)]
    return json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True).stdout)


def stretches(programmes: list[list[dict]], rng: random.Random) -> list[tuple[int, range]]:
    """Choose runs that do not overlap, each as its programme's number and its times."""
    every = [
        (source, range(captions[first]["time"], captions[first + _RUN]["time"]))
        for source, captions in enumerate(programmes)
        for first in range(0, len(captions) - _RUN, _RUN)
    ]
    return rng.sample(every, _CAPTIONS // _RUN)


def write_sample(name: str, systems: dict[str, str], folder: Path, rng: random.Random) -> None:
    guide, programmes = _SETS[name]
    sources = [DATA / "transcripts" / one if "/" in one else paced(one, folder, rng) for one in programmes]
    made = {system: captioned(python, guide, sources, folder) for system, python in systems.items()}
    runs = [
        (system, [caption for caption in made[system][source] if caption["time"] in times])
        for source, times in stretches(made["this"], rng)
        for system in systems
    ]
    rng.shuffle(runs)
    lines, key = [], []
    for system, captions in runs:
        lines.append("\n--- a new run, which may start and end inside a sentence ---")
        for caption in captions:
            key.append([system, caption["fast"]])
            lines.append(
                f"{len(key)}. said:  {caption['said']}\n    shown: {caption['text'].replace(chr(10), ' / ')}"
            )
    (folder / f"read-{name}.txt").write_text("\n".join(lines) + "\n", "utf-8")
    (folder / f"key-{name}.json").write_text(json.dumps(key))


def count_marks(folder: Path) -> None:
    header(["Set", "Captions of", "Read", *_MARKS, "All marks", "Too fast", "Signable"])
    for name in _SETS:
        key = json.loads((folder / f"key-{name}.json").read_text())
        marks = dict(line.split("\t")[:2] for line in (folder / f"marks-{name}.tsv").read_text().splitlines())
        for system in sorted({system for system, _ in key}):
            own = [
                (marks[str(number)], fast) for number, (maker, fast) in enumerate(key, 1) if maker == system
            ]
            counts = Counter(mark for mark, _ in own)
            totals = len(own) - counts["ok"], sum(fast for _, fast in own), own.count(("ok", False))
            shares = (100 * number / len(own) for number in (*(counts[mark] for mark in _MARKS), *totals))
            row(name, system, len(own), *shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--against", metavar="PYTHON", action="append", default=[])
    parser.add_argument("--count", action="store_true")
    args = parser.parse_args()
    if args.count:
        return count_marks(args.folder)
    args.folder.mkdir(parents=True, exist_ok=True)
    systems = {"this": sys.executable} | {python: python for python in args.against}
    for name in _SETS:
        write_sample(name, systems, args.folder.resolve(), random.Random(args.seed))
    return None


if __name__ == "__main__":
    main()
