"""Short quotations and code, whose words and marks are cited rather than said."""

import re
from collections.abc import Sequence

from subtool.core.model.cue import Word

_CLOSERS = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "«": "»"}
_LONGEST = 6  # words. Anything longer is reported speech
CALL = re.compile(r"\w\[|\w\((?![a-zé]{1,6}\))")  # "s[1:]" and "print(1)", but not "directeur(trice)"


def quotation_around(words: Sequence[Word], index: int) -> str:
    """Return the short quotation that a word is in, with its marks, or nothing."""
    for start in range(max(index - _LONGEST + 1, 0), index + 1):
        closer = _CLOSERS.get(words[start].text[0])
        if not closer:
            continue
        texts = [word.text for word in words[start : start + _LONGEST]]
        ends = (count for count, text in enumerate(texts, 1) if re.search(rf".{closer}\W*$", text))
        if start + (length := next(ends, 0)) > index:
            return " ".join(texts[:length])
    return ""


def is_code(words: Sequence[Word], index: int) -> bool:
    """Whether a word is a program's: a call, or in backquotes."""
    return bool(CALL.search(words[index].text)) or quotation_around(words, index).startswith("`")
