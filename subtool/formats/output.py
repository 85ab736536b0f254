"""Exporting subtitles."""

from collections.abc import Callable
from pathlib import Path

from subtool.core.document import Document
from subtool.core.errors import SubtoolError
from subtool.formats import srt, vtt
from subtool.formats.files import write_atomic

# By the suffix of their files.
WRITERS: dict[str, Callable[[Document], str]] = {"srt": srt.write, "vtt": vtt.write}


def format_of(path: str | Path) -> str:
    """The format that a file's name asks for."""
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in WRITERS:
        suffixes = " or ".join(f".{name}" for name in WRITERS)
        raise SubtoolError(f"{path}: Subtool cannot write this kind of file. End its name in {suffixes}.")
    return format


def render_subtitles(document: Document, format: str) -> str:
    if format not in WRITERS:
        raise SubtoolError(f"“{format}” is not a subtitle format. Choose {' or '.join(WRITERS)}.")
    return WRITERS[format](document)


def write_subtitles(document: Document, path: str | Path, format: str | None = None) -> None:
    """As UTF-8, in the format that the name asks for unless one is given."""
    write_atomic(path, render_subtitles(document, format or format_of(path)).encode(errors="replace"))
