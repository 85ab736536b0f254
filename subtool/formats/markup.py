"""Between tagged cue text and plain text with spans. SRT and WebVTT differ only in their tags."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from subtool.core.cue import Cue
from subtool.core.spans import Span, Spans, tidy_spans

Style = tuple[Literal["italic", "bold", "underline", "color"], str]

STYLES: dict[str, Style] = {"i": ("italic", ""), "b": ("bold", ""), "u": ("underline", "")}
TAGS = {style: tag for tag, (style, _) in STYLES.items()}

# A word joiner shows as nothing. We write one where text would otherwise be read as markup or as a cue's end.
GUARD = "\u2060"
_GUARDS = re.compile(f"(?:^|(?<=[<{{&])){GUARD}")


@dataclass(frozen=True, slots=True)
class Run:
    """Text between two tags."""

    text: str
    styles: tuple[Style, ...] = ()
    voice: str = ""
    time: int | None = None  # of the last time stamp before it


Line = list[Run]


class OpenTags:
    """The styles in force. Files close tags out of order or not at all, so an end tag ends its own kind."""

    def __init__(self) -> None:
        self._open: list[tuple[str, Style | None]] = []

    def open(self, tag: str, style: Style | None) -> None:
        if len(self._open) < 32:  # far past any real nesting; bounds the work for each run
            self._open.append((tag, style))

    def close(self, tag: str) -> None:
        for index in reversed(range(len(self._open))):
            if self._open[index][0] == tag:
                del self._open[index]
                return

    @property
    def styles(self) -> tuple[Style, ...]:
        """The innermost colour hides the others."""
        return tuple(dict(style for _, style in self._open if style).items())


def split_lines(runs: Iterable[Run]) -> list[Line]:
    """The runs of each line, without the white space at its ends. A blank line has none."""
    lines: list[Line] = [[]]
    for run in runs:
        for number, part in enumerate(run.text.split("\n")):
            if number:
                lines.append([])
            if text := part if lines[-1] else part.lstrip():
                lines[-1].append(run if text == run.text else replace(run, text=text))
    for line in lines:
        while line and line[-1].text[-1].isspace():
            last = line.pop()
            line += [replace(last, text=last.text.rstrip())] if last.text.strip() else []
    return lines


def line_text(line: Line) -> str:
    return "".join(run.text for run in line)


def plain_text(lines: Sequence[Line]) -> tuple[str, Spans]:
    text = ""
    spans: list[Span] = []
    for number, line in enumerate(filter(None, lines)):
        text += "\n" * bool(number)
        for run in line:
            start = len(text)
            text += _GUARDS.sub("", run.text) if GUARD in run.text else run.text
            spans += [Span(start, len(text), *style) for style in run.styles]
    return text, tidy_spans(spans, text)


def tagged_lines(
    cue: Cue, tags: Callable[[Span], tuple[str, str]], escape: Callable[[str], str]
) -> list[str]:
    """The cue's lines with their tags, which nest properly and close on the line that opens them."""
    lines = []
    for found in re.finditer(r"(?:^|(?<=[\r\n]))[^\r\n]*", cue.text):
        first, last = found.end() - len(found[0].lstrip()), found.start() + len(found[0].rstrip())
        inner = {edge for span in cue.spans for edge in (span.start, span.end) if first < edge < last}
        line = ""
        opened: list[Span] = []
        for start, end in pairwise(sorted({first, *inner, last}) if first < last else ()):
            wanted = [span for span in cue.spans if span.start <= start and end <= span.end]
            while any(span not in wanted for span in opened):
                line += tags(opened.pop())[1]
            for span in sorted((span for span in wanted if span not in opened), key=lambda span: -span.end):
                line += tags(span)[0]
                opened.append(span)
            line += escape(cue.text[start:end])
        lines.append(line + "".join(tags(span)[1] for span in reversed(opened)))
    return [line or GUARD for line in "\n".join(lines).strip("\n").split("\n")] if any(lines) else []
