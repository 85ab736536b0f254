"""Taking speakers' colours out of opened subtitles. Where a colour showed another speaker, a dash does."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import regex

from subtool.core.edits.by_hand import with_lines
from subtool.core.model.colours import WHITE, hex_colour
from subtool.core.model.cue import Cue, Word
from subtool.core.model.document import Document
from subtool.core.model.guide import Guide
from subtool.core.text.spoken import shown_words
from subtool.core.text.words import has_final_mark, join_words, locate_words, starts_in_lower_case

_OF_SPEAKERS = {"#ffff00", "#00ffff", "#00ff00", "#008000"}  # teletext's, and the web's idea of green
_BEFORE_A_NAME = regex.compile(r"\W*(?:(?:\p{Lu}\.-?)+|(?:Mrs?|Ms|Mme|Dr|Prof|St|Sra?|Sgt|Lt)\.)")
_BREAKS_OFF = ("-", "–", "—", "]", "♪")  # an interruption, or the end of a sound or a lyric


def _colour(word: Word) -> str:
    return next((hex_colour(span.value) for span in word.spans if span.style == "color"), WHITE)


def word_lines(cue: Cue) -> list[int]:
    """Find the line of each of a cue's words."""
    return [cue.text.count("\n", 0, start) for start, _, _ in locate_words(cue.text)]


def colour_turns(words: Sequence[Word]) -> set[int]:
    """Find the words where another colour takes over whole sentences, unlike one for emphasis."""

    def is_edge(at: int) -> bool:
        if at in (0, len(words)):
            return True
        last = words[at - 1].text
        ends = has_final_mark(last) and not _BEFORE_A_NAME.fullmatch(last)
        runs_on = starts_in_lower_case(words[at].text) and not words[at].text.startswith(("[", "("))
        return (ends or last.endswith(_BREAKS_OFF)) and not runs_on

    changes = [at for at in range(1, len(words)) if _colour(words[at]) != _colour(words[at - 1])]
    runs = pairwise(pairwise([0, *changes, len(words)]))
    return {at for (start, at), (_, stop) in runs if is_edge(start) and is_edge(at) and is_edge(stop)}


def uncoloured(word: Word, opens_turn: bool, colours: Collection[str] | None = None) -> Word:
    """Take these colours, or else all, from a word."""
    spans = (
        span
        for span in word.spans
        if span.style != "color" or (colours is not None and hex_colour(span.value) not in colours)
    )
    return replace(word, spans=tuple(spans), turn=word.turn or opens_turn)


def with_a_line_each(cue: Cue, words: Mapping[int, Word], guide: Guide) -> Cue:
    """Give a cue these of its words, by their index, on their own lines unless two speakers share one."""
    line_of, order = word_lines(cue), list(words)
    shares_a_line = any(words[at].turn and line_of[at] == line_of[last] for last, at in pairwise(order))
    starts = [place for place, at in enumerate(order) if place == 0 or words[at].turn]
    lines = []
    for start, stop in pairwise([*starts, len(order)]):
        turn = order[start:stop]
        whole = [words[at] for at in turn]
        if shares_a_line and guide.length(guide.dash + join_words(whole)) <= guide.max_cpl:
            lines.append(whole)
        else:
            lines += ([words[at] for at in line] for _, line in groupby(turn, line_of.__getitem__))
    return with_lines(replace(cue, speaker=lines[0][0].speaker), lines, guide)


def has_outgrown(changed: Cue, cue: Cue, guide: Guide) -> bool:
    """Whether a change to a cue has added lines beyond those that the guide allows."""
    return len(changed.lines) > max(len(cue.lines), guide.max_lines)


def _barred(guide: Guide) -> set[str]:
    """Find the speakers' colours that a guide does not allow."""
    return _OF_SPEAKERS - set(map(hex_colour, guide.colours)) if guide.colours else set()


def in_allowed_colours(cue: Cue, guide: Guide) -> Cue:
    """Rid a cue of another guide's colours for speakers, unless that takes dashes that it cannot have."""
    barred = _barred(guide)
    if not any(span.style == "color" and hex_colour(span.value) in barred for span in cue.spans):
        return cue
    words = shown_words(cue)
    turns = colour_turns(words)
    if any(not words[at].turn for at in turns):
        plain = {at: uncoloured(word, at in turns, barred) for at, word in enumerate(words)}
        dashed = with_a_line_each(cue, plain, guide)
        return cue if cue.locked or has_outgrown(dashed, cue, guide) else dashed
    spans = (span for span in cue.spans if span.style != "color" or hex_colour(span.value) not in barred)
    return replace(cue, spans=tuple(spans))


def without_barred_colours(document: Document) -> Document:
    """Rid the cues of the speakers' colours that their guide does not allow."""
    guide = document.settings.guide
    if not _barred(guide):
        return document
    return document.with_track(cues=tuple(in_allowed_colours(cue, guide) for cue in document.cues))


def with_turns_for_colours(document: Document) -> Document:
    """Do the same for a transcript that was read from subtitles, so that Generate parts its speakers."""
    barred, words = _barred(document.settings.guide), document.transcript.words
    if not (barred and any(word.spans and _colour(word) in barred for word in words)):
        return document
    turns = colour_turns(words)
    plain = tuple(uncoloured(word, at in turns, barred) for at, word in enumerate(words))
    return replace(document, transcript=replace(document.transcript, words=plain))
