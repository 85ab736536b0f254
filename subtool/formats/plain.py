"""Plain text, with or without speaker labels and dialogue dashes."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import regex

from subtool.core.cue import Word
from subtool.core.document import Transcript
from subtool.core.errors import SubtoolError
from subtool.core.words import has_final_mark, split_words
from subtool.formats.foreign import foreign_kind
from subtool.formats.timed import settle

_NAME = r"\p{Lu}[\w.'’-]{0,24}(?: (?:[\p{Lu}\d(][\w.'’()-]{0,24}|de|van|von)){0,3}"
_LABEL = regex.compile(rf"\[?({_NAME})\]?[ \xa0\u202f]?:(?:\s+|$)")
_DASH = regex.compile(r"[-‐–—]+\s*")
_WRAPPED_AT_HYPHEN = regex.compile(r"(?<=\p{L}-)\n(?=\p{Ll})")
_TITLE_LINES = 5


def recognises(text: str) -> bool:
    return not foreign_kind(text)


def _speakers(lines: list[str]) -> list[str]:
    """Each line's label. In prose, "Note:" and "Warning:" are words, and so there are none."""
    names = [found[1] if (found := _LABEL.match(line)) else "" for line in lines]
    written = [name for name, line in zip(names, lines, strict=True) if line]
    counts = Counter(filter(None, names))
    capitals = sum(count for name, count in counts.items() if name.isupper())
    shouted = capitals >= 2 and capitals * 2 > counts.total()
    conversation = len(counts) >= 2 and max(counts.values()) >= 2
    if not any(written[:_TITLE_LINES]) or not (
        shouted or conversation or (len(written) > 1 and all(written))
    ):
        return [""] * len(lines)

    def is_label(name: str, before: str) -> bool:
        opens = not before or has_final_mark(before) or bool(_LABEL.match(before))
        return name.isupper() or counts[name] > 1 or (opens and not shouted)

    return [name * is_label(name, before) for name, before in zip(names, ["", *lines], strict=False)]


def _unwrapped(lines: list[str]) -> str:
    """Lines as one text, in which only a dash that opens a speech is left at the start of a line."""
    parts = []
    for before, line in pairwise(["", *lines]):
        dash = _DASH.match(line)
        mid_sentence = before and not has_final_mark(before) and not _DASH.match(before)
        parts += [" " if dash and mid_sentence and not line[dash.end() :][:1].isupper() else "\n", line]
    return regex.sub(r"\n{2,}", "\n", _WRAPPED_AT_HYPHEN.sub("", "".join(parts)))


def read(text: str) -> Transcript:
    lines = [regex.sub(r"[ \t]+", " ", line.strip()) for line in text.split("\n")]
    speeches: list[tuple[str, list[str]]] = [("", [])]
    for line, speaker in zip(lines, _speakers(lines), strict=True):
        if speaker:
            speeches.append((speaker, []))
        speeches[-1][1].append(line.partition(":")[2].lstrip() if speaker else line)
    words: list[Word] = [
        replace(word, speaker=speaker) for speaker, said in speeches for word in split_words(_unwrapped(said))
    ]
    if not any(character.isalnum() for word in words for character in word.text):
        raise SubtoolError("this transcript has no words.")
    return Transcript(settle(words))
