"""Finding the gaps between words that a language's patterns describe."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import regex

from subtool.core.model.cue import Word
from subtool.core.model.language import Language, Places

_CLASS = regex.compile(r"<(\w+)>")


@lru_cache(32)
def _compiled(places: Places, classes: tuple[tuple[str, str], ...]) -> regex.Pattern[str]:
    """One pattern for the space at any of these places."""
    members = {name: "|".join(words.split()) for name, words in classes}
    sides = (_CLASS.sub(lambda name: f"(?:{members[name[1]]})", place).split("#") for place in places)
    either = "|".join(
        rf"(?<=(?<![\w-])(?:{left}))(?=(?:{right.lstrip()})(?:\b|(?<!\w)))" for left, right in sides
    )
    return regex.compile(f" (?:{either})")


def gaps_at(places: Places, words: Sequence[Word], language: Language) -> list[int]:
    """Find the words after which one of these places lies. Patterns see the text in lower case."""
    if not places:
        return []
    texts = [word.text.lower().replace("’", "'") for word in words]
    after = {end: index for index, end in enumerate(accumulate(len(text) + 1 for text in texts[:-1]))}
    spaces = _compiled(places, tuple(language.word_classes.items())).finditer(" ".join(texts) + " ")
    return [after[space.end()] for space in spaces if space.end() in after]
