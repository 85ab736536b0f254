"""Italics, colours, dialogue dashes, and how a guide shows whose voice or what sound a cue is."""

from dataclasses import replace
from operator import attrgetter
from typing import Literal

import regex

from subtool.core.edits.by_hand import with_text
from subtool.core.edits.identifying import identify
from subtool.core.edits.uncolouring import without_barred_colours
from subtool.core.edits.written_looks import with_speakers_by_colour, with_written_looks
from subtool.core.model.cue import Cue, Role
from subtool.core.model.document import Document
from subtool.core.model.guide import Guide
from subtool.core.model.spans import Span, tidy_spans, without_stretch
from subtool.core.text.label_looks import is_label, label_words, written
from subtool.core.text.looks import with_looks, without_looks
from subtool.core.text.words import locate_words

# What a cue can be marked as: the role of its speech, or its kind where it is not speech.
Marking = Role | Literal["sound", "music"]

COLOURS = {
    "white": "",  # what a caption is anyway
    "yellow": "#ffff00",
    "cyan": "#00ffff",
    "green": "#00ff00",
    "magenta": "#ff00ff",
    "red": "#ff0000",
}
# The French regulator's charter.
_COLOUR_CODE = {"off_screen": "yellow", "narrator": "cyan", "sound": "red", "music": "magenta"}
_IN_ITALICS = ("off_screen", "narrator", "music")
_SPEAKER_KEYS = attrgetter(
    "speaker_label",
    "label_again_after",
    "speaker_colours",
    "dash_at_each_change",
    "colour_code",
    "dashes",
    "colours",
)
_WRAPPED = regex.compile(r"\[([^][]*)\]|♪ ?([^♪]*?) ?♪")


def _styled(cue: Cue, span: Span, present: bool) -> Cue:
    """With the span in the place of whatever its stretch had of that style, or with nothing there."""
    spans = [span] if present else []
    for old in cue.spans:
        if old.style == span.style:
            spans += without_stretch(old, span.start, span.end)
        else:
            spans.append(old)
    return replace(cue, spans=tidy_spans((s for s in spans if s.start < s.end), cue.text), edited=True)


def is_italic(cue: Cue, start: int = 0, end: int | None = None) -> bool:
    italic = {at for span in cue.spans if span.style == "italic" for at in range(span.start, span.end)}
    letters = (at for at in range(len(cue.text))[start:end] if not cue.text[at].isspace())
    return bool(italic) and italic.issuperset(letters)


def with_italics(cue: Cue, italic: bool, start: int = 0, end: int | None = None) -> Cue:
    return _styled(cue, Span(start, len(cue.text) if end is None else end, "italic"), italic)


def with_colour(cue: Cue, name: str, start: int = 0, end: int | None = None) -> Cue:
    span = Span(start, len(cue.text) if end is None else end, "color", COLOURS[name])
    return _styled(cue, span, bool(span.value))


def toggle_dashes(cue: Cue, guide: Guide) -> Cue:
    """Give each line a speaker's dash, as the guide writes them, or take the dashes away."""
    lines = [(line, places[0]) for line in cue.lines if (places := locate_words(line))]
    if any(dashed for _, (_, _, dashed) in lines):
        texts = [line[start:] if dashed else line for line, (start, _, dashed) in lines]
    else:
        texts = [guide.dash + line for line, _ in lines]
        if len(lines) > 1:
            texts[0] = guide.dashes[0] + lines[0][0]
    return replace(with_text(cue, "\n".join(texts)), edited=True)


def marking_of(cue: Cue) -> Marking:
    return cue.role if cue.kind == "speech" else cue.kind


def _without_look(cue: Cue, marking: Marking) -> Cue:
    """Take away whatever any guide adds to a cue that is marked so."""
    if wrapped := _WRAPPED.fullmatch(cue.text):
        cue = with_text(cue, wrapped[1] or wrapped[2] or "")
    colour = COLOURS[_COLOUR_CODE.get(marking, "white")]
    cue = replace(cue, spans=tuple(span for span in cue.spans if not colour or span.value != colour))
    return with_italics(cue, False) if marking in _IN_ITALICS and is_italic(cue) else cue


def mark(cue: Cue, marking: Marking, guide: Guide) -> Cue:
    """Store what a cue is, and give it the guide's look for that in the place of any earlier one."""
    marked = _marked(without_looks(cue), marking, guide)
    if marking != "on_screen" or not cue.looks:
        return marked
    # It is an exception to its speaker's role: the record stays, so that the look is not put back.
    seen = [
        replace(look, italic=False, colour="" if guide.colour_code else look.colour) for look in cue.looks
    ]
    return replace(with_looks(marked, seen), looks=cue.looks)


def _marked(cue: Cue, marking: Marking, guide: Guide) -> Cue:
    describes = marking == "sound" or (marking == cue.kind == "music" and is_label(cue))  # not a lyric
    cue = _without_look(_without_look(_as_words(cue, guide), marking_of(cue)), marking)
    if marking == "sound" or marking == "music":
        cue = replace(cue, kind=marking, role="on_screen", sound=cue.text if describes else "")
    else:
        cue = replace(cue, kind="speech", role=marking, sound="")
    if describes:
        cue = with_text(cue, written(cue.text, guide))
    elif marking == "music" and not guide.colour_code:
        cue = with_text(cue, f"♪ {cue.text} ♪")
    if guide.colour_code:
        return with_colour(cue, _COLOUR_CODE.get(marking, "white"))
    return with_italics(cue, marking in _IN_ITALICS and not describes)


def _as_words(cue: Cue, guide: Guide) -> Cue:
    return with_text(cue, label_words(cue, guide)) if is_label(cue) else cue


def with_guide(document: Document, guide: Guide) -> Document:
    """Change the active track's guide, and with it the look of speakers and of the cues that are marked."""
    old, new = document.settings.guide, guide.for_language(document.settings.language)
    if _SPEAKER_KEYS(old) == _SPEAKER_KEYS(new):
        return with_marks_of(document, guide)
    return with_speakers_shown(with_marks_of(with_written_looks(document), guide))


def with_speakers_shown(document: Document) -> Document:
    """Show who speaks as the guide does, also in opened subtitles."""
    shown = identify(with_written_looks(with_speakers_by_colour(document)), locked_too=True)
    return without_barred_colours(shown)


def with_marks_of(document: Document, guide: Guide) -> Document:
    """Change the guide and the look of the marked cues, and leave that of speakers."""
    old, changed = document.settings.guide, document.with_settings(guide=guide)
    if (guide.colour_code, guide.sound_label) == (old.colour_code, old.sound_label):
        return changed

    def remarked(cue: Cue) -> Cue:
        if is_label(cue) and cue.text:
            relabelled = mark(_as_words(cue, old), marking_of(cue), guide)
            return replace(relabelled, edited=cue.edited) if cue.sound else relabelled  # a proposal stays one
        is_alike = marking_of(cue) == "on_screen" or guide.colour_code == old.colour_code
        return cue if is_alike else mark(cue, marking_of(cue), guide)

    return changed.with_cues(map(remarked, changed.cues))
