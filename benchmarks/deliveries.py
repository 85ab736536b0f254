"""Write real subtitles as SCC, iTT and tables, and see what ttconv, ffmpeg and Subtool read back.

python benchmarks/deliveries.py [FILE ...]    (default: the programmes of ../shared/data/translation)
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

from ttconv import model
from ttconv.imsc import reader as imsc
from ttconv.scc import reader as scc

import subtool
from subtool.core.model.document import Document
from subtool.formats.inputs import read_input
from subtool.formats.output import export_losses, write_subtitles
from subtool.formats.subtitles.scc.rows import stand_in
from subtool.formats.subtitles.scc.screens import screens_of

PROGRAMMES = Path(__file__).resolve().parents[2] / "shared" / "data" / "translation"
FRAME = 1001 / 30
# Signs of CEA-608 that the readers print differently.
ALIKE = str.maketrans("’━—´·", "'--‘•")


def words(text: str) -> list[str]:
    return text.translate(ALIKE).split()


def text_of(element: object) -> str:
    if isinstance(element, model.Text):
        return element.get_text()
    return "\n" if isinstance(element, model.Br) else "".join(map(text_of, element))


def paragraphs(document: model.ContentDocument) -> list[tuple[float, float, str]]:
    found = (each for division in document.get_body() for each in division)
    return [((each.get_begin() or 0) * 1000, each.get_end() * 1000, text_of(each)) for each in found]


def by_ffmpeg(path: Path) -> list[str]:
    script = subprocess.check_output(
        ["ffmpeg", "-v", "error", "-i", path, "-f", "ass", "-"], encoding="utf-8"
    )
    events = re.findall(r"Dialogue: (?:[^,]*,){9}(.*)", script)
    return [re.sub(r"\\[Nh]", " ", re.sub(r"\{\\.*?\}", "", each)) for each in events]


def forced_late(document: Document) -> set[int]:
    """Find the cues that would be late even if only their rows were sent, and one code to show them."""
    late, free, seen = set(), 0, set()
    for screen in screens_of(document):
        show = max(screen.soonest, free + len(screen.untabbed))
        for at in screen.cues:
            cue = document.cues[at]
            if show * FRAME > (cue.end if at in seen else cue.start + FRAME):
                late.add(at)
        free = show + 1
        seen.update(screen.cues)
    return late


def count_scc(document: Document, path: Path, counts: Counter[str]) -> None:
    """Compare with each cue's text after the stand-ins, which the export reports."""
    write_subtitles(document, path)
    losses = export_losses(document, "scc")
    moved = {at for loss in losses if re.search("ms late|overlap", loss.message) for at in loss.cues}
    forced = forced_late(document)
    ttconvs, ffmpegs = iter(paragraphs(scc.to_model(path.read_text()))), iter(by_ffmpeg(path))
    for at, cue in enumerate(document.cues):
        wanted = words("".join(sign if sign == "\n" else stand_in(sign) for sign in cue.text))
        parts = [next(ttconvs)]
        while len("".join(word for part in parts for word in words(part[2]))) < len("".join(wanted)):
            parts.append(next(ttconvs))  # of a cue of more than four rows
        start, end, text = parts[0][0], parts[-1][1], " ".join(part[2] for part in parts)
        is_on_time = max(abs(start - cue.start), abs(end - cue.end)) <= FRAME
        counts["SCC: ttconv has the text"] += words(text) == wanted
        counts["SCC: ffmpeg has the text"] += words(" ".join(islice(ffmpegs, len(parts)))) == wanted
        counts["SCC: a word passes 32 columns, and is broken"] += max(map(len, wanted)) > 32
        counts["SCC: ttconv is within a frame"] += is_on_time
        counts["SCC: not so, and reported"] += not is_on_time and at in moved
        counts["SCC: not so, and the text alone takes too long"] += not is_on_time and at in forced


def count(document: Document, folder: Path, counts: Counter[str]) -> None:
    document = document.with_cues(cue for cue in document.cues if cue.text)
    counts["Cues with text"] += len(document.cues)
    count_scc(document, folder / "out.scc", counts)
    write_subtitles(document, path := folder / "out.itt")
    for cue, (_, _, text) in zip(
        document.cues, paragraphs(imsc.to_model(ElementTree.parse(path))), strict=True
    ):
        counts["iTT: ttconv has the text"] += text == cue.text
    for suffix in ("xlsx", "docx"):
        write_subtitles(document, path := folder / f"out.{suffix}")
        for cue, back in zip(document.cues, read_input(path).cues, strict=True):
            counts[f"{suffix}: comes back the same"] += back == replace(cue, extras=(), spoken=())


def main() -> None:
    paths, counts = sys.argv[1:] or sorted(PROGRAMMES.glob("*/??.*")), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        for path in paths:
            count(subtool.load(path), Path(folder), counts)
    print(f"{len(paths)} files", *(f"{name}: {number:,}" for name, number in counts.items()), sep="\n")


if __name__ == "__main__":
    main()
