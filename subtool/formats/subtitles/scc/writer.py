"""Writing SCC as pop-on captions: each is loaded unseen, a pair of bytes a frame, and then shown at once."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from subtool.core.errors import SubtoolError
from subtool.core.model.colours import hex_colour
from subtool.core.model.document import Document
from subtool.core.timecode import format_timecode, frame_start, start_label, timecode_frame
from subtool.formats.losses import Loss, lost, lost_extras, lost_speakers, lost_styles
from subtool.formats.subtitles.scc import codes
from subtool.formats.subtitles.scc.reader import NON_DROP
from subtool.formats.subtitles.scc.rows import changes_within_a_word, is_broken_again, stand_in
from subtool.formats.subtitles.scc.screens import Screen, screens_of
from subtool.formats.subtitles.stand_ins import UNKNOWN, lost_characters

_READABLE = 30  # frames that a late caption stays for, if it was to last as long
_CHANGING = 3  # frames: to show a screen, to erase it, and to clear the memory for the next
_FRAME = 1000 / codes.FPS  # ms, unrounded
_WITH_PARITY = [f"{byte if byte.bit_count() % 2 else byte | 0x80:02x}" for byte in range(0x80)]

Burst = tuple[int, list[int]]  # a frame, and the pairs that are sent from it on


def _loading(pairs: Sequence[int], copies: int, show: int, busy: range) -> list[Burst]:
    """Send pairs as late as can be before the frame `show`, around the frames that are busy."""
    bursts: list[Burst] = []
    frame, sent = show, list[int]()
    for pair in reversed(pairs):
        size = copies if codes.is_code(pair) else 1
        if frame > busy.start and frame - size < busy.stop:
            bursts.append((frame, sent[::-1]))
            frame, sent = busy.start, []
        frame -= size
        sent += [pair] * size
    return [burst for burst in (*bursts, (frame, sent[::-1])) if burst[1]]


def _ways(screen: Screen, before: Sequence[Screen], free: int) -> Iterator[tuple[list[int], int, int]]:
    """Yield the pairs that load a screen, the copies of each code, and the first frame that they may take.

    The safest way comes first: codes are sent twice, in case one is lost. Each later one saves a little.
    """
    whole = [codes.ERASE_LOADED, codes.POP_ON, *screen.pairs]
    yield from ((whole, 2, free), (whole, 1, free))
    if before:  # the mode need not be named again
        # Showing a screen swaps the two memories, so this one goes where the last but one was.
        is_empty = len(before) > 1 and before[-2].end < before[-1].start
        opening, over_the_repeat = [] if is_empty else [codes.ERASE_LOADED], free - 1
        yield [codes.ERASE_LOADED, *screen.pairs], 1, free
        yield [*opening, *screen.pairs], 1, over_the_repeat
        yield [*opening, *screen.untabbed], 1, over_the_repeat


def _change(screen: Screen, before: Sequence[Screen], first: int) -> tuple[int, list[Burst]]:
    """Find the frame on which a screen can be shown after these, and what is sent until then."""
    free = before[-1].start + 2 if before else first
    show = max(screen.start, free + len(screen.untabbed) - 1)
    erase = before[-1].end if before else sys.maxsize
    while True:
        for pairs, copies, earliest in _ways(screen, before, free):
            busy = range(min(erase, show), min(erase + copies, show))
            bursts = _loading(pairs, copies, show, busy)
            if bursts[-1][0] >= earliest:
                erasing = [(busy.start, [codes.ERASE_SHOWN] * len(busy))] if busy else []
                return show, sorted([*bursts, *erasing])
        show += 1


def _making_room(screens: Iterable[Screen]) -> list[Screen]:
    """Start each screen as much sooner as it may, where the next would have no time to load behind it."""
    moved: list[Screen] = []
    for screen in reversed(list(screens)):
        latest = moved[-1].start - len(moved[-1].pairs) - _CHANGING if moved else screen.start
        moved.append(screen._replace(start=min(screen.start, max(screen.soonest, latest))))
    return moved[::-1]


def _zero(document: Document) -> int:
    """Count the frames of timecode before the programme's first."""
    drop = NON_DROP not in document.track.extras
    return timecode_frame(start_label(document.start_timecode, document.fps), codes.FPS, drop)


def _schedule(document: Document) -> tuple[list[Burst], list[Screen]]:
    """Work out all that is sent, and the screens with the frames on which they really come and go."""
    bursts, shown, first = list[Burst](), list[Screen](), -_zero(document)
    for screen in _making_room(screens_of(document)):
        show, sent = _change(screen, shown[-2:], first)
        if shown:
            shown[-1] = shown[-1]._replace(end=min(shown[-1].end, show))
            bursts.append((shown[-1].start, [codes.SHOW] * min(sent[0][0] - shown[-1].start, 2)))
        bursts += sent
        least = max(min(screen.end - screen.start, _READABLE), 2)
        shown.append(screen._replace(start=show, end=max(screen.end, show + least)))
    if shown:
        bursts += (shown[-1].start, [codes.SHOW] * 2), (shown[-1].end, [codes.ERASE_SHOWN] * 2)
    return bursts, shown


def _require_latin(document: Document) -> None:
    letters = [sign for cue in document.cues for sign in cue.text if sign.isalpha()]
    if list(map(stand_in, letters)).count(UNKNOWN) * 2 > len(letters):
        raise SubtoolError("SCC has only Latin letters, and this text is in others. Choose TTML or WebVTT.")


def write(document: Document) -> bytes:
    """Write the cues in drop-frame timecode, unless they came from an SCC file that was not."""
    _require_latin(document)
    drop, zero = NON_DROP not in document.track.extras, _zero(document)
    lines = ["Scenarist_SCC V1.0"]
    for frame, pairs in _schedule(document)[0]:
        timecode = format_timecode(frame_start(zero + frame, codes.FPS), codes.FPS, drop)
        if int(timecode.partition(":")[0]) > 23:
            raise SubtoolError("SCC's timecode ends at 23:59:59, and these cues go on past that.")
        written = " ".join(_WITH_PARITY[pair >> 8] + _WITH_PARITY[pair & 0x7F] for pair in pairs)
        lines.append(f"{timecode}\t{written}")
    return "".join(f"{line}\r\n\r\n" for line in lines).encode()


def _lost_times(document: Document) -> Iterator[Loss]:
    starts, ends = dict[int, Fraction](), dict[int, Fraction]()
    for screen in (screens := _schedule(document)[1]):
        for at in screen.cues:
            starts.setdefault(at, screen.start * _FRAME)
            ends[at] = screen.end * _FRAME
    if parted := tuple(sorted({at for screen in screens if screen.is_part for at in screen.cues})):
        yield Loss(f"Text of more than {codes.MOST_ROWS} rows is shown in parts, one after the other", parted)
    cues = document.cues
    delays = {at: max(start - cues[at].start, ends[at] - cues[at].end) for at, start in starts.items()}
    if late := tuple(at for at, delay in delays.items() if delay > _FRAME):
        message = "SCC sends two characters a frame, so captions with no time to load come up to {} ms late"
        yield Loss(message.format(round(max(delays.values()))), late)
    if cut := tuple(at for at, end in ends.items() if cues[at].end - end > _FRAME):
        yield Loss("Cues that briefly overlap the next end when it starts", cut)
    if empty := tuple(at for at in range(len(cues)) if at not in starts):
        yield Loss("Cues with no text cannot be kept", empty)


def losses(document: Document) -> Iterator[Loss]:
    _require_latin(document)
    yield from lost_characters(document, stand_in)
    yield from lost(
        document,
        f"Lines pass SCC's {codes.COLUMNS} columns, and are broken again; Fix with lines of {codes.COLUMNS} "
        "characters chooses better breaks",
        is_broken_again,
    )
    yield from _lost_times(document)
    yield from lost_styles(document, "bold")
    yield from lost(
        document,
        "Colours become the nearest of SCC's seven",
        lambda cue: any(s.style == "color" and hex_colour(s.value) not in codes.COLOURS for s in cue.spans),
    )
    yield from lost(document, "A word has one style throughout, that of its start", changes_within_a_word)
    yield from lost(document, "Blank lines cannot be kept", lambda cue: "\n\n" in cue.text)
    yield from lost_speakers(document)
    yield from lost_extras(document, "scc")
