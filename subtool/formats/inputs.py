"""Any file that the user opens, recognised by its content."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from subtool.core.document import Document, Transcript
from subtool.core.errors import SubtoolError
from subtool.formats import plain, project, srt, vtt, whisper
from subtool.formats.files import is_binary, read_text
from subtool.formats.foreign import foreign_kind
from subtool.formats.subtitles import Subtitles
from subtool.formats.tidy import tidy_text
from subtool.media.probe import MediaInfo, probe

__all__ = ["Input", "Subtitles", "read_input", "with_input", "with_inputs"]

Input = MediaInfo | Transcript | Subtitles | Document


class Reader(Protocol):
    """A format's module. Its errors name the place in the text; the file's name is added here."""

    def recognises(self, text: str, /) -> bool: ...

    def read(self, text: str, /) -> Transcript | Subtitles: ...


READERS: tuple[Reader, ...] = (vtt, whisper, srt, plain)


def read_content(text: str, path: Path) -> Transcript | Subtitles | Document:
    """What the text of a file holds."""
    try:
        if project.recognises(text):
            return project.read(text, path)
        text = tidy_text(text)
        for reader in READERS:
            if reader.recognises(text):
                return replace(reader.read(text), name=path.name)
    except SubtoolError as error:
        raise SubtoolError(f"{path}: {error}") from error
    raise SubtoolError(
        f"{path} is {foreign_kind(text)}. Subtool opens video, audio, SRT, WebVTT, Whisper JSON, "
        "plain text without times, and its own projects."
    )


def read_input(path: str | Path, encoding: str | None = None) -> Input:
    return probe(path) if is_binary(path) else read_content(read_text(path, encoding), Path(path))


def _with_media(document: Document, media: MediaInfo) -> Document:
    transcript = document.transcript
    if document.media not in ("", media.path) and transcript.timing in ("word", "passage"):
        # Those times belong to the other recording. Without them, Generate aligns the words afresh.
        words = tuple(replace(word, start=0, end=0) for word in transcript.words)
        transcript = replace(transcript, words=words, timing="none")
    if media.has_video and media.path != document.media:
        document = replace(document, fps=media.fps, start_timecode=media.start_timecode)
    return replace(document, media=media.path, transcript=transcript)


def with_input(document: Document, item: Input) -> Document:
    """The document with a file opened in it. A project takes its place."""
    match item:
        case MediaInfo():
            return _with_media(document, item)
        case Transcript():
            return replace(document, transcript=item)
        case Subtitles():
            return replace(document, cues=item.cues, transcript=item.transcript, extras=item.extras)
    return item


def with_inputs(document: Document, items: Iterable[Input]) -> Document:
    """Files opened together, with the same result in any order."""
    for item in sorted(
        items, key=lambda item: (Document, MediaInfo, Subtitles, Transcript).index(type(item))
    ):
        document = with_input(document, item)
    return document
