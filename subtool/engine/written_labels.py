"""Telling a speaker's label in opened subtitles, "ANNA:", from speech that looks like one, "NASA:"."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import regex

from subtool.core.model.cue import Cue
from subtool.core.model.document import Document
from subtool.core.text.roles import is_description
from subtool.core.text.shape import NOTES, labelled_lines, opening_label
from subtool.core.text.words import has_final_mark, locate_words, starts_in_lower_case
from subtool.formats.transcripts.typed.lexicon import is_acronym, names_a_person
from subtool.formats.transcripts.typed.names import is_name, is_role, plain_name

_ENDS_IN_A_SIGN = regex.compile(rf"(?:[\]){NOTES}]|\n[-–—])\s*\Z")  # of a label, a lyric or a turn
_IN_CAPITALS = regex.compile(r"\b\p{Lu}{2,}\b(?![^][()]*[])])")  # outside brackets
_DEVICES = ("TV", "PA", "GPS", "DJ", "MC")  # initials that speak
_TITLES = ("MR", "MRS", "MS", "DR", "M", "MME")


class _Label(NamedTuple):
    span: range  # of the cue's text
    name: str  # empty for a bare ">>"
    is_marked: bool  # by ">>" or a manner such as "(ON RADIO)", which speech never has
    speech: str  # what follows it in the cue


def is_ended(text: str) -> bool:
    """Whether what follows a text starts afresh."""
    return not text.strip() or has_final_mark(text) or bool(_ENDS_IN_A_SIGN.search(text))


def _candidates(cue: Cue) -> Iterator[_Label]:
    """Find what may be labels: at the start of a line, after a dash, or where a sentence has ended."""
    if not any(sign in cue.text for sign in ":：>"):
        return
    lines, done = set(labelled_lines(cue.text)), 0
    for start, _, turn in locate_words(cue.text):
        before = cue.text[:start].rstrip(" ")
        if start < done or not (turn or start in lines or is_ended(before) or before.endswith(("--", "—"))):
            continue
        label = opening_label(cue.text[start:])
        is_bracketed = label.startswith(("[", "("))  # those go as sound labels do
        if label.endswith((":", "：", ">")) and not is_bracketed:
            name, *manner = regex.split(r"[(\[]", label.lstrip("> "))
            done = start + len(label)
            is_marked = bool(manner) or label.startswith(">>")
            yield _Label(range(start, done), plain_name(name), is_marked, cue.text[done:].lstrip())


class WrittenLabels:
    """Judges each label by the whole programme. In doubt it is speech, and stays."""

    def __init__(self, document: Document) -> None:
        self._cues = document.cues
        self._speakers = {speaker.title.casefold() for speaker in document.speakers}
        self._found = {cue.id: list(_candidates(cue)) for cue in document.cues}
        labels = (label for own in self._found.values() for label in own)
        self._counts = Counter(label.name for label in labels if not starts_in_lower_case(label.speech))

    @cached_property
    def _said_in_capitals(self) -> set[str]:
        """The words that the speech itself has in capitals, as it would not have a name."""
        said = set()
        for cue in (cue for cue in self._cues if not cue.text.isupper()):
            labels = [label.span for label in self._found[cue.id]]
            found = _IN_CAPITALS.finditer(cue.text)
            said |= {word[0] for word in found if not any(word.start() in label for label in labels)}
        return said

    def _is_known(self, name: str) -> bool:
        """Whether it is a speaker of the programme, or what one with no name is called."""
        in_capitals = name.isupper() and (is_description(name) or name in _DEVICES)
        return in_capitals or is_role(name) or name.casefold() in self._speakers

    def _is_a_speakers(self, label: _Label, cue: Cue) -> bool:
        name = label.name
        if not name or self._is_known(name):
            return bool(name) or label.is_marked
        if not (name.isupper() and is_name(name)):
            return False
        first = name.split()[0].rstrip(".")
        if label.is_marked or first in _TITLES:
            return True
        if name in self._said_in_capitals or is_acronym(name):
            return self._counts[name] > 1 and not starts_in_lower_case(label.speech)
        if names_a_person(first):
            return True
        has_company = self._counts.total() > 1 and name in self._counts
        return has_company and not cue.text.isupper()

    def of(self, cue: Cue) -> list[range]:
        """Find where in its text a cue has speakers' labels."""
        return [label.span for label in self._found[cue.id] if self._is_a_speakers(label, cue)]
