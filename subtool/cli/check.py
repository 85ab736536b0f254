"""List where subtitles break the style guide."""

import argparse
import json
from pathlib import Path

from subtool.cli.options import add_shared_options
from subtool.cli.report import describe_cue, describe_guide
from subtool.cli.sources import open_document, read_subtitles, with_shots
from subtool.cli.target import check_target
from subtool.cli.terminal import emit, say
from subtool.core.document import Document
from subtool.core.inspection import Inspection, inspect
from subtool.core.language import Language
from subtool.formats.languages import load_language
from subtool.formats.report import write_report
from subtool.media.probe import MediaInfo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "subtool check SUBS [MEDIA] [--json] [--html FILE] [options]"
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="subtitles or a project; their video, for shot changes")
    add("--json", action="store_true", help="print the result for scripts")
    add("--html", metavar="FILE", help="also write a report with a reading-speed chart")
    add_shared_options(parser)


def _as_json(path: str, document: Document, inspection: Inspection) -> str:
    violations = [
        {"cue": index + 1}
        | {key: getattr(document.cues[index], key) for key in ("start", "end", "text")}
        | {key: getattr(violation, key) for key in ("kind", "message", "value", "limit", "line")}
        for index, violation in inspection.findings
    ]
    report = {"file": path, "guide": document.settings.guide.name, "cues": len(document.cues)}
    report |= {"violations": violations, "unchecked": inspection.unchecked}
    return json.dumps(report, ensure_ascii=False, indent=2) + "\n"


def run(args: argparse.Namespace) -> int:
    items = read_subtitles(args, need_sound=False)
    path = next(path for path, item in items.items() if not isinstance(item, MediaInfo))
    if args.html:
        check_target(args.html, args.files)
    document, language = open_document(args, items, speech=False), Language()
    if document.settings.guide.languages or document.settings.guide.check_breaks:
        from subtool.engine.language import with_language

        document = with_language(document)
        language = load_language(document.settings.language)
    document = with_shots(document)
    inspection = inspect(document, language)
    if args.html:
        write_report(document, args.html, Path(path).name)
    if args.json:
        emit(_as_json(path, document, inspection))
    else:
        emit("".join(f"{describe_cue(document, at)}: {found.message}\n" for at, found in inspection.findings))
        for rule in inspection.unchecked:
            say(f"Not checked: {rule}")
        say(f"{inspection.summary} · {describe_guide(document.settings)}")
    return 1 if inspection.findings else 0
