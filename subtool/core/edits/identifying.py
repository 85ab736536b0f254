"""How a guide shows who speaks: labels, colours, dashes and italics, all derived from the speakers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from operator import attrgetter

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


def looks_for(turns: Sequence[Turn], document: Document) -> Iterator[SpeakerLook]:
    """Work out the look of each turn of a whole programme, but for the dashes of shared captions."""
    guide, colours = document.settings.guide, _colours(turns, document)
    speakers = {speaker.id: speaker for speaker in document.speakers}
    speakers |= {turn.speaker: Speaker(turn.speaker) for turn in turns if turn.speaker not in speakers}
    styles = {id: _style(speaker, colours.get(id, ""), guide) for id, speaker in speakers.items()}
    labels = {id: label_for(speaker, guide) for id, speaker in speakers.items()}
    last_heard: dict[str, int] = {}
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


def identify(document: Document, locked_too: bool = False) -> Document:
    """Give each cue the guide's look for its speakers. One that had that look keeps any changes by hand."""
    guide, is_shown = document.settings.guide, _shows_speakers(document)
    if not (is_shown or any(cue.looks for cue in document.cues)):
        return document
    turns = [_turns(cue) for cue in document.cues]
    looks = looks_for([turn for own in turns for turn in own], document)
    cues = []
    for cue, own in zip(document.cues, turns, strict=True):
        wanted = in_cue(cue, list(islice(looks, len(own))), guide)
        if wanted != cue.looks and (is_shown or cue.looks) and (locked_too or not cue.locked):
            cue = with_looks(without_looks(cue), wanted)
        cues.append(cue if is_shown or not cue.looks or cue.locked else replace(cue, looks=()))
    return document if cues == list(document.cues) else document.with_track(cues=tuple(cues))


def _only_typed(before: Document, after: Document) -> bool:
    """Whether an edit left all that looks depend on as it was, as a keystroke does."""
    if before.speakers != after.speakers or before.settings != after.settings:
        return False
    first, old_end, new_end = differing(before.cues, after.cues)
    old, new = before.cues[first:old_end], after.cues[first:new_end]
    return len(old) == len(new) and all(
        (_turns(one), one.looks, one.role, one.locked)
        == (_turns(other), other.looks, other.role, other.locked)
        for one, other in zip(old, new, strict=True)
    )


def kept_up(before: Document, after: Document) -> Document:
    """Bring the looks up to date after an edit. Opened subtitles that have none stay as they are."""
    if before.track.id != after.track.id or _only_typed(before, after):
        return after
    tracks = filter(None, (before.track, after.track, after.template))
    return identify(after) if any(any(map(_LOOKS, track.cues)) for track in tracks) else after
