"""Edits by hand: pure functions from document to document. Cues stay in order of their start."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from subtool.core.edits.comments import remove_bookmarks
from subtool.core.edits.identifying import kept_up
from subtool.core.edits.speakers import carry_speakers, speakers_within, spoken_by
from subtool.core.edits.ties import styles_for
from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Cue, Word
from subtool.core.model.document import START, Document
from subtool.core.model.guide import Guide
from subtool.core.model.links import cues_by_id, sources_of
from subtool.core.model.sound import Sound
from subtool.core.model.spans import carry_spans, slice_spans
from subtool.core.text.characters import count_characters
from subtool.core.text.label_looks import is_label
from subtool.core.text.looks import without_labels, without_looks
from subtool.core.text.shape import labelled_lines
from subtool.core.text.spoken import shown_words, spoken_before
from subtool.core.text.words import is_unspaced, join_lines, join_words, locate_words
from subtool.core.timecode import frame_start

NEW_CUE_DURATION = 2000
_FILM = Fraction(24000, 1001)


def safe_gap(document: Document) -> int:
    """Return the gap between chained cues, in milliseconds.

    SRT has no frame rate, so it must pass the guide without the video too: in the fewest whole frames where
    the rate is known, and else at any rate down to 23.976 fps.
    """
    guide = document.settings.guide
    if fps := document.frame_rate:
        return frame_start(guide.chained_frames(fps), fps)
    return frame_start(guide.min_gap_frames, min(document.fps, _FILM))


def with_text(cue: Cue, text: str) -> Cue:
    """Give a cue another text, carrying its styles and speakers over."""
    changed = replace(cue, text=text, spans=carry_spans(cue.spans, cue.text, text))
    return spoken_by(changed, carry_speakers(cue, text)) if cue.line_speakers else changed


def typed(cue: Cue, text: str) -> Cue:
    """Give a cue a text that the user wrote."""
    return replace(with_text(cue, text), edited=True, typed=True)


def with_lines(cue: Cue, lines: Sequence[Sequence[Word]], guide: Guide) -> Cue:
    """Give a cue these lines as its text, dashed where speakers share it."""
    if not any(line[0].turn for line in lines[1:]):
        text, spans = join_lines(lines)
        return replace(cue, text=text, spans=spans, line_speakers=())
    first_dash, dash = guide.dashes
    text, spans = join_lines(lines, [first_dash, *(dash if line[0].turn else "" for line in lines[1:])])
    return spoken_by(replace(cue, text=text, spans=spans), [line[0].speaker for line in lines])


def set_text(document: Document, index: int, text: str) -> Document:
    """Type a cue's text. The first letters of a translation take the styles of its source."""
    old = document.cues[index]
    cue = typed(old, text)
    if not old.text and document.template and (sources := sources_of(old, cues_by_id(document.template))):
        cue = replace(cue, spans=styles_for(text, sources[0]))
    return document.splice(index, 1, [cue])


def retime(document: Document, index: int, start: int, end: int) -> Document:
    """Move or trim a cue. Its index changes if it passes another cue's start."""
    start = max(start, 0)
    return document.splice(
        index, 1, [replace(document.cues[index], start=start, end=max(end, start + 1), edited=True)]
    )


def set_locked(document: Document, indices: Collection[int], locked: bool) -> Document:
    """Lock or unlock the cues at these indices."""
    chosen = set(indices)
    return document.with_cues(
        replace(cue, locked=locked) if index in chosen else cue for index, cue in enumerate(document.cues)
    )


def insert(document: Document, time: int) -> Document:
    """Add an empty cue in the first free stretch from this time on."""
    gap, start, end = safe_gap(document), max(time, 0), None
    for cue in document.cues:
        if cue.start - gap - start >= document.settings.guide.min_duration // 2:
            end = min(start + NEW_CUE_DURATION, cue.start - gap)
            break
        start = max(start, cue.end + gap)
    return document.splice(0, 0, [Cue(start, end or start + NEW_CUE_DURATION, "", edited=True)])


def delete(document: Document, indices: Collection[int]) -> Document:
    """Remove cues and their bookmarks. What was written about them stays at their time."""
    chosen = set(indices)
    span = range(min(chosen, default=0), max(chosen, default=-1) + 1)
    remaining = (document.cues[index] for index in span if index not in chosen)
    labels = (document.cues[index] for index in chosen if document.cues[index].sound)
    sounds = (*document.sounds, *(Sound(cue.start, cue.end, dismissed=True) for cue in labels))
    document = replace(document, sounds=tuple(sorted(sounds, key=START)))  # so that none is proposed again
    return kept_up(document, remove_bookmarks(document, chosen).splice(span.start, len(span), remaining))


def part_of(cue: Cue, words: range) -> Cue:
    """Keep only a run of the words of a cue's text. Its opening dash stays only if speakers share the run."""
    places = locate_words(cue.text)[words.start : words.stop]
    shared = any(turn for _, _, turn in places[1:])
    first = 0 if shared and words.start == 0 else places[0][0]
    last = places[-1][1]
    part = replace(cue, text=cue.text[first:last], spans=slice_spans(cue.spans, first, last))
    return spoken_by(part, speakers_within(cue, first, last))


def split_cue(cue: Cue, offset: int, gap: int) -> tuple[Cue, Cue]:
    """Part a cue at the word nearest to an offset in its text, at the time when that word was said."""
    cue, places = without_looks(cue), locate_words(without_labels(cue))
    if len(places) < 2 or cue.duration < 2:
        raise SubtoolError("This cue is too short to split.")
    at = min(
        range(1, len(places)), key=lambda word: max(places[word - 1][1] - offset, offset - places[word][0])
    )
    time = shown_words(cue)[at].start
    if not cue.start + gap < time < cue.end:  # retimed away from its speech
        time = cue.start + max(cue.duration * locate_words(cue.text)[at][0] // len(cue.text), 1)
    said = spoken_before(cue, at)
    return (
        replace(part_of(cue, range(at)), end=max(time - gap, cue.start + 1), spoken=cue.spoken[:said]),
        replace(part_of(cue, range(at, len(places))), start=time, spoken=cue.spoken[said:]),
    )


def split(document: Document, index: int, offset: int) -> Document:
    parts = split_cue(replace(document.cues[index], edited=True), offset, safe_gap(document))
    return kept_up(document, document.splice(index, 1, parts))


def line_break(words: Sequence[Word], wanted: int, limit: int) -> int:
    """Choose the wanted gap if both lines then fit, else the most even one."""

    def longest(at: int) -> int:
        return max(count_characters(join_words(line)) for line in (words[:at], words[at:]))

    return wanted if longest(wanted) <= limit else min(range(1, len(words)), key=longest, default=0)


def _changes_speaker(last: Word, first: Word, cue: Cue) -> bool:
    """Whether somebody else takes over with `first`, which opens this cue."""
    both_named = bool(last.speaker and first.speaker)
    said_so = bool(cue.spoken) and cue.spoken[0].turn
    return first.turn or said_so or (both_named and last.speaker != first.speaker)


def _without_repeated_label(words: list[Word], before: Cue) -> list[Word]:
    """Drop the "Anna:" that opens a cue, where Anna is still speaking at the end of the cue before."""
    starts = list(labelled_lines(before.text))
    label, colon, _ = before.text[starts[-1] :].partition(":") if starts else ("", "", "")
    own = (label + colon).split()
    is_repeated = colon and [word.text for word in words[: len(own)]] == own and len(words) > len(own)
    return words[len(own) :] if is_repeated else words


def _merged_lines(left: Cue, right: Cue, limit: int) -> list[list[Word]]:
    """Lay out the words of two cues: a line for each speaker, and a break where one line is too long."""
    before, whole = shown_words(left), shown_words(right)
    after = _without_repeated_label(whole, left)
    if before and after:
        turn = _changes_speaker(before[-1], after[0], right)
        after[0] = replace(after[0], turn=turn, glued=is_unspaced(before[-1].text, after[0].text))
    words = before + after
    starts = {0, *(index for index, word in enumerate(words) if word.turn)}
    if after is whole and 0 in labelled_lines(right.text) and ":" in right.lines[0]:
        starts.add(len(before))
    if count_characters(join_words(words)) > limit:
        starts.add(len(before) if len(starts) > 1 else line_break(words, len(before), limit))
    return [words[start:end] for start, end in pairwise(sorted({*starts, len(words)}))]


def merge(document: Document, first: int) -> Document:
    """Join a cue with the next one, keeping the spoken words, speakers and comments of both."""
    if first + 1 >= len(document.cues):
        raise SubtoolError("There is no later cue to merge with.")
    left, right = map(without_looks, document.cues[first : first + 2])
    guide = document.settings.guide
    joined = replace(
        left,
        end=max(left.end, right.end),
        spoken=left.spoken + right.spoken,
        speaker=left.speaker or right.speaker,
        sources=tuple(dict.fromkeys(left.sources + right.sources)),
        unlabelled=left.unlabelled + right.unlabelled,
        pending=left.pending or right.pending,
        edited=True,
        typed=left.typed or right.typed,
    )
    if is_label(left) and not is_label(right):  # or its speech would go with the labels
        joined = replace(joined, kind=right.kind, sound="")
    merged = with_lines(joined, _merged_lines(left, right, guide.max_cpl), guide)
    return kept_up(document, document.splice(first, 2, [merged]))
