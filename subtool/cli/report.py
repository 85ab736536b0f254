"""How the commands name a cue and a guide."""

from subtool.core.cue import Cue
from subtool.core.document import Document
from subtool.core.guide import Guide
from subtool.core.timecode import format_clock, format_timecode


def describe_cue(document: Document, number: int, cue: Cue) -> str:
    """A programme with a start timecode is discussed in timecode."""
    if document.start_timecode:
        return f"cue {number} at {format_timecode(document.start_timecode + cue.start, document.fps)}"
    return f"cue {number} at {format_clock(cue.start)}"


def describe_guide(guide: Guide) -> str:
    return f"guide {guide.name} ({guide.max_cpl} CPL, {guide.max_cps:g} CPS)"
