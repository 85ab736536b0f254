"""Where a result goes. It is checked before the work and written after it."""

import os
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from subtool.core.errors import SubtoolError
from subtool.core.model.document import Document
from subtool.core.progress import Progress
from subtool.engine.language import with_language
from subtool.files import check_writable, is_binary, read_head, replacing
from subtool.formats.assembling import facts_of
from subtool.formats.inputs import read_input
from subtool.formats.losses import Loss
from subtool.formats.output import WRITERS, export_losses, format_of, render_subtitles
from subtool.formats.project.signs import SUFFIX
from subtool.formats.source import Warn
from subtool.formats.subtitles.subtitles import Subtitles
from subtool.formats.video import VIDEO_SUFFIXES, check_video, video_losses, write_video
from subtool.media.probe import probe
from subtool.tasks.styling import StyleOptions, has_style, with_caption_style

STANDARD_OUTPUT = "-"
BURNT_IN = "subtitled"  # among formats, the video with its subtitles drawn in
_KNOWN_SUFFIXES = {
    SUFFIX,
    *VIDEO_SUFFIXES,
    *(suffix for each in WRITERS.values() for suffix in each.suffixes),
}
_NETFLIX = "netflix"  # a format, which may also be asked for as a preset


def require_cues(document: Document) -> Document:
    """Refuse a document that has no cues to work on."""
    if not document.cues:
        raise SubtoolError("This document has no cues yet. Open subtitles, or caption it first.")
    return document


def check_file(path: str, sources: Iterable[str], binary: bool = False) -> None:
    """Refuse a result that would replace one of its `sources`, or a file of another kind."""
    check_writable(path)
    if not Path(path).exists():
        return
    if not Path(path).is_file():
        raise SubtoolError(f"{path} cannot be written: it is a pipe or a device. Name a file.")
    if any(Path(source).exists() and Path(source).samefile(path) for source in sources):
        raise SubtoolError(f"{path} is also an input, and would be lost. Choose another name for the result.")
    if not binary and is_binary(read_head(path)):
        raise SubtoolError(
            f"{path} is not a text file, and would be lost. Choose another name for the result."
        )


def _has_comments(table: Path) -> bool:
    try:
        item = read_input(table)
    except SubtoolError:
        return False
    return isinstance(item, Subtitles) and bool(item.comments)


def _suffix(path: str) -> str:
    return Path(path).suffix.lower()


def _as_named(format: str, path: str) -> str:
    """Return the format if a file's name allows it. One with two kinds of file has "transcript-docx" too."""
    for name in (format, f"{format}-{_suffix(path)[1:]}"):
        if name in WRITERS and _suffix(path) in WRITERS[name].suffixes:
            return name
    return "" if _suffix(path) in _KNOWN_SUFFIXES else format


def _files_for(format: str, paths: Sequence[str], taken: Container[int]) -> list[int]:
    """List the files left that can have a format, with those first whose names ask for it."""
    free = (at for at, path in enumerate(paths) if at not in taken and _as_named(format, path))
    return sorted(free, key=lambda at: _suffix(paths[at]) not in _KNOWN_SUFFIXES)


def _formats_of(paths: Sequence[str], formats: Sequence[str]) -> list[str]:
    """Give each format in turn to the first file left that can have it. The others go by their names."""
    chosen = dict[int, str]()
    for turn, format in enumerate(formats):
        if format not in WRITERS:
            raise SubtoolError(f"--format: “{format}” is not one of {', '.join(WRITERS)}.")
        if free := _files_for(format, paths, chosen):
            chosen[free[0]] = format
        elif format not in formats[:turn]:
            raise SubtoolError(f"{paths[-1]} is not a name for --format {format}. Change one of the two.")
    for at, format in chosen.items():
        for other in _files_for(format, paths, chosen.keys() - {at}):
            is_spare = other != at and _suffix(paths[other]) in _KNOWN_SUFFIXES
            if is_spare and _as_named(format, paths[other]) != format_of(paths[other]):
                raise SubtoolError(
                    f"--format {format} could be for {paths[at]} or for {paths[other]}. "
                    "Give each of them a --format, in their order."
                )
    return [_as_named(chosen[at], path) if at in chosen else "" for at, path in enumerate(paths)]


def _file_names(stem: Path, kinds: Sequence[str], inputs: Iterable[str] = ()) -> dict[str, str]:
    """Name a file for each format, or `BURNT_IN`. The kind is added to a name that is taken."""
    taken, names = {Path(path).resolve() for path in inputs if path}, {}
    for kind in sorted(set(kinds), key=[*WRITERS, BURNT_IN].index):
        suffix = ".mp4" if kind == BURNT_IN else WRITERS[kind].suffixes[0]
        path = stem.with_name(stem.name + suffix)
        if path.resolve() in taken:
            path = stem.with_name(f"{stem.name}-{kind.removesuffix(f'-{suffix[1:]}')}{suffix}")
        taken.add(path.resolve())
        names[kind] = str(path)
    return names


class Target(NamedTuple):
    """One file of an export."""

    path: str
    format: str = ""  # as the name ends, if none is given
    preset: str | None = None
    burn: bool = False
    style: StyleOptions | None = None
    stream: Callable[[bytes], None] | None = None  # takes the subtitles, in the place of a file

    @property
    def is_project(self) -> bool:
        return _suffix(self.path) == SUFFIX

    @property
    def is_video(self) -> bool:
        return _suffix(self.path) in VIDEO_SUFFIXES

    @property
    def written_as(self) -> str:
        """The format; empty for a project or a video."""
        if self.is_project or self.is_video:
            return ""
        return self.format or ("srt" if self.stream else format_of(self.path))

    def _with_preset(self, document: Document) -> Document:
        if not self.preset:
            return document
        from subtool.formats.subtitles.stl.preset import load_preset, with_preset

        return with_preset(document, load_preset(self.preset))

    def _keep_comments(self, document: Document) -> None:
        """Refuse to replace the table that was opened, if a client has written comments in it."""
        path = Path(self.path)
        is_opened_table = self.written_as in ("xlsx", "docx") and path.name == document.transcript.name
        if is_opened_table and path.exists() and _has_comments(path):
            raise SubtoolError(
                f"{path} has comments, which would be lost. Choose another name for the result."
            )

    def check(self, document: Document, sources: Iterable[str] = ()) -> None:
        """Refuse now what would fail later, or replace the recording, the transcript or one of `sources`."""
        format = self.written_as
        if not self.stream:
            inputs = [*sources, document.media, document.transcript.path]
            binary = WRITERS[format].binary if format else self.is_video
            check_file(self.path, filter(None, inputs), binary)
            self._keep_comments(document)
        if self.is_video:
            check_video(document, self.path, self.burn)
        self._with_preset(with_caption_style(document, self.style or {}))

    @property
    def states_language(self) -> bool:
        if self.written_as:
            return WRITERS[self.written_as].states_language
        return self.is_video and not self.burn

    def line_length(self, document: Document) -> int | None:
        """Return the most characters that a line of this file can hold, where that is fewer than usual."""
        if self.written_as == "scc":
            from subtool.formats.subtitles.scc.codes import COLUMNS

            return COLUMNS
        from subtool.core.picture.styles import suggested_line_length

        return suggested_line_length(self.prepare(document).document) if self.burn else None

    def prepare(self, document: Document) -> "Prepared":
        """Give the document this file's style and preset, and all that the file must state."""
        if self.burn:  # a project's record of the picture may be of another copy, or from before it had one
            document = replace(document, media_facts=facts_of(probe(document.media)))
        document = with_caption_style(document, self.style or {})
        stated = with_language(document) if self.states_language else document
        return Prepared(self, self._with_preset(stated))


class Prepared(NamedTuple):
    """One file of an export, with the document as that file is to have it."""

    target: Target
    document: Document

    def losses(self) -> list[Loss]:
        """Say what of the document the file could not hold."""
        target, document = self
        if target.is_project:
            return []
        if target.is_video:
            return video_losses(document, target.path, target.burn)
        return export_losses(document, target.written_as)

    def content(self) -> bytes:
        """Return the bytes of subtitles or of a project."""
        if not self.target.is_project:
            return render_subtitles(self.document, self.target.written_as)
        from subtool.formats.project.project_file import render_project

        return render_project(self.document, self.target.path)

    def draft(self, draft: Path, progress: Progress) -> None:
        """Write what is to take the file's place."""
        if self.target.is_video:
            write_video(self.document, self.target.path, draft, self.target.burn, progress)
        else:
            draft.write_bytes(self.content())


def write_all(files: Iterable[Prepared], progress: Progress) -> None:
    """Write a draft of every file, and only then put them in their places."""
    streamed = []
    with ExitStack() as drafts:
        for file in sorted(files, key=lambda file: file.target.is_video):
            if file.target.stream:
                streamed.append((file.target.stream, file.content()))
            else:
                file.draft(drafts.enter_context(replacing(file.target.path)), progress)
    for stream, content in streamed:
        stream(content)


class Delivery(NamedTuple):
    """The files of one export, of which all appear or none."""

    targets: tuple[Target, ...]

    @classmethod
    def of(
        cls,
        paths: Sequence[str],
        formats: Sequence[str] = (),
        preset: str | None = None,
        burn: bool = False,
        style: StyleOptions | None = None,
        stream: Callable[[bytes], None] | None = None,
    ) -> Self:
        """Give each option to the files that it is for, and refuse one that is for none."""
        if preset == _NETFLIX and any(_as_named(_NETFLIX, path) for path in paths):
            formats, preset = formats if _NETFLIX in formats else [_NETFLIX, *formats], None
        targets = []
        for path, format in zip(paths, _formats_of(paths, formats), strict=True):
            own = Target(path, format, stream=stream if path == STANDARD_OUTPUT else None)
            if own.is_project or own.written_as == "stl":
                own = own._replace(preset=preset)
            if own.is_project or (own.is_video and burn):
                own = own._replace(burn=own.is_video, style=style)
            targets.append(own)
        if style and has_style(style) and not any(target.style for target in targets):
            raise SubtoolError("A caption style is for a video with --burn, or for a project.")
        if burn and not any(target.burn for target in targets):
            raise SubtoolError(
                f"--burn makes a video. End the result's name in one of {', '.join(VIDEO_SUFFIXES)}."
            )
        if preset and not any(target.preset for target in targets):
            raise SubtoolError(f"--preset is for STL, or {_NETFLIX} for TTML. End the result's name to suit.")
        return cls(tuple(targets))

    @classmethod
    def named(cls, stem: Path, kinds: Sequence[str], inputs: Iterable[str] = ()) -> Self:
        """Deliver in these formats, or `BURNT_IN`, under one name. No file is named as one of `inputs` is."""
        names = _file_names(stem, kinds, inputs).items()
        return cls(
            tuple(Target(path, burn=True) if kind == BURNT_IN else Target(path, kind) for kind, path in names)
        )

    @property
    def has_project(self) -> bool:
        return any(target.is_project for target in self.targets)

    def line_length(self, document: Document) -> int | None:
        """Return the line length to caption with, if no file but a project can hold the guide's."""
        lengths = [target.line_length(document) for target in self.targets if not target.is_project]
        shorter = [length for length in lengths if length and length < document.settings.guide.max_cpl]
        return min(shorter) if shorter and len(shorter) == len(lengths) else None

    def check(self, document: Document, sources: Iterable[str] = ()) -> None:
        """Check each file as `Target.check` does, and that no two are the same."""
        sources, seen = list(sources), set()
        for target in self.targets:
            target.check(document, sources)
            if (place := os.path.normcase(os.path.realpath(target.path))) in seen:
                raise SubtoolError(f"{target.path} is named twice. Give each result a name of its own.")
            seen.add(place)

    def prepare(self, document: Document) -> list[Prepared]:
        """Prepare each file. The language is detected once, for those that state it."""
        detected = with_language(document) if any(each.states_language for each in self.targets) else document
        return [target.prepare(detected if target.states_language else document) for target in self.targets]

    def export(self, document: Document, warn: Warn, progress: Progress) -> None:
        """Tell `warn` what each file cannot hold, and then write them."""
        files = self.prepare(document)
        for file in files:
            for loss in file.losses():
                warn(str(loss) if file.target.stream else f"{file.target.path}: {loss}")
        write_all(files, progress)
