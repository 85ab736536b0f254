"""The one place where characters are counted."""

import regex

_GRAPHEME = regex.compile(r"\X")
_INVISIBLE = regex.compile(r"\p{Cf}+")
# In these Latin and punctuation ranges every code point is one visible character.
_NOT_SIMPLE = regex.compile(r"[^\x20-\x7e\xa0-\xac\xae-\u02ff\u2010-\u2027\u202f€]")


def character_starts(line: str) -> list[int]:
    """The offset of each character as a viewer sees it: a grapheme cluster that leaves a mark or a space."""
    return [found.start() for found in _GRAPHEME.finditer(line) if not _INVISIBLE.fullmatch(found[0])]


def count_characters(text: str) -> int:
    """Visible characters and spaces. Line breaks do not count."""
    text = text.replace("\n", "")
    if text.isascii() or not _NOT_SIMPLE.search(text):
        return len(text)
    return len(character_starts(text))


def overflow_offset(line: str, limit: int) -> int | None:
    """Where the first character past the limit starts, if there is one."""
    return character_starts(line)[limit] if count_characters(line) > limit else None
