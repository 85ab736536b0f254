"""The one place where milliseconds, frames and clock text are converted."""

import math
import re
from fractions import Fraction

from subtool.core.errors import SubtoolError

_CLOCK = re.compile(r"(?:(?:(\d{1,4}):)?(\d{1,4}):)?(\d{1,6})(?:[.,](\d{1,3}))?")
_SMPTE = re.compile(r"(\d{1,2}):([0-5]\d):([0-5]\d)([:;])(\d{1,3})")


def frame_at(time: int, fps: Fraction) -> int:
    """The frame on screen at a time."""
    return math.floor(time * fps / 1000)


def frame_start(frame: int, fps: Fraction) -> int:
    """The first whole millisecond of a frame. Also the time that this many frames take, rounded up."""
    return math.ceil(frame * 1000 / fps)


def format_clock(time: int, decimal: str = ".") -> str:
    """00:02:10.400"""
    seconds, milliseconds = divmod(abs(time), 1000)
    clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{decimal}{milliseconds:03}"
    return "-" * (time < 0) + clock


def parse_clock(text: str) -> int:
    """Read 1:02:10.4, 02:10,400 or 130.4."""
    found = _CLOCK.fullmatch(text.strip())
    if not found:
        raise SubtoolError(f"“{text}” is not a time. Write it as 00:02:10.400.")
    hours, minutes, seconds = (int(part or 0) for part in found.groups()[:3])
    return ((hours * 60 + minutes) * 60 + seconds) * 1000 + int((found[4] or "").ljust(3, "0"))


def format_timecode(time: int, fps: Fraction, drop: bool = False) -> str:
    """00:02:10:10, or with `drop` 00:02:10;14. Only 29.97 and 59.94 fps have drop-frame timecode."""
    frame, rate = frame_at(time, fps), round(fps)
    skipped = rate // 15 if drop and fps.denominator == 1001 and rate % 30 == 0 else 0
    # Each minute but every tenth skips its first labels.
    tens, rest = divmod(frame, rate * 600 - 9 * skipped)
    frame += skipped * (9 * tens + max(rest - skipped, 0) // (rate * 60 - skipped))
    seconds, frames = divmod(frame, rate)
    return f"{format_clock(seconds * 1000)[:-4]}{';' if skipped else ':'}{frames:02}"


def parse_timecode(text: str, fps: Fraction) -> int:
    """Read 10:00:00:00. A semicolon before the frames means drop-frame."""
    found = _SMPTE.fullmatch(text.strip())
    if not found or int(found[5]) >= round(fps):
        raise SubtoolError(f"“{text}” is not a timecode at {float(fps):.5g} fps. Write it as 10:00:00:00.")
    minutes = int(found[1]) * 60 + int(found[2])
    dropped = round(fps) // 15 * (minutes - minutes // 10) if found[4] == ";" else 0
    return frame_start((minutes * 60 + int(found[3])) * round(fps) + int(found[5]) - dropped, fps)


def parse_fps(text: str) -> Fraction:
    """Read 25, 30000/1001 or 29.97, which stands for the same."""
    try:
        fps = Fraction(text.replace(",", "."))
    except (ValueError, ZeroDivisionError):
        fps = Fraction(0)
    if not 1 <= fps <= 1000:
        raise SubtoolError(f"“{text}” is not a frame rate. Write it as 25, 29.97 or 30000/1001.")
    ntsc = Fraction(round(fps) * 1000, 1001)
    return ntsc if fps.denominator > 1 and abs(fps - ntsc) < 0.005 else fps
