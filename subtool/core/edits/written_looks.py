"""Recognising the labels and colours of opened subtitles as their speakers'."""

from dataclasses import replace
from itertools import count, pairwise

from subtool.core.edits.identifying import palette_of
from subtool.core.edits.speakers import spoken_by
from subtool.core.edits.uncolouring import colour_turns, word_lines
from subtool.core.model.colours import WHITE, hex_colour
from subtool.core.model.cue import Cue, SpeakerLook
from subtool.core.model.document import Document
from subtool.core.model.looks import Speaker, voice_id
from subtool.core.text.looks import is_speech, names, own_labels, turn_lines
from subtool.core.text.spoken import shown_words


def line_colours(cue: Cue) -> list[str]:
    """Find the colour of each line. Empty for one that has several."""
    colours = [WHITE] * len(cue.text)
    for span in (span for span in cue.spans if span.style == "color"):
        colours[span.start : span.end] = [hex_colour(span.value)] * (span.end - span.start)
    lines: list[set[str]] = [set()]
    for character, colour in zip(cue.text, colours, strict=False):
        if character == "\n":
            lines.append(set())
        elif character.isalnum():
            lines[-1].add(colour)
    return [line.pop() if len(line) == 1 else "" for line in lines]


def colour_changes(cue: Cue) -> set[int]:
    """Find the lines that have another colour than the one above, as another speaker's have."""
    colours = enumerate(pairwise(line_colours(cue)), 1)
    return {line for line, (above, own) in colours if above and own and above != own}


def _colours_of_speakers(cue: Cue) -> list[str]:
    """Find the colour of each line, or of none if it changes inside a sentence, as for emphasis."""
    colours = line_colours(cue) if is_speech(cue) else []
    changes = {line for line in range(1, len(colours)) if colours[line] != colours[line - 1]}
    if not changes:
        return colours
    words, line_of = shown_words(cue), word_lines(cue)
    turns = colour_turns(words) | {at for at, word in enumerate(words) if word.turn}
    return colours if changes <= {line_of[at] for at in turns} else []


def with_speakers_by_colour(document: Document) -> Document:
    """Make a speaker of each colour, where the guide gives speakers colours and the file names nobody."""
    palette = palette_of(document.settings.guide)
    if document.speakers or not palette:
        return document
    lines = [_colours_of_speakers(cue) for cue in document.cues]
    used = [colour for colour in dict.fromkeys(each for own in lines for each in own) if colour in palette]
    if len(used) < 2:
        return document
    ids = dict(zip(used, map(voice_id, count(1)), strict=False))
    cues = (
        spoken_by(cue, [ids.get(colour, "") for colour in own])
        for cue, own in zip(document.cues, lines, strict=True)
    )
    speakers = tuple(Speaker(id, colour=colour) for colour, id in ids.items())
    return replace(document.with_cues(cues), speakers=speakers)


def _own_colours(document: Document) -> dict[str, str]:
    """Find the speakers whose lines all have one of the guide's colours, unless the file is all white."""
    seen: dict[str, set[str]] = {}
    palette = palette_of(document.settings.guide)
    for cue in filter(is_speech, document.cues if palette else ()):
        for speaker, colour in zip(cue.speakers, line_colours(cue), strict=True):
            seen.setdefault(speaker, set()).add(colour)
    own = {id: min(colours) for id, colours in seen.items() if id and len(colours) == 1}
    own = {id: colour for id, colour in own.items() if colour in palette}
    return own if set(own.values()) - {WHITE} else {}


def _labelled(document: Document) -> set[str]:
    """Find the speakers whom the file's own labels name."""
    titles = {speaker.id: speaker.title for speaker in document.speakers}
    labels = (each for cue in document.cues for each in own_labels(cue))
    return {speaker for speaker, _, label in labels if names(label, titles.get(speaker, ""))}


def _read(cue: Cue, labelled: set[str], colours: dict[str, str]) -> Cue:
    speakers = [cue.speakers[lines.start] for lines in turn_lines(cue)]
    looks = tuple(SpeakerLook(id, colour=colours.get(id, "").replace(WHITE, "")) for id in speakers)
    unlabelled = tuple(dict.fromkeys((*cue.unlabelled, *(id for id in speakers if id in labelled))))
    return replace(cue, looks=looks if any(look.colour for look in looks) else (), unlabelled=unlabelled)


def with_written_looks(document: Document) -> Document:
    """Take an opened file's colours for its speakers' own. Those whom it labels get no more labels."""
    if not document.speakers or any(cue.looks for cue in document.cues):
        return document
    labelled, colours = _labelled(document), _own_colours(document)
    if not (labelled or colours):
        return document
    speakers = tuple(replace(each, colour=colours.get(each.id, each.colour)) for each in document.speakers)
    cues = tuple(_read(cue, labelled, colours) for cue in document.cues)
    return replace(document, speakers=speakers).with_track(cues=cues)
