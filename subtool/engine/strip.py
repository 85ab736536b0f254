"""Turning closed captions into plain subtitles: no sounds, and no labels or colours for speakers."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import regex

from subtool.core.edits.apart import why_apart
from subtool.core.edits.styling import with_guide
from subtool.core.edits.uncolouring import (
    colour_turns,
    has_outgrown,
    uncoloured,
    with_a_line_each,
    word_lines,
)
from subtool.core.edits.written_looks import line_colours
from subtool.core.model.colours import ROLE_COLOURS
from subtool.core.model.cue import Cue, Word
from subtool.core.model.document import START, Document
from subtool.core.model.guide import Guide
from subtool.core.model.language import Language
from subtool.core.text.label_looks import is_label, without_signs
from subtool.core.text.shape import NOTES
from subtool.core.text.spoken import shown_words
from subtool.core.text.words import dash_end, has_final_mark, join_words, locate_words
from subtool.engine.language import rules_for
from subtool.engine.sound_labels import labels_to_strip
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.engine.written_labels import WrittenLabels, is_ended

_BETWEEN_ASTERISKS = regex.compile(r"\* [^*]+ \*")
_NAME_ALONE = regex.compile(r"\(\p{Lu}[^()]*\)")
_ONLY_NOTES = regex.compile(rf"[\s.…-]*[{NOTES}][{NOTES}\s.…-]*(?:\[[^][]*\][{NOTES}\s]*)?")
_SMALL_LABEL = regex.compile(r"\(\p{Ll}[\w'’-]*(?:,?\s[\w'’-]+){0,3}\)(?!\s*[\p{Ll}.,;:?!])")


def _is_only_a_sound(cue: Cue, guide: Guide, language: Language) -> bool:
    """Whether a cue only describes a sound, also where its file could not say so."""
    if is_label(cue) or _BETWEEN_ASTERISKS.fullmatch(cue.text) or _ONLY_NOTES.fullmatch(cue.text):
        return True
    words, colours = without_signs(cue.text, guide), set(line_colours(cue))
    is_listed = words.casefold() in map(str.casefold, language.sounds.values())
    if guide.colour_code and colours == {ROLE_COLOURS["music"]}:  # which lyrics have too
        return is_listed
    if guide.colour_code:
        return colours == {ROLE_COLOURS["sound"]}
    in_capitals = "{SOUND}" in guide.sound_label and words.isupper() and not has_final_mark(words)
    return in_capitals and is_listed


def _small_labels(cue: Cue, before: str) -> list[range]:
    """Find labels such as "(sighs)". A spoken aside in lower case is inside a sentence, and they are not."""
    found = _SMALL_LABEL.finditer(cue.text)
    return [range(*each.span()) for each in found if is_ended(before + cue.text[: each.start()])]


def _turns(cue: Cue, labels: Iterable[range], guide: Guide) -> set[int]:
    """Find the words where a label or a name on the line above shows a new speaker."""
    starts, line_of = [start for start, _, _ in locate_words(cue.text)], word_lines(cue)
    turns = {bisect_left(starts, label.stop) for label in labels}
    if guide.speaker_label.endswith("\n"):
        named = (line for line, above in enumerate(cue.lines[:-1], 1) if _NAME_ALONE.fullmatch(above))
        turns |= {bisect_left(line_of, line) for line in named}
    return turns


def _within(cue: Cue, stretches: Sequence[range]) -> list[int]:
    """Find the words that start in these stretches of a cue's text."""
    starts = (start for start, _, _ in locate_words(cue.text))
    return [at for at, start in enumerate(starts) if any(start in stretch for stretch in stretches)]


def _without_sounds(words: Mapping[int, Word], small: Collection[int], language: Language) -> dict[int, Word]:
    """Take the sound labels out of words that are given by their index in a cue."""
    indices, said = list(words), list(words.values())
    dropped = [Shortening(label.start, label.stop) for label in labels_to_strip(said)]
    dropped += [Shortening(place, place + 1) for place, at in enumerate(indices) if at in small]
    kept = apply_edits(said, range(len(said)), sorted(dropped, key=START), language, careful=False) or {}
    return {indices[place]: word for place, word in kept.items()}


def _stripped(cue: Cue, before: str, guide: Guide, language: Language, written: WrittenLabels) -> Cue | None:
    """Take a cue's labels and colours out. Where they parted two speakers, dashes do."""
    words = shown_words(cue)
    said, small, has_look = dict(enumerate(words)), list[int](), False
    by_colour = set[int]()
    if why_apart(cue) in ("", "place"):  # the colours and capitals of a sign are its own
        labels, small = written.of(cue), _within(cue, _small_labels(cue, before))
        turns, names = _turns(cue, labels, guide), _within(cue, labels)
        by_colour = colour_turns(words)
        said = {at: uncoloured(word, at in turns) for at, word in said.items() if at not in names}
        has_lone_dash = guide.dash_at_each_change and dash_end(cue.text) > 0
        has_look = has_lone_dash or any(span.style == "color" for span in cue.spans)
    kept = _without_sounds(said, small, language)
    if len(kept) == len(words) and not (has_look and words):
        return cue
    if len(kept) < len(words) and not any(map(str.isalnum, join_words(list(kept.values())))):
        return None
    parted = {at: replace(word, turn=word.turn or at in by_colour) for at, word in said.items()}
    dashed = with_a_line_each(cue, _without_sounds(parted, small, language), guide)
    return with_a_line_each(cue, kept, guide) if has_outgrown(dashed, cue, guide) else dashed


def with_plain_guide(document: Document) -> Document:
    """Keep the guide's limits, without all that it asks for viewers who cannot hear."""
    guide = replace(
        document.settings.guide,
        sdh=False,
        speaker_label="",
        speaker_colours=(),
        dash_at_each_change=False,
        colour_code=False,
    )
    return with_guide(document, guide).with_settings(strip_notes=True)


def made_plain(document: Document) -> Document:
    """Make plain subtitles of every cue that is not locked. The spoken words keep their lines and times."""
    guide, language = document.settings.guide, rules_for(document.settings)
    spoken = (cue for cue in document.cues if cue.locked or not _is_only_a_sound(cue, guide, language))
    document = with_plain_guide(document.with_cues(spoken))
    before, written = ["\n", *(f"{cue.text}\n" for cue in document.cues)], WrittenLabels(document)
    cues = (
        cue if cue.locked else _stripped(cue, text, guide, language, written)
        for cue, text in zip(document.cues, before, strict=False)
    )
    return document.with_cues(filter(None, cues))
