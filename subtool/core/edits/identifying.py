"""How a guide shows who speaks: labels, colours, dashes and italics, all derived from the speakers."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from subtool.core.edits.apart import why_apart
from subtool.core.edits.speaker_colours import SCENE, Turn, share_colours
from subtool.core.model.colours import ROLE_COLOURS, WHITE, hex_colour
from subtool.core.model.cue import Cue, SpeakerLook
from subtool.core.model.difference import differing
from subtool.core.model.document import Document
from subtool.core.model.guide import Guide
from subtool.core.model.looks import Speaker, is_a_name
from subtool.core.text.looks import is_speech, turn_lines, with_looks, without_looks
from subtool.core.text.roles import as_description

_LOOKS = attrgetter("looks")
_MANY_CUES = 1000  # beyond which going through them all at each edit would be felt
_STRAYING = 10_000  # ms by which speech may lie outside its cue


def label_for(speaker: Speaker, guide: Guide) -> str:
    """Write a speaker's label as the guide does. A voice with no name has none."""
    name = speaker.name
    if not is_a_name(name):
        return ""
    if name == speaker.id and name.isupper() and re.search("[AEIOUY]", name):  # as scripts write them
        name = re.sub(r"\w{2,}", lambda word: word[0].capitalize(), name)
    if guide.speaker_label.startswith(("[", "(")):
        name = as_description(name, is_typed=speaker.name != speaker.id)
    return guide.speaker_label.format(name=name, NAME=name.upper())


def palette_of(guide: Guide) -> list[str]:
    return [hex_colour(colour) for colour in guide.speaker_colours]


def _colours(turns: Sequence[Turn], document: Document) -> dict[str, str]:
    palette = palette_of(document.settings.guide)
    chosen = {speaker.id: speaker.colour for speaker in document.speakers}
    if palette and document.template:  # a translation's speakers keep their colours, though its times differ
        sources = [turn for cue in document.template.cues for turn in _turns(cue)]
        chosen |= share_colours(sources, palette, chosen)
    return share_colours(turns, palette, chosen) if palette else {}


def _style(speaker: Speaker, colour: str, guide: Guide) -> SpeakerLook:
    """Make the look that all of a speaker's lines have."""
    is_unseen = speaker.role != "on_screen"
    if guide.colour_code and is_unseen:
        return SpeakerLook(speaker.id, colour=ROLE_COLOURS[speaker.role])
    return SpeakerLook(speaker.id, colour="" if colour == WHITE else colour, italic=is_unseen)


def _is_a_change(before: Turn, turn: Turn) -> bool:
    return before.speaker != turn.speaker if before.speaker and turn.speaker else turn.is_marked


class _Context(NamedTuple):
    """What the rest of a programme settles for a stretch of it."""

    colours: Mapping[str, str]
    heard: Collection[str] = ()  # the speakers who spoke long before


def looks_for(turns: Sequence[Turn], document: Document) -> Iterator[SpeakerLook]:
    """Work out the look of each turn of a whole programme, but for the dashes of shared captions."""
    return _looks(turns, document, _Context(_colours(turns, document)))


def _looks(turns: Sequence[Turn], document: Document, context: _Context) -> Iterator[SpeakerLook]:
    guide, colours = document.settings.guide, context.colours
    speakers = {speaker.id: speaker for speaker in document.speakers}
    speakers |= {turn.speaker: Speaker(turn.speaker) for turn in turns if turn.speaker not in speakers}
    styles = {id: _style(speaker, colours.get(id, ""), guide) for id, speaker in speakers.items()}
    labels = {id: label_for(speaker, guide) for id, speaker in speakers.items()}
    last_heard = dict.fromkeys(context.heard, -math.inf)
    before: Turn | None = None
    for turn in turns:
        look, changes = styles[turn.speaker], before is not None and _is_a_change(before, turn)
        if before and changes:
            is_alike = styles[before.speaker].colour == look.colour and turn.start - before.end < SCENE
            if guide.dash_at_each_change or (guide.speaker_colours and is_alike):
                look = replace(look, dash=guide.dash)
        is_new = turn.speaker not in last_heard
        away = 0 if is_new else max(turn.start - last_heard[turn.speaker], 0)
        if (is_new or (changes and away >= guide.label_again_after)) and not document.settings.strip_notes:
            look = replace(look, label=labels[turn.speaker])
        yield replace(look, dash="") if look.label.endswith("\n") else look
        last_heard[turn.speaker] = turn.end
        if turn.speaker or turn.is_marked or before is None:
            before = turn


def _turns(cue: Cue) -> list[Turn]:
    """List a cue's turns, each with the times of all its speech. Sounds and signs have none."""
    if not is_speech(cue) or why_apart(cue) == "sign":
        return []
    start, end = (cue.spoken[0].start, cue.spoken[-1].end) if cue.spoken else (cue.start, cue.end)
    first, *others = (cue.speakers[lines.start] for lines in turn_lines(cue))
    is_marked = bool(cue.spoken) and cue.spoken[0].turn
    return [Turn(first, start, end, is_marked), *(Turn(speaker, start, end, True) for speaker in others)]


def speaker_colours(document: Document) -> dict[str, str]:
    """Find the colour of each speaker's captions. Empty under a guide that gives them none."""
    if not document.settings.guide.speaker_colours:
        return {}
    return _colours([turn for cue in document.cues for turn in _turns(cue)], document)


def in_cue(cue: Cue, looks: Sequence[SpeakerLook], guide: Guide) -> tuple[SpeakerLook, ...]:
    """Fit the looks of its turns to a cue, which may be shared, or marked or labelled by hand."""
    fitted = []
    for at, look in enumerate(looks):
        if look.speaker in cue.unlabelled:
            look = replace(look, label="")
        if cue.role != "on_screen":
            look = replace(look, italic=False, colour="" if guide.colour_code else look.colour)
        if len(looks) > 1 and not look.label.endswith("\n"):
            lacks_dash = at and not look.dash and look.speaker == looks[at - 1].speaker
            if lacks_dash or not guide.marks_changes:
                look = replace(look, dash=guide.dashes[min(at, 1)])
        fitted.append(look)
    is_plain = len(fitted) == 1 and fitted[0] == SpeakerLook(fitted[0].speaker)
    return () if is_plain else tuple(fitted)


def _shows_speakers(document: Document) -> bool:
    guide = document.settings.guide
    has_roles = any(speaker.role != "on_screen" for speaker in document.speakers)
    return bool(guide.speaker_label) or guide.marks_changes or has_roles


def _identified(
    cues: Sequence[Cue], document: Document, locked_too: bool, context: _Context | None = None
) -> Iterator[Cue]:
    """Give their looks to all of a programme's cues, or to a stretch of them that has this context."""
    guide, is_shown = document.settings.guide, _shows_speakers(document)
    turns = [_turns(cue) for cue in cues]
    in_order = [turn for own in turns for turn in own]
    looks = _looks(in_order, document, context) if context else looks_for(in_order, document)
    for cue, own in zip(cues, turns, strict=True):
        wanted = in_cue(cue, list(islice(looks, len(own))), guide)
        if wanted != cue.looks and (is_shown or cue.looks) and (locked_too or not cue.locked):
            cue = with_looks(without_looks(cue), wanted)
        yield cue if is_shown or not cue.looks or cue.locked else replace(cue, looks=())


def identify(document: Document, locked_too: bool = False) -> Document:
    """Give each cue the guide's look for its speakers. One that had that look keeps any changes by hand."""
    if not (_shows_speakers(document) or any(cue.looks for cue in document.cues)):
        return document
    cues = tuple(_identified(document.cues, document, locked_too))
    return document if cues == document.cues else document.with_track(cues=cues)


def _within_reach(cues: Sequence[Cue], indices: range, time: int, reach: int) -> int:
    """Count the cues, in one direction from an edit at this time, that bear on its looks or it on theirs."""
    for count, at in enumerate(indices, 1):
        is_far = min(abs(cues[at].start - time), abs(cues[at].end - time)) > reach
        if is_far and any(turn.speaker or turn.is_marked for turn in _turns(cues[at])):
            return count
    return len(indices)


def _speakers(cues: Iterable[Cue]) -> set[str]:
    return {turn.speaker for cue in cues for turn in _turns(cue)}


def _spoken_by(speaker: str, cues: Iterable[Cue]) -> Iterator[Cue]:
    own = (cue for cue in cues if cue.speaker == speaker or speaker in cue.line_speakers)
    return (cue for cue in own if speaker in _speakers([cue]))


def _colour_so_far(speaker: str, document: Document) -> str | None:
    """Find the colour that a speaker's captions have. None if the speaker has none to tell by."""
    if not (speaker and document.settings.guide.speaker_colours):
        return ""
    for cue in _spoken_by(speaker, document.cues):
        if not cue.locked:
            return next((look.colour for look in cue.looks if look.speaker == speaker), "") or WHITE
    return None


def _identified_nearby(before: Document, after: Document, old: Sequence[Cue], span: range) -> Document | None:
    """Bring up to date only the looks around a span that replaced `old` cues. None if that will not do.

    The speakers keep their colours, though the edit may have changed who is heard most.
    """
    cues, first, new_end = after.cues, span.start, span.stop
    new = cues[first:new_end]
    if not 0 < len(old) + len(new) <= _MANY_CUES:
        return None
    if not all(any(_spoken_by(each, cues[:first])) for each in _speakers(old) ^ _speakers(new)):
        return None  # somebody is first heard elsewhere now
    reach = max(after.settings.guide.label_again_after, SCENE) + _STRAYING
    start, end = min(cue.start for cue in (*old, *new)), max(cue.end for cue in (*old, *new))
    low = first - _within_reach(cues, range(first)[::-1], start, reach)
    high = new_end + _within_reach(cues, range(new_end, len(cues)), end, reach)
    colours = {speaker: _colour_so_far(speaker, before) for speaker in _speakers(cues[low:high])}
    known = {speaker: colour for speaker, colour in colours.items() if colour is not None}
    if len(known) < len(colours):
        return None
    context = _Context(known, [each for each in known if any(_spoken_by(each, cues[:low]))])
    shown = tuple(_identified(cues[low:high], after, False, context))[first - low :]
    return after if shown == cues[first:high] else after.with_track(cues=cues[:first] + shown + cues[high:])


def _only_typed(old: Sequence[Cue], new: Sequence[Cue]) -> bool:
    """Whether an edit left all in the cues that looks depend on as it was, as a keystroke does."""
    return len(old) == len(new) and all(
        (_turns(one), one.looks, one.role, one.locked)
        == (_turns(other), other.looks, other.role, other.locked)
        for one, other in zip(old, new, strict=True)
    )


def kept_up(before: Document, after: Document) -> Document:
    """Bring the looks up to date after an edit. Opened subtitles that have none stay as they are."""
    if before.track.id != after.track.id:
        return after
    is_of_cues = before.speakers == after.speakers and before.settings == after.settings
    first, old_end, new_end = differing(before.cues, after.cues)
    old = before.cues[first:old_end]
    if is_of_cues and _only_typed(old, after.cues[first:new_end]):
        return after
    if not any(map(_LOOKS, chain(old, after.cues, after.template.cues if after.template else ()))):
        return after
    if is_of_cues and len(after.cues) > _MANY_CUES and any(map(_LOOKS, before.cues)):
        return _identified_nearby(before, after, old, range(first, new_end)) or identify(after)
    return identify(after)
