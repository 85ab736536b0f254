"""Where a command's result goes. It is checked before the work and written after it."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from subtool.cli.terminal import emit
from subtool.core.document import Document
from subtool.core.errors import SubtoolError
from subtool.formats.files import check_writable, is_binary, write_atomic
from subtool.formats.output import WRITERS, render_subtitles, write_subtitles
from subtool.formats.project import SUFFIX, save_project

STANDARD_OUTPUT = "-"


def check_target(output: str, sources: Iterable[str]) -> None:
    """`sources` are the inputs that the result is no substitute for."""
    if output == STANDARD_OUTPUT:
        return
    check_writable(output)
    if not Path(output).exists():
        return
    if any(Path(source).exists() and Path(source).samefile(output) for source in sources):
        raise SubtoolError(f"{output} is also an input, and would be lost. Choose another name for -o.")
    if is_binary(output):
        raise SubtoolError(f"{output} is not a text file, and would be lost. Choose another name for -o.")


def add_lines_target(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", default="-", help="default: standard output")


def write_lines(output: str, lines: Iterable[str]) -> None:
    text = "".join(f"{line}\n" for line in lines)
    if output == STANDARD_OUTPUT:
        emit(text)
    else:
        write_atomic(output, text.encode())


def add_document_target(parser: argparse.ArgumentParser) -> None:
    help = f"an .srt, .vtt or {SUFFIX} (project) file, or - for standard output"
    parser.add_argument("-o", "--output", metavar="OUT", required=True, help=help)
    parser.add_argument("--format", choices=WRITERS, help="default: as OUT's name ends, else srt")


def check_document_target(args: argparse.Namespace, sources: Iterable[str]) -> None:
    check_target(args.output, sources)
    suffixes = [*(f".{name}" for name in WRITERS), SUFFIX]
    suffix = Path(args.output).suffix.lower()
    if args.format and suffix in suffixes and suffix != f".{args.format}":
        raise SubtoolError(f"{args.output} is not a name for --format {args.format}. Change one of the two.")
    if not (args.format or suffix in suffixes or args.output == STANDARD_OUTPUT):
        raise SubtoolError(
            f"{args.output}: Subtool cannot write this kind of file. "
            f"End its name in {', '.join(suffixes)}, or give --format."
        )


def write_document(args: argparse.Namespace, document: Document) -> None:
    if args.output == STANDARD_OUTPUT:
        emit(render_subtitles(document, args.format or "srt"))
    elif Path(args.output).suffix.lower() == SUFFIX:
        save_project(document, args.output)
    else:
        write_subtitles(document, args.output, args.format)
