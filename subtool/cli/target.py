"""Where a command's result goes. It is checked before the work and written after it."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from subtool.cli.terminal import TerminalProgress, emit, warn
from subtool.core.document import Document
from subtool.core.errors import SubtoolError
from subtool.formats.files import check_writable, is_binary, read_head, write_atomic
from subtool.formats.output import WRITERS, export_losses, format_of, render_subtitles, write_subtitles
from subtool.formats.project import SUFFIX, save_project
from subtool.formats.video import VIDEO_SUFFIXES, check_video, video_losses, write_video

STANDARD_OUTPUT = "-"


def check_target(output: str, sources: Iterable[str], binary: bool = False) -> None:
    """`sources` are the inputs that the result is no substitute for."""
    if output == STANDARD_OUTPUT:
        return
    check_writable(output)
    if not Path(output).exists():
        return
    if any(Path(source).exists() and Path(source).samefile(output) for source in sources):
        raise SubtoolError(f"{output} is also an input, and would be lost. Choose another name for -o.")
    if not binary and is_binary(read_head(output)):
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
    add = parser.add_argument
    help = f"subtitles, a video, a project ({SUFFIX}), or - for standard output"
    add("-o", "--output", metavar="OUT", required=True, help=help)
    add("--format", choices=WRITERS, help="default: as OUT's name ends, else srt")
    add("--preset", metavar="NAME|FILE", help="for STL: teletext or open, frame rate, titles, start…")
    add("--burn", action="store_true", help="for a video: draw the subtitles into the picture")


def is_project(output: str) -> bool:
    return Path(output).suffix.lower() == SUFFIX


def _is_video(output: str) -> bool:
    return Path(output).suffix.lower() in VIDEO_SUFFIXES


def _format(args: argparse.Namespace) -> str:
    """Empty for a project or a video."""
    suffix = Path(args.output).suffix.lower()
    other = is_project(args.output) or _is_video(args.output)
    known = other or any(suffix in writer.suffixes for writer in WRITERS.values())
    if args.format and known and suffix not in WRITERS[args.format].suffixes:
        raise SubtoolError(f"{args.output} is not a name for --format {args.format}. Change one of the two.")
    return (
        "" if other else args.format or ("srt" if args.output == STANDARD_OUTPUT else format_of(args.output))
    )


def _with_preset(args: argparse.Namespace, document: Document) -> Document:
    if not args.preset:
        return document
    from subtool.formats.stl.preset import load_preset, with_preset

    return with_preset(document, load_preset(args.preset))


def check_document_target(args: argparse.Namespace, document: Document, sources: Iterable[str]) -> None:
    format = _format(args)
    check_target(args.output, sources, binary=_is_video(args.output) or args.output.lower().endswith(".stl"))
    if args.burn and not _is_video(args.output):
        raise SubtoolError(f"--burn makes a video. End the name of -o in one of {', '.join(VIDEO_SUFFIXES)}.")
    if _is_video(args.output):
        check_video(document, args.output, args.burn)
    if _with_preset(args, document) is not document and format != "stl" and not is_project(args.output):
        raise SubtoolError("--preset is for STL. End the name of -o in .stl.")


def write_document(args: argparse.Namespace, document: Document) -> None:
    """What the format cannot hold is said first."""
    document = _with_preset(args, document)
    if is_project(args.output):
        return save_project(document, args.output)
    format = _format(args)
    for loss in export_losses(document, format) if format else video_losses(document, args.output, args.burn):
        warn(f"{args.output}: {loss}" if args.output != STANDARD_OUTPUT else str(loss))
    if not format:
        return write_video(document, args.output, args.burn, TerminalProgress())
    if args.output == STANDARD_OUTPUT:
        return emit(render_subtitles(document, format))
    return write_subtitles(document, args.output, format)
