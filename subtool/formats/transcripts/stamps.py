"""Time stamps as typists and transcription services write them."""

import re
from dataclasses import dataclass

from subtool.core.timecode import parse_clock

_TIME = r"(?:\d{1,2}:\d\d:\d\d[:;]\d\d|(?:\d{1,2}:)?\d{1,3}:[0-5]\d(?:[.,]\d{1,3})?)(?![\d:])"
_RANGE = rf"({_TIME})(?:\s{{0,3}}(?:-->|[-–—/]|\s)\s{{0,3}}({_TIME}))?"
_BRACKETED = re.compile(rf"[\[(] ?{_RANGE} ?[\])]")
# Bare, a time could be speech. It counts only where it opens the line or follows a name, and has no "am".
_BARE = re.compile(rf"^{_RANGE}(?! ?[ap]\.?m\b)(?=\s|$)")
_AFTER_NAME = re.compile(rf"([^\W\d][\w.'’ -]{{0,39}}?):?\s+{_RANGE}")
_LONGEST_NAME = 4  # words
_FRAME = 40  # a script does not give its frame rate, and a stamp is no more exact than this anyway


@dataclass(frozen=True, slots=True)
class Stamp:
    start: int
    end: int | None = None
    has_frames: bool = False


def _time(text: str) -> int:
    if len(re.split("[:;]", text)) < 4:
        return parse_clock(text)
    return parse_clock(text[:-3]) + min(int(text[-2:]) * _FRAME, 999)


def _stamp(start: str, end: str | None) -> Stamp:
    return Stamp(_time(start), _time(end) if end else None, len(re.split("[:;]", start)) == 4)


def read_stamp(text: str) -> Stamp | None:
    """The stamp that this text is, if it is nothing else."""
    found = _BRACKETED.fullmatch(text.strip()) or _BARE.fullmatch(text.strip())
    return _stamp(found[1], found[2]) if found else None


def _is_name(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= _LONGEST_NAME and not any(word[0].islower() for word in (words[0], words[-1]))


def split_at_stamps(line: str) -> list[tuple[Stamp | None, str]]:
    """The line's stretches, each with the stamp that starts it. "Anne (0:12): Yes" gives "Anne: Yes"."""
    if found := _BARE.match(line):
        line = f"[{found[0]}]{line[found.end() :]}"
    elif (found := _AFTER_NAME.fullmatch(line)) and _is_name(found[1]):
        return [(_stamp(found[2], found[3]), f"{found[1]}:")]
    before, *rest = _BRACKETED.split(line)
    stretches: list[tuple[Stamp | None, str]] = [
        (_stamp(start, end), re.sub(r"^\s*(?::|[-–—]\s)?\s*", "", text).rstrip())
        for start, end, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    ]
    name = before.rstrip(": ")
    labels = rest and (before.rstrip().endswith(":") or rest[2].startswith(":") or not rest[2].strip())
    if labels and _is_name(name) and name[-1].isalnum():
        return [(stretches[0][0], f"{name}: {stretches[0][1]}".rstrip()), *stretches[1:]]
    return [(None, before.rstrip()), *stretches] if before or not stretches else stretches
