"""Reading the files that a command names."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from subtool.cli.options import configure
from subtool.core.document import Document, Transcript
from subtool.core.errors import SubtoolError
from subtool.formats import project, srt, vtt, whisper
from subtool.formats.files import MAX_MEGABYTES, decode, read_text
from subtool.formats.foreign import foreign_kind
from subtool.formats.inputs import Input, Subtitles, read_input, with_inputs
from subtool.formats.rules import default_settings
from subtool.media.probe import MediaInfo


def read_inputs(paths: Sequence[str], encoding: str | None) -> dict[str, Input]:
    """At most one recording and one file of words."""
    items = {path: read_input(path, encoding) for path in paths}
    media = [path for path, item in items.items() if isinstance(item, MediaInfo)]
    texts = [path for path in items if path not in media]
    for same, kind in ((media, "video or audio"), (texts, "text to caption")):
        if len(same) > 1:
            raise SubtoolError(f"{same[0]} and {same[1]} are both {kind}. Name only one of them.")
    for path, item in items.items():
        if isinstance(item, MediaInfo) and not item.has_audio:
            raise SubtoolError(f"{path} has no audio track.")
    return items


def open_document(args: argparse.Namespace, items: dict[str, Input]) -> Document:
    return configure(args, with_inputs(Document(default_settings()), items.values()))


def need_cues(items: dict[str, Input]) -> None:
    for path, item in items.items():
        if isinstance(item, Transcript):
            raise SubtoolError(
                f"{path} is a transcript, not subtitles. “subtool caption” makes them from it."
            )
    if not any(isinstance(item, Subtitles | Document) for item in items.values()):
        raise SubtoolError(f"{next(iter(items))} is video or audio. Name an SRT, WebVTT or project file.")


def is_lines(text: str) -> bool:
    """Whether a text is just lines of words."""
    return not (any(form.recognises(text) for form in (project, vtt, whisper, srt)) or foreign_kind(text))


def split_lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def read_lines(path: str, encoding: str | None) -> list[str]:
    """One sentence a line, blank lines too. "-" is standard input."""
    if path == "-":
        name = "Standard input"
        text = decode(sys.stdin.buffer.read((MAX_MEGABYTES << 20) + 1), name, encoding)
    else:
        name, text = path, read_text(Path(path), encoding)
    if not is_lines(text):
        raise SubtoolError(f"{name} is not plain text with one sentence a line.")
    return split_lines(text)
