"""Every format that Subtool reads or writes. A new one is a module and a line here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

from subtool.core.document import Document, Transcript
from subtool.formats import ass, sbv, scc, srt, text, vtt
from subtool.formats.losses import Loss
from subtool.formats.source import Source
from subtool.formats.stl import reader as stl_reader
from subtool.formats.stl import writer as stl_writer
from subtool.formats.subtitles import Subtitles
from subtool.formats.transcripts import (
    amazon,
    assemblyai,
    ctm,
    deepgram,
    docx,
    google,
    plain,
    speechmatics,
    whisper,
)
from subtool.formats.ttml import reader as ttml_reader
from subtool.formats.ttml import writer as ttml_writer


class Reads(Protocol):
    """Its errors and notes name the place in the file; the file's name is added for it."""

    def recognises(self, source: Source, /) -> bool: ...

    def read(self, source: Source, /) -> Transcript | Subtitles: ...


class Writes(Protocol):
    def write(self, document: Document, /) -> bytes: ...

    def losses(self, document: Document, /) -> Iterable[Loss]: ...


@dataclass(frozen=True, slots=True)
class Reader:
    label: str
    kind: Literal["subtitles", "transcript"]
    suffixes: tuple[str, ...]  # for file dialogs; files are recognised by their content
    module: Reads
    binary: bool = False


@dataclass(frozen=True, slots=True)
class Writer:
    label: str
    suffixes: tuple[str, ...]  # the first is the usual one
    module: Writes


# The first to recognise a file reads it.
READERS = (
    Reader("EBU STL", "subtitles", (".stl",), stl_reader, binary=True),
    Reader("Word", "transcript", (".docx",), docx, binary=True),
    Reader("WebVTT", "subtitles", (".vtt",), vtt),
    Reader("TTML", "subtitles", (".ttml", ".dfxp", ".xml"), ttml_reader),
    Reader("SCC", "subtitles", (".scc",), scc),
    Reader("SBV", "subtitles", (".sbv",), sbv),
    Reader("Amazon Transcribe", "transcript", (".json",), amazon),
    Reader("AssemblyAI", "transcript", (".json",), assemblyai),
    Reader("Deepgram", "transcript", (".json",), deepgram),
    Reader("Speechmatics", "transcript", (".json",), speechmatics),
    Reader("Google Speech-to-Text", "transcript", (".json",), google),
    Reader("Whisper", "transcript", (".json",), whisper),
    Reader("SRT", "subtitles", (".srt",), srt),
    Reader("ASS", "subtitles", (".ass", ".ssa"), ass),
    Reader("CTM", "transcript", (".ctm",), ctm),
    Reader("Plain text", "transcript", (".txt",), plain),
)

# By the name that --format takes. A file's suffix picks the first that has it.
WRITERS = {
    "srt": Writer("SRT", (".srt",), srt),
    "vtt": Writer("WebVTT", (".vtt",), vtt),
    "ass": Writer("ASS", (".ass", ".ssa"), ass),
    "ttml": Writer("TTML (as opened, or IMSC 1.1)", (".ttml", ".dfxp", ".xml"), ttml_writer.AS_OPENED),
    "imsc": Writer("TTML (IMSC 1.1)", (".ttml", ".xml"), ttml_writer.IMSC),
    "ebu-tt-d": Writer("TTML (EBU-TT-D)", (".xml", ".ttml"), ttml_writer.EBU_TT_D),
    "stl": Writer("EBU STL", (".stl",), stl_writer),
    "txt": Writer("Plain text", (".txt",), text),
}
