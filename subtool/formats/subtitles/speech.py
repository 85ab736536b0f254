"""The speech in cues, one word after another, though the cues may overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from subtool.core.edits.reflowing import running_words
from subtool.core.model.cue import Cue, Word
from subtool.core.text.words import has_final_mark

_FASTEST = 50  # ms a character: a cue is squeezed no further to make way for the next
_SLOWEST = 150  # ms a character: a cue that stays longer was not being said all the while
_INTERJECTION = 4  # words
_LONGEST_WAIT = 4000  # ms that an interjection may wait for the end of the sentence that it was said over
_LEAST = 300  # ms that an interjection gets


def _interjects(cue: Cue, host: Cue) -> bool:
    """Whether a cue is something said while another speaker goes on, and not what follows a cue left up."""
    is_inside = host.start <= cue.start and cue.end < host.end
    other_voice = cue.speaker != host.speaker
    still_speaking = host.duration <= _SLOWEST * len(host.text) or bool(host.spoken)
    return is_inside and still_speaking and (other_voice or len(cue.text.split()) <= _INTERJECTION)


def _end_of_speech(cue: Cue, following: Cue | None) -> int:
    if following is None or not cue.start < following.start < cue.end:
        return cue.end
    return min(max(following.start, cue.start + _FASTEST * len(cue.text)), cue.end)


def _said(cue: Cue, start: int, end: int) -> list[Word]:
    if cue.spoken and start <= cue.spoken[0].start:
        return list(cue.spoken)
    is_as_shown = (start, end, ()) == (cue.start, cue.end, cue.spoken) and start <= end
    return running_words(cue if is_as_shown else replace(cue, start=start, end=max(end, start), spoken=()))


def _as_turn(words: list[Word]) -> list[Word]:
    return [replace(words[0], turn=True), *words[1:]] if words else []


def _finishes(cue: Cue, host: Cue) -> bool:
    """Whether a cue soon ends the sentence that the one before left open."""
    is_soon = cue.end - host.end <= _LONGEST_WAIT
    return (
        is_soon and cue.speaker == host.speaker and has_final_mark(cue.text) and not has_final_mark(host.text)
    )


def _with_interjections(cues: Sequence[Cue]) -> list[tuple[Cue, list[Cue]]]:
    """Pair each of the other cues with the interjections that are to follow it."""
    hosts: list[tuple[Cue, list[Cue]]] = []
    for cue in cues:
        host, waiting = hosts[-1] if hosts else (cue, [])
        if hosts and _interjects(cue, host):
            waiting.append(cue)
        elif waiting and _finishes(cue, host):
            hosts[-1:] = (host, []), (cue, waiting)
        else:
            hosts.append((cue, []))
    return hosts


def said_in(cues: Sequence[Cue]) -> Iterator[tuple[Cue, list[Word]]]:
    """Time the words of each cue, in the order in which they can be shown."""
    hosts = _with_interjections(cues)
    free, was_interrupted = 0, False
    for (host, interjections), following in zip_longest(hosts, [cue for cue, _ in hosts[1:]]):
        start = max(host.start, min(free, (host.start + host.end) // 2))
        end = _end_of_speech(host, following)
        # They take the pause after the cue and, where that is too short, a little of the cue's own time.
        wanted = max(min(_LEAST * len(interjections), host.duration // 3), 0)
        free = max(min(end + wanted, following.start), end) if following else end + wanted
        words = _said(host, start, free - wanted)
        yield host, _as_turn(words) if was_interrupted else words
        for number, cue in enumerate(interjections):
            share = wanted // len(interjections)
            begins = free - wanted + number * share
            yield cue, _as_turn(_said(cue, begins, begins + share))
        was_interrupted = bool(interjections)
