"""Cutting SRT and WebVTT into cues at their time lines: blank lines and numbers cannot be trusted."""

import re
from dataclasses import dataclass

from subtool.core.errors import SubtoolError

# As people and their tools write times: short fields, either decimal mark or none, a word processor's dash.
_TIME = r"(-?)(?:(\d{1,3}): ?)?(\d{1,3}): ?(\d{1,2})(?:[,.] ?(\d{1,9})|:(\d{3}))?"
_ARROW = r"(?:[-–—] ?){1,3}>|→"
_TIME_LINE = re.compile(rf"{_TIME}\s*(?:{_ARROW})\s*{_TIME}(?:\s+(.*))?")
_MEANT_AS_TIME_LINE = re.compile(
    r"-?\d\w{0,2}:[\w:;,.]*\s*-->|[\w:;,.]*\s*-->\s*\d+:\d|\d+:\d\d:\d\d[,.]\d{3}\W+\d+:"
)


@dataclass(frozen=True, slots=True)
class Block:
    line_number: int  # of the time line, from 1
    start: str  # 00:00:01,500
    end: str
    settings: str  # the rest of the time line
    lines: list[str]  # all up to the next time line


def looks_like_time_line(line: str) -> bool:
    return bool(_TIME_LINE.fullmatch(line.strip()) or _MEANT_AS_TIME_LINE.match(line.strip()))


def _clock(sign: str, hours: str, minutes: str, seconds: str, fraction: str, thousandths: str) -> str:
    if sign:  # shifted to before the film starts
        return "00:00:00,000"
    return f"{hours:0>2}:{minutes:0>2}:{seconds:0>2},{(fraction or thousandths)[:3]:0<3}"


def cut_blocks(text: str) -> tuple[list[str], list[Block]]:
    """The lines before the first time line, and the blocks."""
    head: list[str] = []
    blocks: list[Block] = []
    for number, line in enumerate(text.split("\n"), 1):
        if found := _TIME_LINE.fullmatch(line.strip()):
            parts = found.groups("")
            blocks.append(Block(number, _clock(*parts[:6]), _clock(*parts[6:12]), parts[12], []))
        elif _MEANT_AS_TIME_LINE.match(line.strip()):
            raise SubtoolError(
                f"line {number}: “{line.strip()[:60]}” is not a time line. "
                "Write it as 00:00:01,500 --> 00:00:04,000."
            )
        else:
            (blocks[-1].lines if blocks else head).append(line)
    return head, blocks
