"""List where subtitles break the style guide."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict

from subtool.cli.options import add_shared_options, configure
from subtool.cli.report import describe_cue, describe_guide
from subtool.cli.sources import need_cues
from subtool.cli.terminal import emit, say
from subtool.core.checks import Violation, check_document
from subtool.core.cue import Cue
from subtool.core.document import Document
from subtool.core.summary import summarise
from subtool.formats.inputs import Subtitles, read_input
from subtool.formats.rules import default_settings

Finding = tuple[int, Cue, Violation]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "subtool check SUBS [--json] [options]"
    parser.add_argument("file", metavar="SUBS", help="an SRT, WebVTT or project file")
    parser.add_argument("--json", action="store_true", help="print the result for scripts")
    add_shared_options(parser)


def _findings(document: Document) -> Iterator[Finding]:
    for number, (cue, violations) in enumerate(zip(document.cues, check_document(document), strict=True), 1):
        yield from ((number, cue, violation) for violation in violations)


def _as_json(path: str, document: Document, findings: list[Finding]) -> str:
    violations = [
        {"cue": number, "start": cue.start, "end": cue.end, "text": cue.text, "message": violation.message}
        | asdict(violation)
        for number, cue, violation in findings
    ]
    guide = document.settings.guide.name
    report = {"file": path, "guide": guide, "cues": len(document.cues), "violations": violations}
    return json.dumps(report, ensure_ascii=False, indent=2) + "\n"


def run(args: argparse.Namespace) -> int:
    item = read_input(args.file, args.encoding)
    need_cues({args.file: item})
    # Only the cues matter here, and cutting them into a transcript would take longer than the check.
    if isinstance(item, Subtitles):
        item = Document(default_settings(), item.cues)
    assert isinstance(item, Document)
    document = configure(args, item)
    findings = list(_findings(document))
    if args.json:
        emit(_as_json(args.file, document, findings))
    else:
        emit("".join(f"{describe_cue(document, at, cue)}: {found.message}\n" for at, cue, found in findings))
        say(f"{summarise(document)} · {describe_guide(document.settings.guide)}")
    return 1 if findings else 0
