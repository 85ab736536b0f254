"""How one word is written: the marks around it and its capital."""

import re
from dataclasses import replace

from subtool.core.model.cue import Word
from subtool.core.model.spans import carry_spans

ELLIPSIS = re.compile(r"…|\.{2,}|\. \. \.")
_OPENING = re.compile(r"[\"“«(\[¿¡\s]*")
_CLOSING = re.compile(r"[\s,.;:?!…\"”»)\]–—-]*$")


def opening_marks(text: str) -> str:
    """Return the quotes and brackets before a word."""
    return found[0] if (found := _OPENING.match(text)) else ""


def closing_marks(text: str) -> str:
    """Return the punctuation after a word."""
    return found[0] if not text[-1].isalnum() and (found := _CLOSING.search(text)) else ""


def respell(word: Word, text: str) -> Word:
    """Give a word another text, keeping its times and styles."""
    if text == word.text:
        return word
    return replace(word, text=text, spans=carry_spans(word.spans, word.text, text))


def capitalise(text: str) -> str:
    """Give a word a capital, unless it has its own way with them, like "iPhone"."""
    at = len(opening_marks(text))
    elided = text.replace("’", "'").partition("'")[0]  # "l'État" has a capital that is not its first word's
    return text[:at] + text[at : at + 1].upper() + text[at + 1 :] if elided.islower() else text
