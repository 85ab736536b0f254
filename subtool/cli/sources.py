"""Reading the files that a command names."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from subtool.cli.options import blank_document, configure
from subtool.cli.report import describe_tracks
from subtool.cli.terminal import TerminalProgress, warn
from subtool.core.document import Document, Transcript
from subtool.core.errors import SubtoolError
from subtool.formats.files import MAX_MEGABYTES, decode, read_text
from subtool.formats.inputs import (
    Input,
    Subtitles,
    read_embedded,
    read_input,
    reader_for,
    with_cues_of,
    with_inputs,
)
from subtool.formats.registry import PLAIN
from subtool.formats.source import ROLES, Source
from subtool.media.probe import MediaInfo


def _columns(option: str) -> list[str]:
    roles = [role.strip().lower() for role in option.split(",")] if option else []
    for role in set(roles) - {*ROLES, "skip"}:
        raise SubtoolError(f"--columns: “{role}” is not one of {', '.join(ROLES)} and skip.")
    return roles


def read_one(args: argparse.Namespace, path: str) -> Input:
    return read_input(path, args.encoding, _columns(args.columns), warn)


def check_together(items: dict[str, Input], need_sound: bool = True) -> dict[str, Input]:
    """At most one recording and one file of words."""
    media = [path for path, item in items.items() if isinstance(item, MediaInfo)]
    texts = [path for path in items if path not in media]
    for same, kind in ((media, "video or audio"), (texts, "text")):
        if len(same) > 1:
            raise SubtoolError(f"{same[0]} and {same[1]} are both {kind}. Name only one of them.")
    for path, item in items.items():
        if need_sound and isinstance(item, MediaInfo) and not item.has_audio:
            raise SubtoolError(f"{path} has no audio track.")
    return items


def read_inputs(args: argparse.Namespace, paths: Sequence[str], need_sound: bool = True) -> dict[str, Input]:
    return check_together({path: read_one(args, path) for path in paths}, need_sound)


def open_document(args: argparse.Namespace, items: dict[str, Input], speech: bool = True) -> Document:
    """Without `speech`, subtitles bring only their cues, which is much quicker."""
    subtitles = [item for item in items.values() if isinstance(item, Subtitles) and not speech]
    others = [item for item in items.values() if speech or not isinstance(item, Subtitles)]
    # The options go on first for --start-tc, which says how to read timecodes, and last to overrule a file.
    document = with_inputs(blank_document(args), others)
    document = configure(args, with_cues_of(document, subtitles[0]) if subtitles else document)
    for path, item in items.items():
        if speech and isinstance(item, MediaInfo) and item.has_audio:
            tracks = f"{path} has {describe_tracks(item.audio_tracks)}"
            if document.audio_track >= len(item.audio_tracks):
                raise SubtoolError(f"--audio-track: {tracks}.")
            if args.audio_track is None and len(item.audio_tracks) > 1:
                warn(f"{tracks}. Track {document.audio_track + 1} is used; --audio-track chooses.")
    return document


def read_subtitles(args: argparse.Namespace, need_sound: bool = True) -> dict[str, Input]:
    """The inputs of a command that needs cues. Media alone brings a track of its own."""
    items = read_inputs(args, args.files, need_sound)
    for path, item in items.items():
        if isinstance(item, Transcript):
            raise SubtoolError(
                f"{path} is a transcript, not subtitles. “subtool caption” makes them from it."
            )
    (path, item), *others = items.items()
    if isinstance(item, MediaInfo) and not others:
        if not item.subtitle_tracks:
            raise SubtoolError(f"{path} is video or audio with no subtitles in it. Name subtitles too.")
        if args.subtitle_track is None and len(item.subtitle_tracks) > 1:
            raise SubtoolError(
                f"{path} has {describe_tracks(item.subtitle_tracks)}. Choose a --subtitle-track."
            )
        track = 1 if args.subtitle_track is None else args.subtitle_track
        return items | {f"{path}, subtitle track {track}": read_embedded(item, track - 1, warn)}
    return items


def with_shots(document: Document) -> Document:
    """Finding them means decoding the whole video, so it is done only for a guide with rules about them."""
    if document.shots or not (document.settings.guide.shot_margin and Path(document.media).is_file()):
        return document
    from subtool.media.shots import find_shots

    return replace(document, shots=find_shots(document.media, TerminalProgress()))


def is_lines(text: str) -> bool:
    """Whether a text is just lines of words."""
    return reader_for(Source(text)) is PLAIN


def split_lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def read_lines(path: str, encoding: str | None) -> list[str]:
    """One sentence a line, blank lines too. "-" is standard input."""
    if path == "-":
        name = "Standard input"
        text = decode(sys.stdin.buffer.read((MAX_MEGABYTES << 20) + 1), name, encoding)
    else:
        name, text = path, read_text(path, encoding)
    if not is_lines(text):
        raise SubtoolError(f"{name} is not plain text with one sentence a line.")
    return split_lines(text)
